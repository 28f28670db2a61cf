#include "server/world/world_folder.hpp"

#include "common/base/log.hpp"
#include "server/content/blocks.hpp"
#include "server/content/item_files.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <filesystem>
#include <random>

namespace farvox::server {
namespace {

// The world's own numbers for the states that it has seen, and new ones, saved now, for the rest.
Result<RegistryPtr> number_states(WorldStore& store, const std::vector<BlockState>& defined) {
    const Result<std::vector<std::string>> stored = store.register_states({});
    FARVOX_TRY(stored);
    Result<RegistryPtr> registry = make_registry(defined, *stored);
    FARVOX_TRY(registry);

    std::vector<std::string> added;
    for (const BlockState& state : (*registry)->states().subspan(stored->size())) {
        added.push_back(state.text);
    }
    FARVOX_TRY(store.register_states(added));
    return registry;
}

// The spawn is found once and stored, so that no change to the block files moves it.
Result<GeneratorPtr> open_generator(WorldStore& store, RegistryPtr registry) {
    const WorldOrigin& origin = store.origin();
    const std::optional<BlockPos> spawn = FARVOX_TRY(store.load_spawn());
    GeneratorPtr generator = FARVOX_TRY(
        Generator::create({origin.seed, origin.generator_version, origin.generator_data, spawn}, std::move(registry)));
    if (const Result<> saved = spawn ? Result<>() : store.save_spawn(generator->spawn()); !saved) {
        log::warn("the spawn will be searched for again at the next start: {}", saved.error().message);
    }
    return generator;
}

} // namespace

Result<std::unique_ptr<WorldFolder>> WorldFolder::open(const std::string& folder, std::optional<uint64_t> seed_if_new,
                                                       TerrainType terrain_if_new) {
    ModSet mods = FARVOX_TRY(find_mods(folder));
    const Result<std::vector<BlockState>> defined = load_blocks();
    FARVOX_TRY(defined);
    TerrainFiles files = FARVOX_TRY(load_terrain_files());
    store_terrain_type(terrain_if_new, files);

    // A new world keeps its copy of the data for good, so a mistake in it must show before the world is made.
    if (std::error_code ignored; !std::filesystem::exists(folder + "/world.db", ignored)) {
        const Result<RegistryPtr> registry = make_registry(*defined);
        FARVOX_TRY(registry);
        FARVOX_TRY(Generator::check(files, **registry));
    }

    const uint64_t seed = seed_if_new.value_or(std::random_device()()); // short enough to tell a friend
    auto world = std::make_unique<WorldFolder>();
    world->mods = std::move(mods);
    Result<std::unique_ptr<WorldStore>> store = WorldStore::open(folder, {seed, generator_version, files});
    FARVOX_TRY(store);
    world->store = *std::move(store);

    const Result<RegistryPtr> registry = number_states(*world->store, *defined);
    FARVOX_TRY(registry);
    world->generator = FARVOX_TRY(open_generator(*world->store, *registry));
    const Result<ItemBookPtr> items = load_items(**registry);
    FARVOX_TRY(items);
    world->items = *items;

    const auto cannot_save = [&saved = *world->store] { return saved.save_status().error.has_value(); };
    world->terrain = std::make_unique<TerrainStore>(folder, world->generator->fingerprint(),
                                                    TerrainStoreOptions{.world_cannot_save = cannot_save});
    world->source = std::make_unique<ColumnSource>(TerrainCache(world->generator, *world->terrain), *world->store);
    return world;
}

} // namespace farvox::server
