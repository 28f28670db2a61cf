#include "common/voxel/chunk.hpp"

#include "common/voxel/chunk_builder.hpp"

#include <algorithm>
#include <utility>

namespace farvox {
namespace {

using SliceCells = std::span<StateId, chunk_area>;

SliceCells slice_of(Cells& cells, int y) {
    return SliceCells(cells.data() + static_cast<ptrdiff_t>(y) * chunk_area, chunk_area);
}

void unpack_slice(const Slice& slice, std::span<const StateId> palette, SliceCells cells) {
    if (slice.kind() == SliceKind::uniform) {
        std::ranges::fill(cells, palette[slice.fill()]);
        return;
    }

    // One wide store for each run, each over the tail of the last.
    const size_t cell_stride = slice.kind() == SliceKind::along_x ? 1 : chunk_size;
    const size_t row_stride = chunk_size / cell_stride;
    for (int n = 0; n < chunk_size; ++n) {
        const Row row = slice.row(n);
        std::array<StateId, 2 * chunk_size> line; // NOLINT(*-member-init): written before it is read
        std::fill_n(line.begin(), chunk_size, palette[row.value(0)]);
        const bool sparse = row.kind() == RowKind::sparse;
        int next = 1;
        for (RowBits rest = sparse ? row.bits() : row.bits() & ~1U; rest != 0; rest &= rest - 1) {
            const StateId state = palette[row.value(next++)];
            if (sparse) {
                line[std::countr_zero(rest)] = state;
            } else {
                std::fill_n(&line[std::countr_zero(rest)], chunk_size, state);
            }
        }
        for (size_t cell = 0; cell < chunk_size; ++cell) {
            cells[n * row_stride + cell * cell_stride] = line[cell];
        }
    }
}

} // namespace

Chunk Chunk::from_cells(const Cells& cells) {
    ChunkBuilder builder;
    for (size_t first = 0; first < cells.size(); first += chunk_area) {
        builder.add_slice(std::span<const StateId, chunk_area>(&cells[first], chunk_area));
    }
    return builder.finish();
}

void Chunk::unpack(Cells& cells) const {
    for (int y = 0; y < chunk_size; ++y) {
        unpack_slice(slice(y), palette_, slice_of(cells, y));
    }
}

Chunk Chunk::with(std::span<const CellEdit> edits) const {
    Cells cells; // NOLINT(*-member-init): only the slices that are unpacked are read
    std::array<bool, chunk_size> is_edited{};
    for (const CellEdit& edit : edits) {
        const int y = edit.cell / chunk_area;
        if (!std::exchange(is_edited.at(y), true)) {
            unpack_slice(slice(y), palette_, slice_of(cells, y));
        }
        cells[edit.cell] = edit.state;
    }

    ChunkBuilder builder;
    for (int y = 0; y < chunk_size; ++y) {
        if (is_edited[y]) {
            builder.add_slice(slice_of(cells, y));
        } else {
            builder.copy_slice(slice(y), palette_);
        }
    }
    return builder.finish();
}

ChunkCensus Chunk::census() const {
    ChunkCensus census;
    for (int y = 0; y < chunk_size; ++y) {
        const Slice layer = slice(y);
        ++census.slices[static_cast<size_t>(layer.kind())];
        for (int n = 0; n < chunk_size && layer.kind() != SliceKind::uniform; ++n) {
            const Row row = layer.row(n);
            const auto kind = static_cast<size_t>(row.kind());
            ++census.rows[kind];
            census.row_bytes[kind] += sizeof(slab::RowHead) + row_body_bytes(row.kind(), row.value_count(), is_wide());
        }
    }
    return census;
}

} // namespace farvox
