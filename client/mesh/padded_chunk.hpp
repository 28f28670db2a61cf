// A chunk and the cells that touch it, unpacked from their rows for meshing.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/neighbourhood.hpp"

namespace farvox {

// Large, and meant to be reused. Masks are worked out when they are first asked for.
class PaddedChunk {
public:
    // Towards a column that is not loaded the chunk's own edge is repeated, so nothing faces it and nothing is shaded.
    void load(const Neighbourhood& around, const CellCodes& codes);

    // By padded_index().
    CellCode code_at(int index) const { return cells_[index]; }
    StateId state_at(int index) const { return codes_->state_of(cells_[index]); }

    // How many states of this kind the chunk itself holds.
    int state_count(CellKind kind) const { return state_counts_[static_cast<size_t>(kind)]; }

    // The cells of this kind or a later one.
    const CellMask& at_least(CellKind kind);

    // The cells that equal their lower neighbour along `axis`. Only the slices asked for are valid.
    const BitGrid& repeats(int axis, RowBits slices);

    // Fills those slices of `grid` with the cells that equal their neighbour at `offset`.
    void mark_equal_to(Offset offset, RowBits slices, BitGrid& grid) const;

private:
    void load_slice(const Neighbourhood& around, int y);
    void load_edge_along_x(const Neighbourhood& around, int y, int dz);
    void load_edge_along_z(const Neighbourhood& around, int y, int dx);
    void take_census(const Neighbourhood& around);

    const CellCodes* codes_ = nullptr;
    std::array<CellCode, padded_volume + chunk_size> cells_{}; // a run is written 32 cells long, whatever its length
    std::array<int, cell_kind_count> state_counts_{};
    std::array<bool, cell_kind_count> nearby_{}; // whether any of the 27 chunks has a state of that kind

    uint64_t plain_slices_ = 0; // bit y + 1: slice y is all one code, padding included
    std::array<CellMask, cell_kind_count> masks_;
    std::array<bool, cell_kind_count> mask_ready_{};
    std::array<BitGrid, 3> repeats_;
    std::array<RowBits, 3> repeats_ready_{}; // a bit for each slice
};

} // namespace farvox
