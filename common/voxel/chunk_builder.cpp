#include "common/voxel/chunk_builder.hpp"

#include "common/voxel/row_masks.hpp"

#include <algorithm>

namespace farvox {
namespace {

// Enough for most terrain, so that building seldom allocates twice.
constexpr size_t usual_value_count = 4096;

// No row that is not uniform is smaller.
constexpr size_t least_row_bytes = row_body_bytes(RowKind::runs, 2, false);

// Up to this many bits are quicker moved one by one than by transposing them all.
constexpr int few_bits = 96;

// Turns masks by z into the starts of runs by x.
SliceBits starts_by_x(SliceBits changes) {
    int count = 0;
    RowBits busy = 0;
    for (int z = 1; z < chunk_size; ++z) {
        count += std::popcount(changes[z]);
        busy |= RowBits{changes[z] != 0} << z;
    }
    if (count > few_bits) {
        transpose_bits(changes);
        return changes;
    }

    SliceBits starts;
    starts.fill(1);
    for (; busy != 0; busy &= busy - 1) {
        for (RowBits xs = changes[std::countr_zero(busy)]; xs != 0; xs &= xs - 1) {
            starts[std::countr_zero(xs)] |= busy & -busy;
        }
    }
    return starts;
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

// Of a row with two runs or more.
RowShape smallest_shape(FlatRow row, RowBits starts) {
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
    SlicePlan(SliceKind axis, const StateId* slice_cells, const SliceBits& starts) : kind(axis), cells(slice_cells) {
        RowBits mixed_rows = 0;
        for (size_t n = 0; n < chunk_size; ++n) {
            mixed_rows |= RowBits{starts[n] != 1} << n;
        }
        for (; mixed_rows != 0; mixed_rows &= mixed_rows - 1) {
            const int n = std::countr_zero(mixed_rows);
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

SlicePlan smallest_plan(std::span<const StateId, chunk_area> cells) {
    SliceBits along_x; // NOLINT(*-member-init): both are filled next
    SliceBits along_z; // NOLINT(*-member-init)
    mark_changes(cells, along_x, along_z);
    const SlicePlan x_plan(SliceKind::along_x, cells.data(), along_x);

    RowBits mixed_z_rows = 0;
    for (size_t z = 1; z < chunk_size; ++z) {
        mixed_z_rows |= along_z[z];
    }
    if (std::popcount(mixed_z_rows) * least_row_bytes >= x_plan.bytes) {
        return x_plan;
    }
    const SlicePlan z_plan(SliceKind::along_z, cells.data(), starts_by_x(along_z));
    return z_plan.bytes < x_plan.bytes ? z_plan : x_plan;
}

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

void ChunkBuilder::copy_slice(const Slice& slice, std::span<const StateId> palette) {
    if (slice.kind() == SliceKind::uniform) {
        add_uniform_slice(palette[slice.fill()]);
        return;
    }
    draft_.slices.push_back(slice.kind());
    for (int n = 0; n < chunk_size; ++n) {
        const Row row = slice.row(n);
        const auto count = static_cast<uint8_t>(row.value_count());
        draft_.rows.push_back(count == 1 ? RowShape() : RowShape{row.bits(), row.kind(), count});
        for (int value = 0; value < count; ++value) {
            draft_.values.push_back(index_of(palette[row.value(value)]));
        }
    }
}

void ChunkBuilder::add_slice(std::span<const StateId, chunk_area> cells) {
    if (std::equal(cells.begin() + 1, cells.end(), cells.begin())) {
        add_uniform_slice(cells[0]);
        return;
    }

    const SlicePlan plan = smallest_plan(cells);
    draft_.slices.push_back(plan.kind);
    draft_.rows.insert(draft_.rows.end(), plan.shapes.begin(), plan.shapes.end());

    // Most rows begin as the one before did, so that one's index is kept at hand.
    StateId usual = cells[0];
    PaletteIndex usual_index = 0;
    std::array<PaletteIndex, chunk_area + chunk_size> values; // NOLINT(*-member-init): only the written part is kept
    PaletteIndex* next = values.data();
    for (size_t n = 0; n < chunk_size; ++n) {
        const RowShape& shape = plan.shapes[n];
        const FlatRow row = plan.row(n);
        const bool sparse = shape.kind == RowKind::sparse;
        if (const StateId first = sparse ? row.at_lowest(~shape.bits) : *row.first; n == 0 || first != usual) {
            usual = first;
            usual_index = index_of(first);
        }
        *next++ = usual_index;
        for (RowBits rest = sparse ? shape.bits : shape.bits & ~1U; rest != 0; rest &= rest - 1) {
            *next++ = index_of(row.at_lowest(rest));
        }
    }
    draft_.values.insert(draft_.values.end(), values.data(), next);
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
