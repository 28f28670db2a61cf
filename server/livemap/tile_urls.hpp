// Reads the tiles that a URL of the web map names. Safe on any text.
#pragma once

#include "server/livemap/tile.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace farvox::server {

// "/tiles/LEVEL/X/Z.png", or "/closeups/ZOOM/X/Z.png" for the level -ZOOM.
std::optional<TileKey> parse_tile_path(std::string_view path);

// "LEVEL,X,Z,WIDTH,DEPTH", in tiles.
std::optional<std::vector<TileKey>> parse_tile_range(std::string_view text);

} // namespace farvox::server
