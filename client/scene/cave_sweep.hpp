// Finds the chunks of level 0 that no line of sight can reach, from which faces of each chunk are joined by open cells.
#pragma once

#include "client/scene/column_tree.hpp"

namespace farvox::client {

// A line of sight only ever moves away from the eye along each axis, so one pass from near to far is enough.
class CaveSweep {
public:
    // `shown` is in order from near to far.
    void sweep(std::span<const ColumnNode* const> shown, BlockPos eye);

    // Also for far levels, which are out of sight when the eye is sealed in.
    bool reaches(ChunkKey key) const;

private:
    struct Visit {
        FaceMask entries = 0;
        FaceMask exits = 0;
    };

    static bool takes_part(const ColumnNode* node) {
        return node != nullptr && node->key.level == 0 && node->shown.whole();
    }

    bool lay_out(std::span<const ColumnNode* const> shown);
    int32_t first_visit(ColumnKey key) const;
    void sweep_column(const ColumnNode& node);

    static constexpr int32_t absent = -1;
    static constexpr int radius = limits::max_detail_blocks / chunk_size + 6; // in columns; further ones are left out
    static constexpr int width = 2 * radius + 1;

    ChunkKey eye_;
    ChunkSpan heights_;
    bool sees_out_ = true;                        // some line of sight leaves level 0
    std::array<int32_t, width * width> firsts_{}; // for the columns around the eye: where their visits start
    std::vector<Visit> visits_;
};

} // namespace farvox::client
