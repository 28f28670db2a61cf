#include "server/tools/open_world.hpp"

#include <random>

namespace farvox {

Result<std::unique_ptr<WorldFolder>> open_world(const std::string& folder, std::optional<uint64_t> seed) {
    std::random_device device;
    Result<std::unique_ptr<WorldFolder>> world =
        WorldFolder::open(folder, seed ? *seed : std::uniform_int_distribution<uint64_t>()(device));
    FARVOX_TRY(world);
    if (const uint64_t actual = (*world)->store->origin().seed; seed && actual != *seed) {
        return fail("the world in {} has the seed {}, which is fixed; leave out --seed, or give another folder", folder,
                    actual);
    }
    return world;
}

} // namespace farvox
