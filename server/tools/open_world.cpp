#include "server/tools/open_world.hpp"

namespace farvox::server {

Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, std::optional<uint64_t> seed) {
    Result<std::unique_ptr<WorldFolder>> world = WorldFolder::open(folder, seed);
    FARVOX_TRY(world);
    if (const uint64_t actual = (*world)->store->origin().seed; seed && actual != *seed) {
        return fail("the world in {} has the seed {}, which is fixed; leave out --seed, or give another folder", folder,
                    static_cast<int64_t>(actual));
    }
    return world;
}

} // namespace farvox::server
