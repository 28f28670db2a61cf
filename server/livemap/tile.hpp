// A square picture of the web map, and which part of the world it shows.
#pragma once

#include "common/voxel/block_state.hpp"
#include "common/voxel/stamp.hpp"
#include "server/web/http_messages.hpp"

#include <map>
#include <memory>
#include <vector>

namespace farvox::server {

constexpr int map_tile_shift = 8;
constexpr int map_tile_pixels = 1 << map_tile_shift;

// Below level 0 a tile is a close-up, in which a block has many pixels. At this one they are its texels.
constexpr int closest_tile_level = -5;

// A close-up also depends on the blocks this far around it, for their shadows.
constexpr int closeup_margin = 4;

// A pixel spans 2^level blocks, and tile 0, 0 starts at the origin.
struct TileKey {
    int level = 0;
    int32_t x = 0;
    int32_t z = 0;

    int block_shift() const { return map_tile_shift + level; }
    int margin() const { return level < 0 ? closeup_margin : 0; }

    // Whether there is such a level, and any of the tile lies in the world.
    bool exists() const;

    // Those that it is painted from, in rows from the north-west.
    std::vector<ColumnKey> columns() const;

    auto operator<=>(const TileKey&) const = default;
};

// The tiles that may look different when the stamp of this far column does. Level 1 stands for those below it too.
std::vector<TileKey> tiles_showing(ColumnKey far_column);

struct PaintedTile {
    HttpAnswer picture;
    uint64_t content = 0;              // which load of the mods' data it shows
    std::map<ColumnKey, Stamp> stamps; // those of its columns that are not 0
    std::vector<Rgb> pixels;           // kept where players have built, since they will again

    size_t bytes() const { return sizeof(*this) + picture.body->size() + pixels.size() * sizeof(Rgb); }
};

using TilePtr = std::shared_ptr<const PaintedTile>;

} // namespace farvox::server
