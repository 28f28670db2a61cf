// The cells that darken the corners of faces, and which faces they darken alike.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/quad.hpp"

namespace farvox::client {

// From 0 to 3. Each argument is 1 if that cell beside the corner is solid, and two sides hide the diagonal between
// them. Several corners can be given at once, in two bits each.
constexpr uint32_t corner_occlusion(uint32_t along_u, uint32_t along_v, uint32_t diagonal) {
    return along_u + along_v + (diagonal | (along_u & along_v));
}

class Occluders {
public:
    // Serves the faces of the slices whose bits are set. `cells` must outlive the use of what is loaded.
    void load(const CellMask& cells, RowBits slices);

    const CellMask& cells() const { return *cells_; }

    // The faces of a group that are shaded just like the face before them along `Along`. That is so where, before both,
    // each of the three lines of cells in that direction is all solid or all open.
    template <int Axis, int Along>
    RowGroup continued(int y, int z, Offset front) const {
        constexpr int across = 3 - Axis - Along;
        const auto line = [&](int step) { return steady_[Along].group(y, z, front + Offset::along(across, step)); };
        return line(-1) & line(0) & line(1);
    }

    // Two bits for each corner, as in a Quad, of one face whose normal lies along `Axis`. The cell before the face is
    // `front` from `cell`.
    template <int Axis>
    uint32_t corners(LocalPos cell, Offset front) const {
        const auto solid = [&](int u, int v) {
            const Offset by = front + Offset::along(u_axis_of[Axis], u) + Offset::along(v_axis_of[Axis], v);
            return uint32_t{cells_->has(cell, by)};
        };
        return corner_occlusion(solid(-1, 0) * 0x11 | solid(1, 0) * 0x44, solid(0, -1) * 0x05 | solid(0, 1) * 0x50,
                                solid(-1, -1) | solid(1, -1) << 2U | solid(-1, 1) << 4U | solid(1, 1) << 6U);
    }

private:
    void load_group_at(const CellMask& cells, int y, int z);

    const CellMask* cells_ = nullptr;

    // By axis: the cells for which the two before, the cell itself and the next are all solid or all open.
    std::array<CellMask, 3> steady_;
};

} // namespace farvox::client
