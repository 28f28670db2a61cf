#include "server/livemap/tile.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Along one axis, both ends included.
struct BlockSpan {
    int64_t first = 0;
    int64_t last = 0;

    static BlockSpan of_square(int32_t number, int shift, int margin) {
        const int64_t width = int64_t{1} << shift;
        return {number * width - margin, (number + int64_t{1}) * width - 1 + margin};
    }

    bool meets_world() const { return last >= -limits::world_radius_blocks && first < limits::world_radius_blocks; }
};

// The squares of 2^shift blocks that the two spans meet.
template <typename Key>
void add_squares(std::vector<Key>& keys, int level, int shift, BlockSpan across, BlockSpan down) {
    for (int64_t z = down.first >> shift; z <= down.last >> shift; ++z) {
        for (int64_t x = across.first >> shift; x <= across.last >> shift; ++x) {
            keys.push_back({level, static_cast<int32_t>(x), static_cast<int32_t>(z)});
        }
    }
}

} // namespace

bool TileKey::exists() const {
    return level >= closest_tile_level && level <= max_level &&
           BlockSpan::of_square(x, block_shift(), 0).meets_world() &&
           BlockSpan::of_square(z, block_shift(), 0).meets_world();
}

std::vector<ColumnKey> TileKey::columns() const {
    const int column_level = std::max(level, 0);
    std::vector<ColumnKey> keys;
    add_squares(keys, column_level, chunk_shift + column_level, BlockSpan::of_square(x, block_shift(), margin()),
                BlockSpan::of_square(z, block_shift(), margin()));
    std::erase_if(keys, [](ColumnKey key) { return !in_world(key); });
    return keys;
}

std::vector<TileKey> tiles_showing(ColumnKey far_column) {
    const int shift = chunk_shift + far_column.level;
    std::vector<TileKey> keys;
    for (int level = far_column.level == 1 ? closest_tile_level : far_column.level; level <= far_column.level;
         ++level) {
        const TileKey any{level};
        add_squares(keys, level, any.block_shift(), BlockSpan::of_square(far_column.x, shift, any.margin()),
                    BlockSpan::of_square(far_column.z, shift, any.margin()));
    }
    return keys;
}

} // namespace farvox::server
