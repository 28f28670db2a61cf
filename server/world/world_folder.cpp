#include "server/world/world_folder.hpp"

#include "common/base/log.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/store/backup/upgrade.hpp"
#include "server/store/world/folder_lock.hpp"
#include "server/world/imported_source.hpp"
#include "server/world/spot_checks.hpp"

#include <random>

namespace farvox::server {
namespace {

// Null if the folder holds no world yet.
Result<std::unique_ptr<WorldStore>> open_existing(const std::string& folder) {
    if (std::error_code ignored; !std::filesystem::exists(folder + "/world.db", ignored)) {
        return nullptr;
    }
    std::optional<FileHandle> lock = FARVOX_TRY(lock_folder(folder));
    const int64_t format = FARVOX_TRY(stored_format(folder));
    lock.reset();
    if (format == 0) {
        return nullptr;
    }
    return WorldStore::open(folder, {});
}

Result<Content> load_folder_content(const std::string& folder, const ContentOptions& options) {
    ModSet mods = FARVOX_TRY(find_mods(folder));
    Content content = FARVOX_TRY(load_working_content(std::move(mods), options));
    for (const ModFailure& failure : content.mods.failed) {
        log::warn("the mod {} is left out: {}", failure.name, failure.cause);
    }
    return content;
}

Result<> save_new_states(WorldStore& store, const BlockRegistry& blocks, std::vector<std::string>& saved) {
    std::vector<std::string> added;
    for (const BlockState& state : blocks.states().subspan(saved.size())) {
        added.push_back(state.text);
    }
    if (!added.empty()) {
        saved = FARVOX_TRY(store.register_states(added));
    }
    return {};
}

void record_mods(WorldStore& store, const ModSet& mods) {
    std::vector<InstalledMod> running;
    for (const ModPtr& mod : std::span(mods.loaded).subspan(1)) {
        running.push_back({mod->name, mod->version});
    }
    if (const Result<> saved = store.save_running_mods(running); !saved) {
        log::warn("backups will not name the mods that run now: {}", saved.error().message);
    }
}

// Those that BlockRegistry::fingerprint covers.
auto terrain_traits(const BlockState& state) {
    return std::tuple(state.blocks_sky, state.has_bulk(), state.is_wet(), state.solid, state.look == Look::translucent,
                      std::max({state.light.r, state.light.g, state.light.b}));
}

// The spawn is found once and stored, so that no change to the block files moves it.
Result<> store_spawn(WorldStore& store, const Generator& generator) {
    const std::optional<BlockPos> stored = FARVOX_TRY(store.load_spawn());
    if (const Result<> saved = stored ? Result<>() : store.save_spawn(generator.spawn()); !saved) {
        log::warn("the spawn will be searched for again at the next start: {}", saved.error().message);
    }
    return {};
}

Result<std::shared_ptr<Generator>> open_generator(const WorldStore& store, RegistryPtr registry) {
    const WorldOrigin& origin = store.origin();
    const std::optional<BlockPos> spawn = FARVOX_TRY(store.load_spawn());
    const std::optional<ImportedTerrain> imported = FARVOX_TRY(load_imported_terrain(store.imported()));
    if (imported && !imported->is_whole) {
        log::warn("an import into {} was interrupted, and goes on when its command is run again", store.folder());
    }
    return Generator::create({origin.seed, origin.generator_version, origin.generator_data, spawn, imported},
                             std::move(registry));
}

// Reading the data is a good part of a start, so this is also its check. A second one names the file as it is on disk.
Result<std::shared_ptr<Generator>> new_generator(const TerrainRecipe& recipe, const Content& content) {
    Result<std::shared_ptr<Generator>> made = Generator::create(recipe, content.blocks);
    if (!made) {
        FARVOX_TRY(check_terrain(content, nullptr));
    }
    return made;
}

} // namespace

Result<> check_terrain(const Content& content, const WorldOrigin* world) {
    if (const TerrainMods fresh = TerrainMods::of(content); world == nullptr || fresh.mods.size() > 1) {
        const TerrainData terrain = FARVOX_TRY(read_terrain_data(fresh, *content.blocks));
        FARVOX_TRY(check_spots(terrain, content));
    }
    if (world == nullptr) {
        return {};
    }
    const TerrainMods kept = FARVOX_TRY(TerrainMods::of(world->generator_data));
    if (const Result<> fits = Generator::check(kept, *content.blocks); !fits) {
        return fail("the world's own copy of its terrain data needs a block as it was: {}", fits.error().message);
    }
    return {};
}

// A new world keeps its copy of the data for good, so every mistake must show before the world is made.
Result<std::unique_ptr<WorldFolder>> WorldFolder::open(const std::string& folder, std::optional<uint64_t> seed_if_new,
                                                       TerrainType terrain_if_new, ContentOptions options,
                                                       uint64_t salt_if_new) {
    std::unique_ptr<WorldStore> store = FARVOX_TRY(open_existing(folder));
    std::vector<std::string> stored_states;
    if (store) {
        stored_states = FARVOX_TRY(store->register_states({}));
    }
    options.stored_states = stored_states;
    options.check = [&store, other = std::move(options.check)](const Content& content) -> Result<> {
        if (content.mods.loaded.size() > 1) { // or else opening the generator finds all there is
            FARVOX_TRY(check_terrain(content, store ? &store->origin() : nullptr));
        }
        return other ? other(content) : Result<>();
    };
    Content content = FARVOX_TRY(load_folder_content(folder, options));

    std::shared_ptr<Generator> generator;
    if (!store) {
        if (!content.mods.failed.empty()) {
            log::warn("the new world will never have the biomes, ores or structures of a mod that is left out now");
        }
        TerrainFiles files = TerrainMods::of(content).files();
        store_terrain_type(terrain_if_new, files);
        const uint64_t seed = seed_if_new.value_or(std::random_device()()); // short enough to tell a friend
        generator = FARVOX_TRY(new_generator({.seed = seed, .files = files}, content));
        store = FARVOX_TRY(WorldStore::open(folder, {seed, generator_version, files, salt_if_new}));
        if (store->origin().seed != seed || store->origin().generator_data != files) {
            generator.reset(); // another program has made the world meanwhile
        }
    }
    FARVOX_TRY(save_new_states(*store, *content.blocks, stored_states));

    auto world = std::make_unique<WorldFolder>(WorldFolder{std::move(content), std::move(store)});
    world->saved_states = std::move(stored_states);
    record_mods(*world->store, world->mods);
    if (!generator) {
        generator = FARVOX_TRY(open_generator(*world->store, world->blocks));
    }
    world->generator = std::move(generator);
    if (!options.is_for_terrain) {
        FARVOX_TRY(store_spawn(*world->store, *world->generator));
    }
    const auto cannot_save = [&saved = *world->store] { return saved.save_status().error.has_value(); };
    world->terrain = std::make_unique<TerrainStore>(folder, world->generator->fingerprint(),
                                                    TerrainStoreOptions{.world_cannot_save = cannot_save});
    world->source = std::make_unique<ColumnSource>(TerrainCache(world->generator, *world->terrain), *world->store);
    return world;
}

Result<std::unique_ptr<WorldFolder>> WorldFolder::open_to_read(const std::string& folder,
                                                               const std::string& scratch_folder) {
    std::unique_ptr<WorldStore> store = FARVOX_TRY(WorldStore::open_to_read(folder, scratch_folder));
    const std::vector<std::string> stored_states = FARVOX_TRY(store->load_states());
    const auto check = [&](const Content& content) {
        return content.mods.loaded.size() > 1 ? check_terrain(content, &store->origin()) : Result<>();
    };
    Content content = FARVOX_TRY(load_folder_content(folder, {.check = check, .stored_states = stored_states}));

    auto world = std::make_unique<WorldFolder>(WorldFolder{std::move(content), std::move(store)});
    world->generator = FARVOX_TRY(open_generator(*world->store, world->blocks));
    world->terrain = std::make_unique<TerrainStore>(scratch_folder, world->generator->fingerprint());
    world->source = std::make_unique<ColumnSource>(TerrainCache(world->generator, *world->terrain), *world->store);
    return world;
}

Result<Content> WorldFolder::prepare(ModSet other_mods, const ContentCheck& check) {
    Content content = FARVOX_TRY(
        load_content(std::move(other_mods), {.check = check, .stored_states = saved_states, .running = this}));
    FARVOX_TRY(check_terrain(content, &store->origin()));
    FARVOX_TRY(save_new_states(*store, *content.blocks, saved_states));
    return content;
}

std::vector<StateId> WorldFolder::adopt(Content content) {
    FARVOX_ASSERT(content.blocks->size() >= blocks->size());
    std::vector<StateId> changed;
    for (size_t id = 0; id < blocks->size(); ++id) {
        if (terrain_traits(blocks->states()[id]) != terrain_traits(content.blocks->states()[id])) {
            changed.push_back(static_cast<StateId>(id));
        }
    }

    const WorldOrigin& origin = store->origin();
    const TerrainRecipe recipe{origin.seed, origin.generator_version, origin.generator_data, generator->spawn(),
                               generator->imported()};
    const auto move_into = [](auto& kept, auto& fresh) {
        *kept = std::move(*fresh);
        fresh = kept;
    };
    move_into(blocks, content.blocks);
    move_into(items, content.items);
    move_into(entity_kinds, content.entity_kinds);
    static_cast<Content&>(*this) = std::move(content);

    *generator = std::move(**Generator::create(recipe, blocks)); // prepare() has checked its data
    if (!changed.empty()) {
        terrain->start_afresh(generator->fingerprint());
    }
    record_mods(*store, mods);
    return changed;
}

} // namespace farvox::server
