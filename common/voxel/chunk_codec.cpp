#include "common/voxel/chunk_codec.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/voxel/chunk_draft.hpp"

#include <algorithm>

// Shapes, gaps and values are kept apart, because each compresses well only among its own kind.

namespace farvox {
namespace {

constexpr uint8_t chunk_format = 1;

// A shape byte is the row's kind above the number of its gaps.
constexpr unsigned gap_count_bits = 5;
constexpr unsigned gap_count_mask = (1U << gap_count_bits) - 1;

struct Sections {
    Bytes shapes;
    Bytes gaps;
    Bytes values;
    bool wide = false;

    void add_value(PaletteIndex value) {
        if (wide) {
            append(values, value);
        } else {
            values.push_back(static_cast<uint8_t>(value));
        }
    }
};

// The cells that a row lists: its exceptions, or the starts of all runs but the first.
RowBits listed_cells(const Row& row) {
    if (row.kind() == RowKind::dense) {
        return 0;
    }
    return row.kind() == RowKind::sparse ? row.bits() : row.bits() & ~RowBits{1};
}

void encode_row(const Row& row, Sections& out) {
    RowBits listed = listed_cells(row);
    const unsigned kind = static_cast<unsigned>(row.kind()) << gap_count_bits;
    out.shapes.push_back(static_cast<uint8_t>(kind | std::popcount(listed)));

    for (int previous = 0; listed != 0; listed &= listed - 1) {
        const int cell = std::countr_zero(listed);
        out.gaps.push_back(static_cast<uint8_t>(cell - previous));
        previous = cell;
    }
    for (int n = 0, count = row.value_count(); n < count; ++n) {
        out.add_value(row.value(n));
    }
}

Result<> read_palette(ByteReader& in, size_t state_count, ChunkDraft& draft) {
    const size_t size = in.read<uint16_t>();
    if (size == 0 || size > chunk_volume) {
        return fail("its palette has {} states", size);
    }
    draft.palette.resize(size);
    std::ranges::generate(draft.palette, [&] { return in.read<StateId>(); });

    std::vector<StateId> sorted = draft.palette;
    std::ranges::sort(sorted);
    if (sorted.back() >= state_count) {
        return fail("it holds state {}, and only {} are known", sorted.back(), state_count);
    }
    if (std::ranges::adjacent_find(sorted) != sorted.end()) {
        return fail("its palette names a state twice");
    }
    return {};
}

std::optional<RowShape> read_row(uint8_t shape, ByteReader& gaps) {
    const auto kind = static_cast<RowKind>(shape >> gap_count_bits);
    const unsigned gap_count = shape & gap_count_mask;
    if (kind != RowKind::sparse && kind != RowKind::runs) {
        if (kind > RowKind::dense || gap_count != 0) {
            return std::nullopt;
        }
        return kind == RowKind::dense ? RowShape{whole_row, kind, chunk_size} : RowShape{};
    }

    RowShape row{kind == RowKind::runs ? 1U : 0U, kind, static_cast<uint8_t>(gap_count + 1)};
    unsigned cell = 0;
    for (const uint8_t gap : gaps.take(gap_count)) {
        cell += gap;
        if (cell >= chunk_size || ((row.bits >> cell) & 1U) != 0) {
            return std::nullopt;
        }
        row.bits |= 1U << cell;
    }
    return row;
}

Result<> read_slices(ByteReader& in, ChunkDraft& draft) {
    size_t value_count = 0;
    size_t row_count = 0;
    for (int y = 0; y < chunk_size; ++y) {
        const auto kind = static_cast<SliceKind>(in.read<uint8_t>());
        if (kind > SliceKind::along_z) {
            return fail("slice {} is of an unknown kind", y);
        }
        draft.slices.push_back(kind);
        value_count += kind == SliceKind::uniform ? 1 : 0;
        row_count += kind == SliceKind::uniform ? 0 : chunk_size;
    }

    draft.rows.reserve(row_count);
    for (const uint8_t shape : in.take(row_count)) {
        const std::optional<RowShape> row = read_row(shape, in);
        if (!row) {
            return fail("row {} is malformed", draft.rows.size());
        }
        draft.rows.push_back(*row);
        value_count += row->value_count;
    }

    if (draft.palette.size() > slab::narrow_palette_size) {
        draft.values.resize(value_count);
        std::ranges::generate(draft.values, [&] { return in.read<PaletteIndex>(); });
    } else {
        const ByteView values = in.take(value_count);
        draft.values.assign(values.begin(), values.end());
    }
    if (std::ranges::any_of(draft.values, [&](PaletteIndex value) { return value >= draft.palette.size(); })) {
        return fail("a cell points outside its palette");
    }
    return {};
}

Result<Chunk> read_chunk(ByteView encoded, size_t state_count) {
    thread_local Bytes plain;
    FARVOX_TRY(decompress(encoded, max_encoded_chunk_bytes, plain));

    ByteReader in(plain);
    if (const auto found = in.read<uint8_t>(); found != chunk_format) {
        return fail("its format is {}, and this version reads {}", found, chunk_format);
    }
    ChunkDraft draft;
    FARVOX_TRY(read_palette(in, state_count, draft));
    if (draft.palette.size() > 1) {
        FARVOX_TRY(read_slices(in, draft));
    }
    if (in.overran() || !in.rest().empty()) {
        return fail("its length does not match its contents");
    }
    return draft.palette.size() > 1 ? draft.finish() : Chunk(draft.palette[0]);
}

} // namespace

Bytes encode_chunk(const Chunk& chunk) {
    thread_local Sections out;
    out.shapes = {chunk_format};
    out.gaps.clear();
    out.values.clear();
    out.wide = chunk.palette().size() > slab::narrow_palette_size;

    append(out.shapes, static_cast<uint16_t>(chunk.palette().size()));
    for (const StateId state : chunk.palette()) {
        append(out.shapes, state);
    }
    if (chunk.is_uniform()) {
        return compress({out.shapes});
    }

    for (int y = 0; y < chunk_size; ++y) {
        out.shapes.push_back(static_cast<uint8_t>(chunk.slice(y).kind()));
    }
    for (int y = 0; y < chunk_size; ++y) {
        const Slice slice = chunk.slice(y);
        if (slice.kind() == SliceKind::uniform) {
            out.add_value(slice.fill());
            continue;
        }
        for (int n = 0; n < chunk_size; ++n) {
            encode_row(slice.row(n), out);
        }
    }
    return compress({out.shapes, out.gaps, out.values});
}

Result<Chunk> decode_chunk(ByteView encoded, size_t state_count) {
    Result<Chunk> chunk = read_chunk(encoded, state_count);
    if (!chunk) {
        return fail("a chunk cannot be read: {}", chunk.error().message);
    }
    return chunk;
}

} // namespace farvox
