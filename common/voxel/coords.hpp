// The kinds of coordinate: blocks in the world, cells in a chunk, and the keys of chunks and columns at each level.
#pragma once

#include "common/base/limits.hpp"

#include <array>
#include <compare>
#include <cstdint>

namespace farvox {

constexpr int chunk_shift = 5;
constexpr int chunk_size = 1 << chunk_shift;
constexpr int chunk_area = chunk_size * chunk_size;
constexpr int chunk_volume = chunk_area * chunk_size;

// A cell of level n spans 2^n blocks.
constexpr int max_level = 8;
constexpr int level_count = max_level + 1;

// A direction along an axis. North is -Z and east is +X.
enum class Face : uint8_t { west, east, down, up, north, south };

constexpr int face_count = 6;
inline constexpr std::array all_faces{Face::west, Face::east, Face::down, Face::up, Face::north, Face::south};

constexpr Face opposite(Face face) {
    return static_cast<Face>(static_cast<uint8_t>(face) ^ 1U);
}

// 0, 1 or 2 for X, Y or Z.
constexpr int axis_of(Face face) {
    return static_cast<int>(face) / 2;
}

// How far one step towards `face` moves along `axis`: -1, 0 or 1.
constexpr int step_of(Face face, int axis) {
    return axis_of(face) == axis ? static_cast<int>(face) % 2 * 2 - 1 : 0;
}

struct BlockPos {
    int32_t x = 0;
    int32_t y = 0;
    int32_t z = 0;

    constexpr BlockPos beside(Face face) const {
        return {x + step_of(face, 0), y + step_of(face, 1), z + step_of(face, 2)};
    }

    auto operator<=>(const BlockPos&) const = default;
};

constexpr bool in_world(BlockPos pos) {
    constexpr int32_t radius = limits::world_radius_blocks;
    return pos.x >= -radius && pos.x < radius && pos.z >= -radius && pos.z < radius && pos.y >= limits::world_bottom &&
           pos.y <= limits::world_top;
}

// A cell of a chunk; each part is in [0, 32).
struct LocalPos {
    int x = 0;
    int y = 0;
    int z = 0;

    // X varies fastest, then Z, then Y.
    constexpr int index() const { return y * chunk_area + column_index(); }
    constexpr int column_index() const { return z * chunk_size + x; }

    static constexpr LocalPos from_index(int index) {
        return {index % chunk_size, index / chunk_area, index / chunk_size % chunk_size};
    }

    auto operator<=>(const LocalPos&) const = default;
};

struct ChunkKey;

// All the chunks of one level that lie above each other. Columns form a quadtree.
struct ColumnKey {
    int level = 0;
    int32_t x = 0;
    int32_t z = 0;

    constexpr int32_t width_blocks() const { return chunk_size << level; }
    constexpr int32_t first_block_x() const { return x * width_blocks(); }
    constexpr int32_t first_block_z() const { return z * width_blocks(); }

    constexpr ChunkKey chunk(int32_t y) const;
    constexpr ColumnKey parent() const { return ancestor(level + 1); }
    constexpr ColumnKey ancestor(int at_level) const {
        return {at_level, x >> (at_level - level), z >> (at_level - level)};
    }

    constexpr std::array<ColumnKey, 4> children() const {
        return {{{level - 1, 2 * x, 2 * z},
                 {level - 1, 2 * x + 1, 2 * z},
                 {level - 1, 2 * x, 2 * z + 1},
                 {level - 1, 2 * x + 1, 2 * z + 1}}};
    }

    auto operator<=>(const ColumnKey&) const = default;
};

struct ChunkKey {
    int level = 0;
    int32_t x = 0;
    int32_t y = 0;
    int32_t z = 0;

    constexpr ColumnKey column() const { return {level, x, z}; }
    constexpr ChunkKey parent() const { return {level + 1, x >> 1, y >> 1, z >> 1}; }
    constexpr ChunkKey beside(Face face) const {
        return {level, x + step_of(face, 0), y + step_of(face, 1), z + step_of(face, 2)};
    }

    // The lowest block of a cell.
    constexpr BlockPos block(LocalPos cell = {}) const {
        const int32_t scale = 1 << level;
        return {(x * chunk_size + cell.x) * scale, (y * chunk_size + cell.y) * scale,
                (z * chunk_size + cell.z) * scale};
    }

    auto operator<=>(const ChunkKey&) const = default;
};

constexpr ChunkKey ColumnKey::chunk(int32_t y) const {
    return {level, x, y, z};
}

constexpr ChunkKey chunk_of(BlockPos pos, int level = 0) {
    const int shift = chunk_shift + level;
    return {level, pos.x >> shift, pos.y >> shift, pos.z >> shift};
}

constexpr ColumnKey column_of(BlockPos pos, int level = 0) {
    return chunk_of(pos, level).column();
}

constexpr LocalPos local_of(BlockPos pos, int level = 0) {
    constexpr int mask = chunk_size - 1;
    return {(pos.x >> level) & mask, (pos.y >> level) & mask, (pos.z >> level) & mask};
}

// The chunks of a column that hold the world's bottom and top.
constexpr int32_t lowest_chunk(int level) {
    return limits::world_bottom >> (chunk_shift + level);
}

constexpr int32_t highest_chunk(int level) {
    return limits::world_top >> (chunk_shift + level);
}

// Whether any part of the column is inside the world.
constexpr bool in_world(ColumnKey key) {
    if (key.level < 0 || key.level > max_level) {
        return false;
    }
    const int32_t last = (limits::world_radius_blocks - 1) >> (chunk_shift + key.level);
    return key.x >= -last - 1 && key.x <= last && key.z >= -last - 1 && key.z <= last;
}

constexpr bool in_world(ChunkKey key) {
    return in_world(key.column()) && key.y >= lowest_chunk(key.level) && key.y <= highest_chunk(key.level);
}

// For unordered containers keyed by any of the types above.
struct KeyHash {
    constexpr size_t operator()(ChunkKey key) const noexcept {
        const uint64_t sum = static_cast<uint32_t>(key.x) * 0x9e3779b97f4a7c15ULL +
                             static_cast<uint32_t>(key.z) * 0xc2b2ae3d27d4eb4fULL +
                             static_cast<uint32_t>(key.y) * 0x165667b19e3779f9ULL + static_cast<uint32_t>(key.level);
        return sum ^ (sum >> 32U);
    }

    constexpr size_t operator()(ColumnKey key) const noexcept { return (*this)(key.chunk(0)); }
    constexpr size_t operator()(BlockPos pos) const noexcept { return (*this)(ChunkKey{0, pos.x, pos.y, pos.z}); }
};

} // namespace farvox
