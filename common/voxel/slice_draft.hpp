// One slice's rows as plain lists, on their way into or out of a slab. Private to this module.
#pragma once

#include "common/voxel/rows.hpp"

namespace farvox {

struct RowShape {
    RowBits bits; // as Row::bits()
    RowKind kind;
    uint8_t value_count;

    bool operator==(const RowShape&) const = default;
};

constexpr RowShape uniform_row{1, RowKind::uniform, 1};
constexpr RowShape dense_row{whole_row, RowKind::dense, chunk_size};

// Its values are states or places in a palette, as its maker says. It is large, so it starts out unset.
struct SliceDraft {
    SliceKind kind;
    uint16_t usual;
    RowBits listed;
    size_t value_count;
    std::array<RowShape, chunk_size> rows;   // only the listed ones are set
    std::array<uint16_t, chunk_area> values; // of the listed rows, in order

    // Makes it a slice with no rows listed yet.
    void start(SliceKind slice_kind, uint16_t usual_value) {
        kind = slice_kind;
        usual = usual_value;
        listed = 0;
        value_count = 0;
    }

    // Rows are added in order. Gives the place for the row's values.
    uint16_t* add_row(int n, RowShape shape) {
        uint16_t* row_values = &values[value_count];
        listed |= 1U << n;
        rows[n] = shape;
        value_count += shape.value_count;
        return row_values;
    }

    // Calls `visit(uint16_t& value)`, for the usual one too.
    template <typename Visit>
    void for_each_value(Visit visit) {
        visit(usual);
        for (uint16_t& value : std::span(values).first(value_count)) {
            visit(value);
        }
    }
};

// Chooses the axis, and each row's kind, for the fewest bytes. The cells go by LocalPos::column_index(), and the values
// are states.
void draft_from_cells(std::span<const StateId, chunk_area> cells, SliceDraft& draft);

// The values are places in the palette of the slice's chunk.
void draft_from_slice(const Slice& slice, SliceDraft& draft);

} // namespace farvox
