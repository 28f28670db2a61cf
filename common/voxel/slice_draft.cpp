#include "common/voxel/slice_draft.hpp"

#include "common/voxel/row_masks.hpp"

#include <algorithm>

namespace farvox {
namespace {

// No row that is not uniform is smaller.
constexpr size_t least_row_bytes = sizeof(slab::RowHead) + slab::row_body_bytes(RowKind::runs, 2, false);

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
    return slab::row_body_bytes(best.kind, best.value_count, false) < chunk_size ? best : dense_row;
}

// The shapes that a slice's rows would have along one axis.
struct SlicePlan {
    // `mixed` names the rows that have more than one of `starts`.
    SlicePlan(SliceKind axis, const StateId* slice_cells, const SliceBits& starts, RowBits mixed)
        : kind(axis), cells(slice_cells), mixed_rows(mixed) {
        for_each_bit(mixed_rows, [&](int n) {
            shapes[n] = smallest_shape(row(n), starts[n]);
            bytes += sizeof(slab::RowHead) + slab::row_body_bytes(shapes[n].kind, shapes[n].value_count, false);
        });
    }

    FlatRow row(size_t n) const {
        return kind == SliceKind::along_x ? FlatRow{cells + n * chunk_size, 1} : FlatRow{cells + n, chunk_size};
    }

    SliceKind kind;
    const StateId* cells;
    RowBits mixed_rows;
    std::array<RowShape, chunk_size> shapes; // only those of the mixed rows are set
    size_t bytes = 0;
};

// `unlike_last` names the rows that begin with another state than the row before. The uniform rows then fall into
// stretches of one state, and a majority vote among those gives the usual one.
void write_draft(const SlicePlan& plan, RowBits unlike_last, SliceDraft& draft) {
    const auto for_each_stretch = [&](auto visit) {
        for (RowBits starts = unlike_last; starts != 0;) {
            const RowBits start = starts & -starts;
            starts ^= start;
            visit(((starts & -starts) - start) & ~plan.mixed_rows, *plan.row(std::countr_zero(start)).first);
        }
    };

    StateId usual = *plan.cells;
    int lead = 0;
    for_each_stretch([&](RowBits rows, StateId state) {
        lead += state == usual ? std::popcount(rows) : -std::popcount(rows);
        usual = lead < 0 ? state : usual;
        lead = std::abs(lead);
    });
    RowBits listed = plan.mixed_rows;
    for_each_stretch([&](RowBits rows, StateId state) { listed |= state != usual ? rows : 0; });

    draft.start(plan.kind, usual);
    for_each_bit(listed, [&](int n) {
        const RowShape shape = has_bit(plan.mixed_rows, n) ? plan.shapes[n] : uniform_row;
        const FlatRow row = plan.row(n);
        uint16_t* next = draft.add_row(n, shape);
        if (shape.kind == RowKind::sparse) {
            *next++ = row.at_lowest(~shape.bits);
        }
        for (RowBits rest = shape.bits; rest != 0; rest &= rest - 1) {
            *next++ = row.at_lowest(rest);
        }
    });
}

// Spans exist only in a slab. A draft has the shape that smallest_shape() gives such a row.
void add_span(int n, RowBits cells, PaletteIndex value, SliceDraft& draft) {
    const RowBits starts = (cells ^ cells << 1U) | 1U;
    const auto runs = static_cast<uint8_t>(std::popcount(starts));
    const RowShape shape = runs == 3 && std::has_single_bit(cells) ? RowShape{cells, RowKind::sparse, 2}
                                                                   : RowShape{starts, RowKind::runs, runs};
    uint16_t* values = draft.add_row(n, shape);
    std::fill_n(values, shape.value_count, draft.usual);
    values[has_bit(cells, 0) ? 0 : 1] = value;
}

} // namespace

void draft_from_cells(std::span<const StateId, chunk_area> cells, SliceDraft& draft) {
    if (std::equal(cells.begin() + 1, cells.end(), cells.begin())) {
        draft.start(SliceKind::uniform, cells[0]);
        return;
    }

    RunStarts starts; // NOLINT(*-member-init): filled next
    find_run_starts(cells, starts);
    const SlicePlan x_plan(SliceKind::along_x, cells.data(), starts.along_x, starts.mixed_along_x);
    if (std::popcount(starts.mixed_along_z) * least_row_bytes < x_plan.bytes) {
        const SlicePlan z_plan(SliceKind::along_z, cells.data(), starts.along_z, starts.mixed_along_z);
        if (z_plan.bytes < x_plan.bytes) {
            write_draft(z_plan, starts.along_x[0], draft);
            return;
        }
    }
    write_draft(x_plan, starts.along_z[0], draft);
}

void draft_from_slice(const Slice& slice, SliceDraft& draft) {
    draft.start(slice.kind(), slice.usual());
    slice.for_each_listed([&](int n, const Row& row) {
        if (row.kind() == RowKind::span) {
            add_span(n, row.bits(), row.value(0), draft);
            return;
        }
        const auto count = static_cast<uint8_t>(row.value_count());
        uint16_t* values = draft.add_row(n, count == 1 ? uniform_row : RowShape{row.bits(), row.kind(), count});
        for (int place = 0; place < count; ++place) {
            values[place] = row.value(place);
        }
    });
}

} // namespace farvox
