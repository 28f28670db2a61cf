// Paints a tile of the saved world, a column at a time, and writes nothing for land that nobody has changed.
#pragma once

#include "server/livemap/tile.hpp"
#include "server/world/world_folder.hpp"

#include <functional>

namespace farvox::server {

// Runs some milliseconds of work that reads the mods' data, and waits for it. It fails, and runs nothing, once the
// tile is no longer wanted.
using TakeStep = std::function<Result<>(const std::function<void()>& work)>;

// Of `before`, which may be null, only the columns whose stamps differ are painted again.
Result<TilePtr> paint_tile(const WorldFolder& world, TileKey key, uint64_t content, const TilePtr& before,
                           const TakeStep& take_step);

} // namespace farvox::server
