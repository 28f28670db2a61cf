#include "common/voxel/chunk_draft.hpp"

#include "common/base/assert.hpp"

namespace farvox {
namespace {

constexpr size_t max_slab_bytes =
    chunk_size * (sizeof(slab::SliceHead) + chunk_size * (sizeof(slab::RowHead) + sizeof(RowBits))) +
    (chunk_volume + chunk_area) * sizeof(PaletteIndex) + slab::padding_bytes;

constexpr PaletteIndex max_value_in_row_head = 0xffffU >> slab::kind_bits;

template <typename T>
void store(uint8_t* array, size_t index, size_t value) {
    const auto narrowed = static_cast<T>(value);
    std::memcpy(array + index * sizeof(T), &narrowed, sizeof(T));
}

size_t make_head(auto kind, size_t rest) {
    return (rest << slab::kind_bits) | static_cast<size_t>(kind);
}

// Writes the body of one slice and gives its size. Moves `values` past the ones it used.
template <typename Value>
size_t write_slice(const RowShape* rows, const PaletteIndex*& values, uint8_t* body) {
    size_t end = chunk_size * sizeof(slab::RowHead);
    for (size_t n = 0; n < chunk_size; ++n) {
        const RowShape& row = rows[n];
        if (row.kind == RowKind::uniform && *values <= max_value_in_row_head) {
            store<slab::RowHead>(body, n, make_head(RowKind::uniform, *values++));
            continue;
        }

        // A uniform row whose value does not fit its head is stored as a single run.
        store<slab::RowHead>(body, n, make_head(row.kind == RowKind::uniform ? RowKind::runs : row.kind, end));
        if (row.kind != RowKind::dense) {
            store<RowBits>(body + end, 0, row.bits);
            end += sizeof(RowBits);
        }
        for (size_t i = 0; i < row.value_count; ++i) {
            store<Value>(body + end, i, *values++);
        }
        end += row.value_count * sizeof(Value);
    }
    return end;
}

} // namespace

Chunk ChunkDraft::finish() const {
    FARVOX_ASSERT(slices.size() == chunk_size && !palette.empty());
    Chunk chunk(palette.front());
    if (palette.size() == 1) {
        return chunk;
    }
    chunk.palette_ = palette;

    std::array<uint8_t, max_slab_bytes> slab; // NOLINT(*-member-init): only the written part is kept
    size_t end = chunk_size * sizeof(slab::SliceHead);
    const RowShape* next_rows = rows.data();
    const PaletteIndex* next_values = values.data();
    for (size_t y = 0; y < chunk_size; ++y) {
        if (slices[y] == SliceKind::uniform) {
            store<slab::SliceHead>(slab.data(), y, make_head(SliceKind::uniform, *next_values++));
            continue;
        }
        store<slab::SliceHead>(slab.data(), y, make_head(slices[y], end));
        end += chunk.is_wide() ? write_slice<uint16_t>(next_rows, next_values, &slab[end])
                               : write_slice<uint8_t>(next_rows, next_values, &slab[end]);
        next_rows += chunk_size;
    }
    std::memset(&slab[end], 0, slab::padding_bytes);
    chunk.slab_.assign(slab.data(), slab.data() + end + slab::padding_bytes);
    return chunk;
}

} // namespace farvox
