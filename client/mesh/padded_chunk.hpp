// A chunk and the cells that touch it, read from their rows into the bit masks that meshing works on.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "common/voxel/row_masks.hpp"

#include <algorithm>

namespace farvox::client {

// Large, and meant to be reused.
class PaddedChunk {
public:
    // Towards a column that is not loaded the chunk's own edge is repeated, so nothing faces it and nothing is shaded.
    // `around` must outlive the use of what is loaded.
    void load(const Neighbourhood& around, const CellKinds& kinds);

    // By LocalPos::index(), for a cell that is not empty. Not for a chunk whose only such state is an opaque one.
    StateId state_at(int index) const { return wide_ ? wide_cells_[index] : palette_[indices()[index]]; }

    // Calls `use(state_at)` with a function that does the same with no branch, for loops.
    template <typename Use>
    void with_state_reader(Use use) const {
        if (wide_) {
            use([cells = wide_cells_.data()](size_t index) { return cells[index]; });
        } else {
            use([palette = palette_, cells = indices()](size_t index) { return palette[cells[index]]; });
        }
    }

    // Slower, but the neighbour may be in the padding.
    StateId state_beside(LocalPos cell, Face face) const;

    // How many states of this kind the chunk itself holds.
    int state_count(CellKind kind) const { return state_counts_[static_cast<size_t>(kind)]; }

    // If that is one, which.
    std::optional<StateId> only_state(CellKind kind) const {
        return state_count(kind) == 1 ? std::optional(last_states_[static_cast<size_t>(kind)]) : std::nullopt;
    }

    // The cells of this kind or a later one. The kind is not `empty`. The masks are set only in slices that have some
    // cell of any kind, and next to them. In the padding only those of cut-out and opaque cells are exact, and that of
    // translucent cells if the chunk itself has some.
    const CellMask& at_least(CellKind kind) const { return masks_[mask_of_[flag_of(kind)]]; }

    // The cells that equal their lower neighbour along `axis`, unless that is in the padding. Only the slices that
    // have been asked for are valid.
    const BitGrid& repeats(int axis, RowBits slices);

    // The cells of a group that equal their neighbour towards `face`, unless that is in the padding. repeats() must
    // have been asked for the slice of the higher of the two.
    RowGroup like_neighbours(int y, int z, Face face) const {
        const Offset step = Offset::towards(face);
        const RowGroup later = repeats_[axis_of(face)].group(y + std::max(step.y, 0), z + std::max(step.z, 0));
        return later >> std::max(step.x, 0);
    }

private:
    // The cells beside the chunk in one layer of chunks: row y of each mask, in the order of skirt_faces.
    using Sides = std::array<ByFlag<SliceBits>, 4>;

    static constexpr int flag_of(CellKind kind) { return static_cast<int>(kind) - 1; }

    const PaletteFlags& flags(int dx, int dy, int dz) const { return flags_[dy + 1][ColumnsAround::place(dx, dz)]; }
    const uint8_t* indices() const { return reinterpret_cast<const uint8_t*>(&indices_[1]); }

    void take_census(const CellKinds& kinds);
    uint64_t slices_to_load() const;
    void load_sides(int dy, RowBits slices, Sides& sides) const;
    void store_slice(int flag, int y, const SliceBits& rows, const Sides& sides);
    void load_corner(int x, int z, uint64_t padded_slices);
    void load_corners();

    const Neighbourhood* around_ = nullptr;
    std::array<std::array<PaletteFlags, 9>, 3> flags_; // flag n: the state is of kind n + 1 or a later one
    std::array<int, cell_kind_count> state_counts_{};
    std::array<StateId, cell_kind_count> last_states_{};

    // Where no cell about is of some kind, that kind shares the next one's mask.
    unsigned wanted_flags_ = 0;
    ByFlag<int> mask_of_{};
    ByFlag<CellMask> masks_;

    const StateId* palette_ = nullptr;
    bool wide_ = false;
    alignas(64) std::array<SliceIndices, padded_size> indices_{}; // by y + 1
    Cells wide_cells_{};                                          // instead, for a palette of over 256 states

    std::array<BitGrid, 3> repeats_;
    std::array<RowBits, 3> repeats_ready_{}; // a bit for each slice
};

} // namespace farvox::client
