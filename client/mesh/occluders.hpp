// The cells that darken the corners of faces, laid out for the two questions that merging asks about them.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/quad.hpp"

namespace farvox {

class Occluders {
public:
    // Serves the faces of the slices whose bits are set.
    void load(const CellMask& cells, RowBits slices);

    // The faces of a group that are shaded just like the face before them along `Along`. That is so where, before both,
    // each of the three lines of cells in that direction is all solid or all open.
    template <int Axis, int Along>
    RowGroup continued(int y, int z, Offset front) const {
        constexpr int across = 3 - Axis - Along;
        const auto line = [&](int step) { return steady_[Along].group(y, z, front + Offset::along(across, step)); };
        return line(-1) & line(0) & line(1);
    }

    // Two bits for each corner, as in a Quad, of a face whose normal lies along `axis`. The cell before it is `front`.
    uint32_t corners(Offset front, int axis) const {
        const uint64_t* row = &rows_[(front.y + 1) * padded_size + front.z + 1];
        uint64_t cells = 0;
        if (axis == 0) {
            for (int n = 8; n >= 0; --n) {
                cells = 2 * cells + (n == 4 ? 0 : (row[(n / 3 - 1) * padded_size + n % 3 - 1] >> (front.x + 1)) & 1U);
            }
        } else {
            const int step = axis == 1 ? 1 : padded_size;
            cells =
                ((row[-step] >> front.x) & 7U) + 8 * (((row[0] >> front.x) & 7U) + 8 * ((row[step] >> front.x) & 7U));
        }
        return corners_by_cells[cells];
    }

private:
    // By the 3 by 3 cells before a face, u fastest.
    static constexpr std::array<uint8_t, 512> corners_by_cells = [] {
        std::array<uint8_t, 512> table{};
        for (unsigned cells = 0; cells < table.size(); ++cells) {
            for (unsigned corner = 0; corner < 4; ++corner) {
                const unsigned u = 2 * (corner & 1U);
                const unsigned v = 2 * (corner >> 1U);
                const unsigned sides = ((cells >> (3 + u)) & 1U) + ((cells >> (3 * v + 1)) & 1U);
                const unsigned darkness = sides == 2 ? 3 : sides + ((cells >> (3 * v + u)) & 1U);
                table[cells] |= darkness << (2 * corner);
            }
        }
        return table;
    }();

    void load_slice(const CellMask& cells, int y);

    // By axis: the cells for which the two before, the cell itself and the next are all solid or all open.
    std::array<CellMask, 3> steady_;

    // By y + 1, then z + 1. Bit x + 1 is cell x.
    std::array<uint64_t, padded_area> rows_{};
};

} // namespace farvox
