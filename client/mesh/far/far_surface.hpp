// What a far column and the lines around it have that is finer than a cell, gathered once for all its chunks.
#pragma once

#include "client/mesh/neighbourhood.hpp"
#include "common/voxel/far_detail.hpp"

#include <span>
#include <vector>

namespace farvox::client {

// The lines of a column, and one more all round.
constexpr int far_side = chunk_size + 2;
constexpr int far_lines = far_side * far_side;

// X and Z are from -1 to 32.
constexpr int far_line(int x, int z) {
    return (z + 1) * far_side + x + 1;
}

class FarSurface {
public:
    struct Line {
        bool is_loaded = false;
        int sky_height = 0;

        // The highest cell under the sky that fills its line and does not hang over it.
        bool has_ground = false;
        int ground = 0;
        int height = 0; // of its top, in eighths
        StateId state = air;

        uint8_t slope = 0; // as a FarLook's
        FarMix border{};   // the ground beside it, where that is another
    };

    // Without `relief` the ground keeps to whole cells and is lit face by face, so that it merges into few quads.
    void load(const ColumnsAround& around, const MeshTables& tables, bool relief);

    const Line& line(int index) const { return lines_[index]; }

    // With a far_line() for their `line`, and with each rise as a note.
    std::span<const FarNote> notes() const { return notes_; }

private:
    void load_line(const Column& column, LocalPos cell, int index);
    void find_slope(int index);
    void find_border(int index);

    const MeshTables* tables_ = nullptr;
    bool relief_ = true;
    std::array<Line, far_lines> lines_{};
    std::vector<FarNote> notes_;
};

} // namespace farvox::client
