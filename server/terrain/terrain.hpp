// All that the default terrain works out once for a world, and its stages share.
#pragma once

#include "server/terrain/features/feature_models.hpp"
#include "server/terrain/land/landscape.hpp"
#include "server/terrain/underground/caves.hpp"

namespace farvox::server {

namespace placing {
class Atlas;
}

struct Terrain {
    uint64_t seed = 0;
    RegistryPtr registry;
    std::vector<uint8_t> blocks_sky; // by state
    TerrainData data;
    Landscape landscape;
    Caves caves;
    FeatureModelCache features;
    std::shared_ptr<const placing::Atlas> places;
};

} // namespace farvox::server
