#include "common/voxel/chunk_builder.hpp"

#include <hwy/highway.h>

#include <algorithm>

namespace farvox {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using RowMasks = std::array<RowBits, chunk_size>;

// Enough for most terrain, so that building seldom allocates twice.
constexpr size_t usual_value_count = 4096;

// The cells in which two rows of 32 differ.
HWY_ATTR RowBits differing_cells(const StateId* a, const StateId* b) {
    const hn::CappedTag<StateId, 8> tag;
    RowBits same = 0;
    HWY_UNROLL(4)
    for (size_t first = 0; first < chunk_size; first += hn::Lanes(tag)) {
        std::array<uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, a + first), hn::LoadU(tag, b + first)), bits.data());
        same |= RowBits{bits[0]} << first;
    }
    return ~same;
}

RowMasks run_starts_along_x(const StateId* cells) {
    std::array<StateId, chunk_size> shifted{}; // the first row has no cell before it to compare with
    std::copy_n(cells, chunk_size - 1, shifted.begin() + 1);

    RowMasks starts{differing_cells(cells, shifted.data()) | 1U};
    for (size_t z = 1; z < chunk_size; ++z) {
        const StateId* row = cells + z * chunk_size;
        starts[z] = differing_cells(row, row - 1) | 1U;
    }
    return starts;
}

RowMasks run_starts_along_z(const StateId* cells) {
    RowMasks starts{whole_row};
    for (size_t z = 1; z < chunk_size; ++z) {
        const StateId* row = cells + z * chunk_size;
        starts[z] = differing_cells(row, row - chunk_size);
    }
    transpose_bits(starts);
    return starts;
}

bool has_one_run(RowBits starts) {
    return starts == 1;
}

// A row of a flat slice, along either axis.
struct FlatRow {
    const StateId* first = nullptr;
    size_t stride = 1;

    StateId at_lowest(RowBits bits) const { return first[std::countr_zero(bits) * stride]; }
};

// The cells that hold `state`, found a run at a time.
RowBits cells_holding(StateId state, FlatRow row, RowBits starts) {
    RowBits cells = 0;
    while (starts != 0) {
        const RowBits start = starts & -starts;
        starts ^= start;
        cells |= row.at_lowest(start) == state ? (starts & -starts) - start : 0;
    }
    return cells;
}

RowShape smallest_shape(FlatRow row, RowBits starts) {
    if (has_one_run(starts)) {
        return {};
    }
    RowShape best{starts, RowKind::runs, static_cast<uint8_t>(std::popcount(starts))};

    // A sparse row can only have fewer values where some run is a single cell.
    if ((starts & std::rotr(starts, 1)) != 0) {
        for (RowBits untried = whole_row; chunk_size - std::popcount(untried) + 1 < best.value_count;) {
            const RowBits usual = cells_holding(row.at_lowest(untried), row, starts);
            if (const int count = std::popcount(~usual) + 1; count < best.value_count) {
                best = {~usual, RowKind::sparse, static_cast<uint8_t>(count)};
            }
            untried &= ~usual;
        }
    }
    if (row_body_bytes(best.kind, best.value_count, false) >= row_body_bytes(RowKind::dense, chunk_size, false)) {
        return {whole_row, RowKind::dense, chunk_size};
    }
    return best;
}

struct SlicePlan {
    SlicePlan(SliceKind axis, const StateId* slice_cells, const RowMasks& starts) : kind(axis), cells(slice_cells) {
        for (size_t n = 0; n < chunk_size; ++n) {
            shapes[n] = smallest_shape(row(n), starts[n]);
            bytes += row_body_bytes(shapes[n].kind, shapes[n].value_count, false);
        }
    }

    FlatRow row(size_t n) const {
        return kind == SliceKind::along_x ? FlatRow{cells + n * chunk_size, 1} : FlatRow{cells + n, chunk_size};
    }

    SliceKind kind;
    const StateId* cells;
    std::array<RowShape, chunk_size> shapes;
    size_t bytes = 0;
};

} // namespace

ChunkBuilder::ChunkBuilder() {
    draft_.slices.reserve(chunk_size);
    draft_.rows.reserve(chunk_area);
    draft_.values.reserve(usual_value_count);
}

void ChunkBuilder::add_uniform_slice(StateId state) {
    draft_.slices.push_back(SliceKind::uniform);
    draft_.values.push_back(index_of(state));
}

void ChunkBuilder::add_slice(std::span<const StateId, chunk_area> cells) {
    if (std::equal(cells.begin() + 1, cells.end(), cells.begin())) {
        add_uniform_slice(cells[0]);
        return;
    }

    const SlicePlan along_x(SliceKind::along_x, cells.data(), run_starts_along_x(cells.data()));
    const SlicePlan along_z(SliceKind::along_z, cells.data(), run_starts_along_z(cells.data()));
    const SlicePlan& plan = along_z.bytes < along_x.bytes ? along_z : along_x;

    draft_.slices.push_back(plan.kind);
    draft_.rows.insert(draft_.rows.end(), plan.shapes.begin(), plan.shapes.end());
    for (size_t n = 0; n < chunk_size; ++n) {
        const RowShape& shape = plan.shapes[n];
        const FlatRow row = plan.row(n);
        if (shape.kind == RowKind::sparse) {
            draft_.values.push_back(index_of(row.at_lowest(~shape.bits)));
        }
        for (RowBits rest = shape.bits; rest != 0; rest &= rest - 1) {
            draft_.values.push_back(index_of(row.at_lowest(rest)));
        }
    }
}

PaletteIndex ChunkBuilder::index_of(StateId state) {
    std::vector<StateId>& palette = draft_.palette;
    PaletteIndex& guess = lookup_[state % lookup_slots];
    if (guess >= palette.size() || palette[guess] != state) [[unlikely]] {
        guess = static_cast<PaletteIndex>(std::ranges::find(palette, state) - palette.begin());
        if (guess == palette.size()) {
            palette.push_back(state);
        }
    }
    return guess;
}

} // namespace farvox
