#include "tests/fuzz/rig/mod_files.hpp"

#include "client/mesh/mesh_tables.hpp"
#include "common/asset/particle_effect.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/synth/sound_recipe.hpp"
#include "server/content/blocks.hpp"
#include "server/content/data_files.hpp"
#include "server/content/entity_files.hpp"
#include "server/content/item_files.hpp"
#include "server/content/loot_tables.hpp"
#include "server/content/media/particle_file.hpp"
#include "server/content/media/sound_recipe_files.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/game/content_checks.hpp"
#include "server/mapping/translator.hpp"
#include "server/media/gltf_scene.hpp"
#include "server/nature/nature_rules.hpp"
#include "server/terrain/generator.hpp"
#include "server/terrain/places/places.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/support/farm_mod.hpp"

#include <map>

namespace farvox::fuzz {

using namespace server;

const std::string_view sample_items_text = R"(
item = [{name = "pick", tool = "pickaxe", tier = 1, speed = 2, durability = 9}, {name = "jam", food = 5}]
loot = [{block = "stone", drops = "2 jam", one_in = 3}]
)";

namespace {

const Catalogue& small_catalogue() {
    static const Catalogue catalogue = sample_catalogue();
    return catalogue;
}

void send_to_a_client(const Catalogue& catalogue) {
    static_cast<void>(*decode_catalogue(encode_catalogue(catalogue)));
}

std::vector<ModPtr> base_with_only(const std::string& path, std::string_view text) {
    return {std::make_shared<const Mod>(Mod{.name = std::string(base_mod_name), .files = {{path, std::string(text)}}})};
}

Result<> read_item_files(const RegistryPtr& blocks, std::string_view items, std::string_view recipes) {
    const ItemBookPtr book = FARVOX_TRY(parse_items(*blocks, items, recipes));
    send_to_a_client({blocks, std::vector<Biome>(1), book});
    return {};
}

Result<> read_block_file(std::string_view text) {
    const std::vector<BlockState> states = FARVOX_TRY(parse_blocks("blocks.toml", text));
    const RegistryPtr blocks = FARVOX_TRY(make_registry(states));
    const client::MeshTables tables(blocks, std::vector<Biome>(1));
    return read_item_files(blocks, "", "recipe = []");
}

Result<> read_item_file(std::string_view text) {
    return read_item_files(small_catalogue().blocks, text, "recipe = []");
}

Result<> read_recipe_file(std::string_view text) {
    return read_item_files(small_catalogue().blocks, sample_items_text, text);
}

// The table "wishes" is rolled.
Result<> read_loot_file(std::string_view text) {
    DataFiles files;
    files.add("items.toml", text);
    const LootTables tables(files, *base_content().items);
    FARVOX_TRY(files.check());
    for (const ItemStack& stack : tables.fill("wishes", hash_bytes(bytes_of(text)), inventory_slots)) {
        FARVOX_ASSERT(stack.count <= limits::stack_items);
    }
    return {};
}

Result<> read_nature_file(std::string_view text) {
    DataFiles files;
    files.add("nature.toml", text);
    FARVOX_TRY(read_nature_rules(std::move(files), *base_content().blocks));
    return {};
}

// Only its model is sent: the rest may name any item, and the catalogue of them all is slow to encode.
Result<> read_entity_file(std::string_view text) {
    const Content& base = base_content();
    const KindSources sources{base.items.get(), base.assets};
    const EntityKind kind = FARVOX_TRY(parse_entity_kind("kind.toml", text, base.mods.loaded.front().get(), sources));
    Catalogue catalogue = small_catalogue();
    EntityKind sent = catalogue.entity_kinds->all().front();
    sent.model = kind.model;
    catalogue.entity_kinds = std::make_shared<const EntityKinds>(std::vector{sent});
    send_to_a_client(catalogue);
    return {};
}

Result<> read_particle_file(std::string_view text) {
    const std::vector<ModPtr> mods = base_with_only("particles.toml", text);
    const std::vector<Asset> effects = FARVOX_TRY(load_particles(mods, base_content().assets));
    for (const Asset& effect : effects) {
        static_cast<void>(*decode_particle_effect(*effect.bytes));
    }
    return {};
}

Result<> read_sound_file(std::string_view text) {
    const std::vector<ModPtr> mods = base_with_only("sounds/some.toml", text);
    const SoundRecipeFiles files(mods);
    FARVOX_TRY(files.names());
    const std::vector<Asset> recipes = FARVOX_TRY(files.recipes(*base_content().blocks));
    for (const Asset& recipe : recipes) {
        static_cast<void>(*decode_sound_recipes(*recipe.bytes));
    }
    return {};
}

Result<> read_mapping_file(std::string_view text) {
    const Content& base = base_content();
    const Content content{{.loaded = base_with_only("mapping.toml", text)}, base.blocks, base.items, base.entity_kinds};
    const TranslatorPtr translator = FARVOX_TRY(load_translator(content));
    for (const char* name : {"minecraft:oak_slab[type=top]", "default:stone", "legacy:35:4", "mod:odd_wood"}) {
        const StateId state = translator->block(name).state;
        FARVOX_ASSERT(state < base.blocks->size());
        static_cast<void>(translator->export_block(state, SourceGame::minecraft));
    }
    return {};
}

Result<> read_manifest_file(std::string_view text) {
    const TemporaryFolder folder;
    FARVOX_TRY(write_file(folder.file("mod.toml"), text, Durability::cached));
    FARVOX_TRY(read_mod(folder.path()));
    return {};
}

Result<> read_gltf_file(std::string_view text) {
    FARVOX_TRY(read_gltf(text, [](const std::string& /*path*/) { return nullptr; }));
    return {};
}

// The base game's, but of its places only the parts that they share: the rest would take most of the time.
TerrainFiles plain_terrain_files() {
    TerrainFiles files = TerrainMods::of(base_content()).files();
    std::erase_if(
        files, [](const auto& file) { return is_place_file(file.first) && !file.first.starts_with("places/common/"); });
    return files;
}

// Generates a column, under a place if there is one.
Result<> generate_with(const std::string& name, std::string_view text) {
    static const TerrainFiles usual = plain_terrain_files();
    TerrainRecipe recipe{.seed = 1, .files = usual, .spawn = BlockPos{0, 64, 0}};
    recipe.files[name] = text;
    const GeneratorPtr generator = FARVOX_TRY(Generator::create(recipe, base_content().blocks));

    const uint64_t dice = hash_bytes(bytes_of(text));
    BlockPos middle{static_cast<int32_t>(dice >> 51U), 0, static_cast<int32_t>(dice % 8009)};
    if (const std::span<const PlaceKind> kinds = generator->places().kinds(); !kinds.empty()) {
        const PlaceKind& kind = kinds[dice % kinds.size()];
        if (const PlacePtr place = generator->places().nearest(kind.name, middle, 4 * kind.spacing, {})) {
            FARVOX_ASSERT(std::ranges::all_of(place->spots, [](const Spot& spot) { return in_world(spot.pos); }));
            middle = place->origin;
        }
    }
    generator->column(column_of(middle).ancestor(static_cast<int>(dice % 3)), {-1, -1});
    return {};
}

Result<> load_farm_with(const std::string& path, std::string_view text) {
    static const ModTexts files = farm_files();
    Mod farm{.name = "farm", .files = {files.begin(), files.end()}};
    farm.files[path] = text;
    const Content& base = base_content();
    const ModSet mods{.loaded = {base.mods.loaded.front(), std::make_shared<const Mod>(std::move(farm))}};
    FARVOX_TRY(load_content(mods, {.check = check_game_content, .running = &base}));
    return {};
}

} // namespace

Result<> read_mod_file(std::string_view reader, std::string_view text) {
    static const std::map<std::string_view, Result<> (*)(std::string_view)> readers{
        {"blocks", read_block_file},       {"items", read_item_file},    {"recipes", read_recipe_file},
        {"loot", read_loot_file},          {"nature", read_nature_file}, {"entity", read_entity_file},
        {"particles", read_particle_file}, {"sounds", read_sound_file},  {"mapping", read_mapping_file},
        {"manifest", read_manifest_file},  {"gltf", read_gltf_file},
    };
    const std::string path(reader.substr(reader.find('/') + 1));
    if (reader.starts_with("terrain/")) {
        return generate_with(path, text);
    }
    return reader.starts_with("farm/") ? load_farm_with(path, text) : readers.at(reader)(text);
}

} // namespace farvox::fuzz
