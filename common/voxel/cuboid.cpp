#include "common/voxel/cuboid.hpp"

namespace farvox {
namespace {

int64_t cells_between(int32_t low, int32_t high) {
    return int64_t{high} - low + 1;
}

int64_t chunks_between(int32_t low, int32_t high) {
    return cells_between(low >> chunk_shift, high >> chunk_shift);
}

} // namespace

Result<> check_in_world(BlockPos pos) {
    if (!in_world(pos)) {
        return fail("{} {} {} is outside the world: X and Z run from -{} to {}, and Y from {} to {}", pos.x, pos.y,
                    pos.z, limits::world_radius_blocks, limits::world_radius_blocks - 1, limits::world_bottom,
                    limits::world_top);
    }
    return {};
}

BlockPos moved_by(BlockPos pos, int64_t x, int64_t y, int64_t z) {
    const auto narrow = [](int64_t sum) {
        return static_cast<int32_t>(std::clamp<int64_t>(sum, INT32_MIN, INT32_MAX));
    };
    return {narrow(pos.x + x), narrow(pos.y + y), narrow(pos.z + z)};
}

Result<Cuboid> Cuboid::between(BlockPos corner, BlockPos other_corner) {
    FARVOX_TRY(check_in_world(corner));
    FARVOX_TRY(check_in_world(other_corner));
    const auto [low_x, high_x] = std::minmax(corner.x, other_corner.x);
    const auto [low_y, high_y] = std::minmax(corner.y, other_corner.y);
    const auto [low_z, high_z] = std::minmax(corner.z, other_corner.z);

    // The whole world has more blocks than 64 bits count.
    const int64_t area = cells_between(low_x, high_x) * cells_between(low_z, high_z);
    const double blocks = static_cast<double>(area) * static_cast<double>(cells_between(low_y, high_y));
    if (blocks > limits::fill_blocks) {
        return fail("that box has {:.0f} blocks, and the limit is {}; do it in parts", blocks, limits::fill_blocks);
    }
    const int64_t columns = chunks_between(low_x, high_x) * chunks_between(low_z, high_z);
    if (columns > limits::fill_columns) {
        return fail("that box lies over {} columns of chunks, and the limit is {}; do it in parts", columns,
                    limits::fill_columns);
    }
    return Cuboid{{low_x, low_y, low_z}, {high_x, high_y, high_z}};
}

bool Cuboid::overlaps(const Cuboid& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
           low.z <= other.high.z && other.low.z <= high.z;
}

Cuboid Cuboid::joined(const Cuboid& other) const {
    return {around(low, other.low).low, around(high, other.high).high};
}

Cuboid Cuboid::grown(int32_t margin) const {
    return {moved_by(low, -margin, -margin, -margin), moved_by(high, margin, margin, margin)};
}

Cuboid Cuboid::clipped_to_world() const {
    const auto clip = [](BlockPos pos) {
        constexpr int32_t radius = limits::world_radius_blocks;
        return BlockPos{std::clamp(pos.x, -radius, radius - 1),
                        std::clamp(pos.y, limits::world_bottom, limits::world_top),
                        std::clamp(pos.z, -radius, radius - 1)};
    };
    return {clip(low), clip(high)};
}

int64_t Cuboid::volume() const {
    return cells_between(low.x, high.x) * cells_between(low.y, high.y) * cells_between(low.z, high.z);
}

size_t Cuboid::chunk_count() const {
    return index_of(chunk_of(high)) + 1;
}

ChunkKey Cuboid::chunk(size_t index) const {
    const auto height = static_cast<int32_t>(chunks_between(low.y, high.y));
    const auto width = static_cast<int32_t>(chunks_between(low.x, high.x));
    const auto number = static_cast<int32_t>(index);
    const ChunkKey first = chunk_of(low);
    return {0, first.x + number / height % width, first.y + number % height, first.z + number / height / width};
}

size_t Cuboid::index_of(ChunkKey key) const {
    const ChunkKey first = chunk_of(low);
    const int64_t column = (key.z - first.z) * chunks_between(low.x, high.x) + (key.x - first.x);
    return static_cast<size_t>(column * chunks_between(low.y, high.y) + (key.y - first.y));
}

std::vector<ChunkKey> Cuboid::chunks() const {
    std::vector<ChunkKey> keys(chunk_count());
    for (size_t index = 0; index < keys.size(); ++index) {
        keys[index] = chunk(index);
    }
    return keys;
}

} // namespace farvox
