// One far chunk and the cells that touch it, each with its state and its box.
#pragma once

#include "client/mesh/far/far_surface.hpp"

#include <array>
#include <memory>

namespace farvox::client {

// Large, and meant to be reused.
class FarCells {
public:
    // A row along X. Bit x + 1 is the cell at x.
    using Row = uint64_t;

    static constexpr Row inner_cells = Row{UINT32_MAX} << 1U;

    // Each coordinate is from -1 to 32.
    static constexpr int index(int x, int y, int z) { return (y + 1) * far_lines + far_line(x, z); }
    static constexpr int row_index(int y, int z) { return (y + 1) * far_side + z + 1; }

    static constexpr int stride(Face face) {
        return step_of(face, 0) + step_of(face, 1) * far_lines + step_of(face, 2) * far_side;
    }

    // Where a column is not loaded, the chunk's own edge is repeated. Without `relief`, trees are whole cubes or
    // nothing.
    void load(const Neighbourhood& around, const FarSurface& surface, const MeshTables& tables, bool relief);

    StateId state(int cell) const { return states_[cell]; }

    // The cells that are drawn opaque; those of them that fill their cell; and those that do no more than that.
    Row solid(int y, int z) const { return solid_[row_index(y, z)]; }
    Row full(int y, int z) const { return full_[row_index(y, z)]; }
    Row cubes(int y, int z) const { return solid(y, z) & ~boxed_[row_index(y, z)]; }
    Row translucent(int y, int z) const { return translucent_[row_index(y, z)]; }

    static bool has(Row row, int x) { return (row >> (x + 1) & 1U) != 0; }

    FarBox box(int cell) const;
    FarMix mix(int cell) const { return note_numbers_[cell] == 0 ? FarMix{} : notes_[note_numbers_[cell] - 1].mix; }

private:
    void load_states(const Neighbourhood& around);
    void load_line(const Neighbourhood& around, int x, int z);
    void find_rows(const CellKinds& kinds);
    void add_note(size_t number, const MeshTables& tables);
    void add_plain_tree(const FarNote& note);

    int first_y_ = 0;
    std::span<const FarNote> notes_;
    Cells unpacked_{};
    std::array<StateId, size_t{far_lines} * far_side> states_{};
    std::array<uint16_t, size_t{far_lines} * far_side> note_numbers_{}; // from 1
    std::array<Row, far_lines> solid_{};
    std::array<Row, far_lines> full_{};
    std::array<Row, far_lines> boxed_{};
    std::array<Row, far_lines> translucent_{};
};

} // namespace farvox::client
