// farvox-server map: writes a picture of the world from above, builds included.
#pragma once

#include "server/tools/open_world.hpp"

#include <array>

namespace farvox::server {

struct MapOptions {
    std::string folder;
    WantedWorld world;                            // with neither a seed nor a terrain, none is made
    std::string out;                              // a PNG file
    std::optional<std::array<int32_t, 2>> centre; // X and Z; the world's default spawn if not given
    double scale = 4;                             // blocks to a pixel
    int width = 1024;
    int height = 1024;
    int workers = 0; // as for make_worker_pool
};

// Checks the options, and prints which area the picture shows.
Result<> run_map(const MapOptions& options);

} // namespace farvox::server
