// Which columns and buried chunks a player sees: nested discs of levels. Server and client work it out alike.
#pragma once

#include "common/voxel/coords.hpp"

#include <limits>
#include <vector>

namespace farvox {

// All are radii in blocks.
struct ViewSettings {
    static constexpr int32_t max_far_detail = 2048;

    int32_t distance = 128; // of the whole view
    int32_t detail = 128;   // of level 0
    int32_t depth = 96;     // around the player, in which buried chunks are loaded

    // Level n above 0 reaches this times 2^n, so it sets how large a far cell looks. At 0 it is `detail`.
    int32_t far_detail = 0;

    // The nearest settings that are within the limits and within a server's own two.
    ViewSettings clamped(int32_t max_distance, int32_t most_far_detail = max_far_detail) const;

    // How far a level would reach if the view had no end.
    int32_t reach(int level) const { return (level == 0 || far_detail == 0 ? detail : far_detail) << level; }

    // The level that is sent first to cover the whole view. A longer `far_detail` does not make it finer, so the
    // horizon comes as soon on any screen.
    int top_level() const;

    bool operator==(const ViewSettings&) const = default;
};

// Names what is streamed as one: a column from its floor up, or one chunk of level 0.
struct PieceKey {
    static constexpr int32_t whole_column = std::numeric_limits<int16_t>::max();

    ColumnKey column;
    int32_t y = whole_column;

    bool is_column() const { return y == whole_column; }
    ChunkKey chunk() const { return column.chunk(y); }

    bool operator==(const PieceKey&) const = default;
};

struct PieceHash {
    size_t operator()(const PieceKey& key) const noexcept { return KeyHash()(key.chunk()); }
};

// A wedge from the view's centre in which each level reaches `zoom` times as far, for a spyglass. It narrows as it
// lengthens, and its length is capped, so it holds fewer columns than the view around it. It adds no buried chunk.
struct ViewFocus {
    static constexpr uint8_t max_zoom = 16;

    // Level n reaches no further than this times 2^n, and level 0 no further than any view's may.
    static constexpr int32_t longest_detail = 3200;

    uint16_t yaw = 0; // in 65,536ths of a turn, from north to east
    uint8_t zoom = 1; // 1 for no focus. The wedge is 2 blocks wide for every `zoom` blocks of its length

    bool operator==(const ViewFocus&) const = default;
};

struct View {
    // The centre follows the player in jumps of this many blocks, and every radius is longer by as much.
    static constexpr int32_t step_blocks = 8;

    // The ground is what must be loaded before a player can stand and reach around.
    static constexpr int32_t ground_blocks = 16;

    BlockPos centre;
    ViewSettings settings;
    ViewFocus focus{};

    // Four siblings are wanted together, and so are all their ancestors up to the top level.
    bool wants(ColumnKey key) const;

    // Whether it is wanted for the focus alone.
    bool only_focus_wants(ColumnKey key) const;

    // As wants(), with a margin, so that pacing to and fro loads nothing twice.
    bool keeps(ColumnKey key) const;

    // The same two for a chunk of level 0, should it be buried.
    bool wants(ChunkKey key) const;
    bool keeps(ChunkKey key) const;

    // Calls `visit(y)` for each wanted chunk of a column that lies below `floor`.
    template <typename Visit>
    void for_each_buried(ColumnKey key, int32_t floor, Visit&& visit) const {
        const int32_t reach = settings.depth + step_blocks;
        for (int32_t y = (centre.y - reach) >> chunk_shift; y < floor && y * chunk_size < centre.y + reach; ++y) {
            if (key.level == 0 && wants(key.chunk(y))) {
                visit(y);
            }
        }
    }

    bool is_ground(PieceKey key) const;

    // Every column of one level that is wanted. Where the world's edge parts siblings, those outside are empty.
    std::vector<ColumnKey> columns(int level) const;
    void columns(int level, std::vector<ColumnKey>& keys) const; // in the memory that `keys` has

    // From the centre to the nearest block, over the ground for a column.
    double distance_to(ColumnKey key) const;
    double distance_to(ChunkKey key) const;

    bool operator==(const View&) const = default;
};

} // namespace farvox
