#include "server/content/content.hpp"

#include "server/content/assets.hpp"
#include "server/content/blocks/block_basics.hpp"
#include "server/content/content_files.hpp"
#include "server/content/entity_files.hpp"
#include "server/content/item_files.hpp"
#include "server/content/loot_tables.hpp"
#include "server/content/media/particle_file.hpp"
#include "server/content/media/sound_recipe_files.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Result<std::vector<Asset>> assets_of(const ModPtr& mod, const Content* running) {
    for (size_t place = 0; running != nullptr && place < running->assets_of_each_mod.size(); ++place) {
        if (running->mods.loaded[place] == mod) {
            return running->assets_of_each_mod[place];
        }
    }
    return load_assets(*mod);
}

// A misspelt one would replace nothing, in silence.
Result<> check_replaced_textures(const Mod& mod, std::span<const Asset> earlier) {
    for (const std::string& path : mod.files_in("textures", ".png")) {
        const std::string name = asset_name(mod, path);
        if (!name.empty() && mod_of_name(name) != mod.name &&
            find_asset(earlier, AssetKind::texture, name) == nullptr) {
            return fail(ErrorCode::bad_input, "{}: {} has no texture {} to replace", mod.path_of(path),
                        mod_of_name(name), without_mod(name));
        }
    }
    return {};
}

// A later mod's asset replaces an earlier one's of the same kind and name.
Result<> gather_assets(Content& content, const SoundRecipeFiles& sounds, const Content* running) {
    for (const ModPtr& mod : content.mods.loaded) {
        FARVOX_TRY(check_replaced_textures(*mod, content.assets));
        std::vector<Asset> own = FARVOX_TRY(assets_of(mod, running));
        FARVOX_TRY(add_assets(content.assets, own, mod->folder.string()));
        content.assets_of_each_mod.push_back(std::move(own));
    }
    std::vector<Asset> from_data = FARVOX_TRY(load_particles(content.mods.loaded, content.assets));
    const std::vector<Asset> names = FARVOX_TRY(sounds.names());
    from_data.insert(from_data.end(), names.begin(), names.end());
    return add_assets(content.assets, from_data, content.mods.loaded.back()->folder.string());
}

// Also of the kinds that a reload has taken away, whose entities stay until they are unloaded.
Result<> add_models(Content& content) {
    std::vector<Asset> models;
    for (const EntityKind& kind : content.entity_kinds->all()) {
        if (const SharedBytes& bytes = kind.traits.model_asset) {
            models.push_back({{AssetKind::model, kind.name, AssetId::of(*bytes)}, bytes});
        }
    }
    return add_assets(content.assets, models, content.mods.loaded.back()->folder.string());
}

// `fresh` in the places that they have in `running`, and then the new ones. A kind that is gone stays as it was.
EntityKinds keep_kind_numbers(const EntityKinds& fresh, const EntityKinds& running) {
    std::vector<EntityKind> kinds(running.all().begin(), running.all().end());
    for (const EntityKind& kind : fresh.all()) {
        if (const std::optional<KindId> place = running.find(kind.name)) {
            kinds[*place] = kind;
        } else {
            kinds.push_back(kind);
        }
    }
    return EntityKinds(std::move(kinds));
}

Result<> read_blocks_and_items(Content& content, const ContentOptions& options) {
    DataFiles files = FARVOX_TRY(parse_content_files(content.mods.loaded));
    BlockBasics basics(files, content.mods.loaded, content.assets);
    DefinedBlocks defined = read_blocks(files, basics);
    FARVOX_TRY(files.check_values());
    content.behaviours = std::move(defined.behaviours);
    content.blocks = FARVOX_TRY(make_registry(std::move(defined.states), options.stored_states));

    const auto numbered = options.running != nullptr ? options.running->items->items() : std::span<const ItemType>();
    content.items = std::make_shared<ItemBook>(read_item_book(files, basics, *content.blocks, numbered));
    content.loot = std::make_shared<const LootTables>(files, *content.items);
    FARVOX_TRY(files.check());
    const auto made = options.decodes_assets ? basics.added_textures() : std::span<const Asset>();
    return add_assets(content.assets, made, content.mods.loaded.back()->folder.string());
}

ModSet first_of(const ModSet& mods, size_t count) {
    return {.loaded = {mods.loaded.begin(), mods.loaded.begin() + static_cast<ptrdiff_t>(count)}};
}

} // namespace

Result<Content> load_content(ModSet mods, const ContentOptions& options) {
    FARVOX_ASSERT(!mods.loaded.empty() && mods.loaded.front()->is_base());
    Content content{std::move(mods)};
    const SoundRecipeFiles sounds(options.decodes_assets ? content.mods.loaded : std::span<const ModPtr>());
    if (options.decodes_assets) {
        FARVOX_TRY(gather_assets(content, sounds, options.running));
    }
    FARVOX_TRY(read_blocks_and_items(content, options));
    const std::vector<Asset> recipes = FARVOX_TRY(sounds.recipes(*content.blocks));
    FARVOX_TRY(add_assets(content.assets, recipes, content.mods.loaded.back()->folder.string()));

    EntityKindsPtr kinds = std::make_shared<const EntityKinds>();
    if (!options.is_for_terrain || content.mods.loaded.size() > 1) {
        kinds = FARVOX_TRY(load_entity_kinds(content.mods.loaded, {content.items.get(), content.assets}));
    }
    content.entity_kinds = std::make_shared<EntityKinds>(
        options.running != nullptr ? keep_kind_numbers(*kinds, *options.running->entity_kinds) : *kinds);
    FARVOX_TRY(add_models(content));
    if (options.check) {
        FARVOX_TRY(options.check(content));
    }
    return content;
}

// A mistake may lie between mods, such as one state too many, so no reader can say whose it is. But the mods come after
// their dependencies, so every start of the list is a set of its own. The mod at fault ends the shortest one that
// fails.
Result<Content> load_working_content(ModSet mods, const ContentOptions& options) {
    for (size_t working = 0;;) {
        Result<Content> all = load_content(mods, options);
        if (all) {
            return all;
        }
        Error cause = all.error();
        size_t failing = mods.loaded.size();
        while (working + 1 < failing) {
            const size_t middle = (working + failing) / 2;
            if (const Result<Content> some = load_content(first_of(mods, middle), options)) {
                working = middle;
            } else {
                failing = middle;
                cause = some.error();
            }
        }
        if (working == 0) {
            return cause;
        }
        mods.reject(mods.loaded[working], cause.message);
    }
}

Result<RegistryPtr> load_registry(std::span<const std::string> stored) {
    const ModPtr base = FARVOX_TRY(read_base_mod());
    const Content content = FARVOX_TRY(load_content({.loaded = {base}}, {.stored_states = stored}));
    return content.blocks;
}

} // namespace farvox::server
