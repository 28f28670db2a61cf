#include "server/tools/open_world.hpp"

#include <random>

namespace farvox {

Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, std::optional<uint64_t> seed) {
    const uint32_t short_seed = std::random_device()(); // As the server's: short enough to tell a friend.
    Result<std::unique_ptr<WorldFolder>> world = WorldFolder::open(folder, seed.value_or(short_seed));
    FARVOX_TRY(world);
    if (const uint64_t actual = (*world)->store->origin().seed; seed && actual != *seed) {
        return fail("the world in {} has the seed {}, which is fixed; leave out --seed, or give another folder", folder,
                    static_cast<int64_t>(actual));
    }
    return world;
}

} // namespace farvox
