#include "server/tools/open_world.hpp"

#include <filesystem>

namespace farvox::server {

bool is_kept_from_us(const Error& error, const std::string& folder) {
    std::error_code ignored;
    return error.code == ErrorCode::not_allowed && std::filesystem::exists(folder + "/world.db", ignored);
}

Result<> check_wanted(const WorldFolder& world, const std::string& folder, const WantedWorld& wanted) {
    if (const uint64_t seed = world.store->origin().seed; wanted.seed && seed != *wanted.seed) {
        return fail("the world in {} has the seed {}, which is fixed; leave out --seed, or give another folder", folder,
                    static_cast<int64_t>(seed));
    }
    if (const TerrainType terrain = world.generator->type(); wanted.terrain && terrain != *wanted.terrain) {
        return fail("the world in {} has the terrain {}, which is fixed; leave out --terrain, or give another folder",
                    folder, terrain_name(terrain));
    }
    return {};
}

Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, const WantedWorld& wanted,
                                                const ContentOptions& content) {
    std::unique_ptr<WorldFolder> world =
        FARVOX_TRY(WorldFolder::open(folder, wanted.seed, wanted.terrain.value_or(TerrainType::noise), content));
    FARVOX_TRY(check_wanted(*world, folder, wanted));
    return world;
}

} // namespace farvox::server
