// Has the server's program write a box of a local world for another game, also while that world is played.
#pragma once

#include "client/lobby/local_server.hpp"
#include "common/voxel/cuboid.hpp"

namespace farvox::client {

// Waits for it, and gives its report. The file goes into `folder` under the world's name, and replaces none.
Result<std::string> export_box(const WorldFiles& world, const Path& folder, const Cuboid& box,
                               std::string_view extension);

} // namespace farvox::client
