// A chunk and the cells that touch it, read from their rows into the bit masks that meshing works on.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "common/voxel/row_masks.hpp"

#include <optional>

namespace farvox::client {

// Large, and meant to be reused.
class PaddedChunk {
public:
    // Towards a column that is not loaded the chunk's own edge is repeated, so nothing faces it and nothing is shaded.
    // Both must outlive the use of what is loaded.
    void load(const Neighbourhood& around, const MeshTables& tables);

    // Each cell's place in palette(), by LocalPos::index(), or its state where the chunk is_wide(). They are set in the
    // slices that have a cell that is not empty, and next to them, unless all such cells are of one opaque state. A
    // slice of zeros comes before them.
    bool is_wide() const { return wide_; }
    const uint8_t* indices() const { return &indices_[chunk_area]; }
    const StateId* wide_cells() const { return wide_cells_.own.data(); }
    const StateId* palette() const { return palette_.data(); } // can be read at any place that a byte can name

    StateId state_at(size_t index) const { return wide_ ? wide_cells()[index] : palette_[indices()[index]]; }

    // The neighbour may be in the padding, which is slower.
    StateId state_beside(size_t index, Face face) const {
        static constexpr std::array<int, face_count> steps{-1, 1, -chunk_area, chunk_area, -chunk_size, chunk_size};
        static constexpr std::array<size_t, face_count> coordinate_bits{0x1f, 0x1f, 0x7c00, 0x7c00, 0x3e0, 0x3e0};
        const size_t next = index + steps[static_cast<size_t>(face)];
        const bool is_inside = ((index ^ next) & ~coordinate_bits[static_cast<size_t>(face)]) == 0;
        return is_inside ? state_at(next) : state_beyond(index, face);
    }

    // How many states of this kind the chunk itself holds.
    int state_count(CellKind kind) const { return state_counts_[static_cast<size_t>(kind)]; }

    // If that is one, which.
    std::optional<StateId> only_state(CellKind kind) const {
        return state_count(kind) == 1 ? std::optional(last_states_[static_cast<size_t>(kind)]) : std::nullopt;
    }

    // The cells of this kind or a later one. The kind is not `empty`. The masks are set only in slices that have some
    // cell of any kind, and next to them. In the padding they are exact for cut-out and opaque cells, and for the kinds
    // that the chunk itself has; but along its top and bottom edges only where they darken a face.
    const CellMask& at_least(CellKind kind) const { return masks_[mask_of_[flag_of(kind)]]; }

    // Of the four upright edges of the padding, those that are cut-out or opaque in slice y: north-west, north-east,
    // south-west and south-east from bit 0 up. It is exact where that darkens a face.
    unsigned solid_edges(int y) const { return solid_edges_[y + 1]; }

private:
    // The cells beyond one of the chunk's sides, if reading their masks left them behind.
    struct Side {
        alignas(64) SideIndices indices{};
        const StateId* palette = nullptr;
    };

    static constexpr int mask_count = cell_kind_count - 1;

    static constexpr int flag_of(CellKind kind) { return static_cast<int>(kind) - 1; }

    StateId state_beyond(size_t index, Face face) const;
    void take_census();
    PaddedSlices slices_to_load() const;
    MaskTargets targets(int dy, Face side);
    void load_layer(int dy, RowBits slices);
    RowBits exposed_cells(int y, int z) const;
    void load_rim(int dy);
    void load_side(int dy, RowBits slices, Face side);
    void load_edge(int x, int z, PaddedSlices slices);
    void load_edges();

    const Neighbourhood* around_ = nullptr;
    const MeshTables* tables_ = nullptr;
    PaletteFlags own_flags_;
    PaletteFlags other_flags_;
    std::array<int, cell_kind_count> state_counts_{};
    std::array<StateId, cell_kind_count> last_states_{};

    // A kind that the chunk lacks shares the next one's mask.
    unsigned wanted_flags_ = 0;
    std::array<int, mask_count> mask_of_{};
    std::array<CellMask, mask_count> masks_;
    std::array<uint8_t, padded_size> solid_edges_{};
    std::array<Side, face_count> sides_;

    std::array<StateId, slab::narrow_palette_size> palette_{};
    bool wide_ = false;
    alignas(64) std::array<uint8_t, chunk_area + chunk_volume> indices_{};
    struct {
        std::array<StateId, chunk_area> before{};
        Cells own{};
    } wide_cells_;
};

} // namespace farvox::client
