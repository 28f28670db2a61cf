// A chunk and the cells that touch it, read from their rows into the bit masks that meshing works on.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "common/voxel/row_masks.hpp"

namespace farvox {

// Large, and meant to be reused.
class PaddedChunk {
public:
    // Towards a column that is not loaded the chunk's own edge is repeated, so nothing faces it and nothing is shaded.
    // `around` must outlive the use of what is loaded.
    void load(const Neighbourhood& around, const CellKinds& kinds);

    // By LocalPos::index().
    StateId state_at(int index) const { return wide_ ? wide_cells_[index] : palette_[indices()[index]]; }

    // Slower, but the neighbour may be in the padding.
    StateId state_beside(LocalPos cell, Face face) const;

    // How many states of this kind the chunk itself holds.
    int state_count(CellKind kind) const { return state_counts_[static_cast<size_t>(kind)]; }

    // The cells of this kind or a later one. The kind is not `empty`.
    const CellMask& at_least(CellKind kind) const { return masks_[mask_of_[flag_of(kind)]]; }

    // The cells that equal their lower neighbour along `axis`, unless that is in the padding. Only the slices that
    // have been asked for are valid.
    const BitGrid& repeats(int axis, RowBits slices);

private:
    // What lies around one slice.
    struct Rim {
        std::array<ByFlag<RowBits>, 4> edges{}; // west, east, north, south
        std::array<unsigned, 4> corners{};      // flags; X fastest
    };

    // Where each part of a rim is read from.
    struct RimSources {
        struct Edge {
            const Chunk* chunk = nullptr;
            const PaletteFlags* flags = nullptr;
            Face side = Face::west;
        };

        struct Corner {
            const Chunk* chunk = nullptr;
            const PaletteFlags* flags = nullptr;
            int x = 0;
            int z = 0;
        };

        std::array<Edge, 4> edges;
        std::array<Corner, 4> corners;
    };

    static constexpr int flag_of(CellKind kind) { return static_cast<int>(kind) - 1; }

    const PaletteFlags& flags(int dx, int dy, int dz) const { return flags_[dy + 1][ColumnsAround::place(dx, dz)]; }
    const uint8_t* indices() const { return reinterpret_cast<const uint8_t*>(&indices_[1]); }

    void take_census(const CellKinds& kinds);
    void load_slice(int y, ByFlag<SliceBits>& rows);
    RimSources rim_sources(int dy) const;
    void load_rim(const RimSources& sources, int y, Rim& rim);
    void store_slice(int flag, int y, const SliceBits& rows, const Rim& rim);

    const Neighbourhood* around_ = nullptr;
    std::array<std::array<PaletteFlags, 9>, 3> flags_; // flag n: the state is of kind n + 1 or a later one
    std::array<int, cell_kind_count> state_counts_{};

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

} // namespace farvox
