#include "common/voxel/slab_writer.hpp"

#include "common/base/assert.hpp"

#include <algorithm>
#include <optional>

namespace farvox {
namespace {

template <typename T>
uint8_t* store(uint8_t* place, const T& value) {
    std::memcpy(place, &value, sizeof(T));
    return place + sizeof(T);
}

slab::RowHead row_head(RowKind kind, size_t rest) {
    return static_cast<slab::RowHead>(rest << slab::kind_bits | static_cast<size_t>(kind));
}

// If the row is one stretch of a value that fits a head, amid the usual value. Most rows of terrain are.
std::optional<slab::RowHead> head_as_span(RowShape row, std::span<const uint16_t> values, PaletteIndex usual) {
    const auto head = [](RowBits cells, PaletteIndex value) {
        return value <= slab::max_span_value ? std::optional(slab::span_head(cells, value)) : std::nullopt;
    };
    if (row.kind == RowKind::uniform) {
        return head(whole_row, values[0]);
    }
    if (row.kind == RowKind::sparse) {
        return values.size() == 2 && values[0] == usual ? head(row.bits, values[1]) : std::nullopt;
    }

    const RowBits later_starts = row.bits & ~1U;
    const RowBits second_start = later_starts & -later_starts;
    if (values.size() == 2 && values[1] == usual) {
        return head(second_start - 1, values[0]);
    }
    if ((values.size() == 2 || (values.size() == 3 && values[2] == usual)) && values[0] == usual) {
        return head((later_starts ^ second_start) - second_start, values[1]);
    }
    return std::nullopt;
}

// Gives the size of the body.
template <typename Value>
size_t write_body(const SliceDraft& draft, uint8_t* body) {
    uint8_t* heads = body + sizeof(slab::SliceHeader);
    uint8_t* end = heads + std::popcount(draft.listed) * sizeof(slab::RowHead);
    const uint16_t* next_values = draft.values.data();

    RowShape last_row{};
    const uint16_t* last_values = next_values;
    slab::RowHead head = 0;
    for_each_bit(draft.listed, [&](int n) {
        const RowShape row = draft.rows[n];
        const std::span values(next_values, row.value_count);
        if (const std::optional<slab::RowHead> span = head_as_span(row, values, draft.usual)) {
            head = *span;
        } else if (row != last_row || !std::equal(values.begin(), values.end(), last_values)) {
            // A uniform row whose value does not fit its head is stored as a single run.
            head = row_head(row.kind == RowKind::uniform ? RowKind::runs : row.kind, static_cast<size_t>(end - body));
            end = row.kind == RowKind::dense ? end : store(end, row.bits);
            for (const uint16_t value : values) {
                end = store(end, static_cast<Value>(value));
            }
        }
        heads = store(heads, head);
        last_row = row;
        last_values = next_values;
        next_values += row.value_count;
    });

    *end = 0;
    const auto size = static_cast<uint16_t>((end - body + 1) / 2 * 2);
    store(body, slab::SliceHeader{draft.listed, draft.usual, size});
    return size;
}

} // namespace

// NOLINTNEXTLINE(*-member-init): only the written part of words_ is kept
SlabWriter::SlabWriter(std::span<const StateId> palette) : palette_(palette) {}

void SlabWriter::add(const SliceDraft& draft) {
    if (draft.kind == SliceKind::uniform) {
        table_.heads.at(y_++) = draft.usual;
    } else if (palette_.size() > slab::narrow_palette_size) {
        add_body(draft.kind, write_body<uint16_t>(draft, bytes_at(end_)));
    } else {
        add_body(draft.kind, write_body<uint8_t>(draft, bytes_at(end_)));
    }
}

void SlabWriter::add(const Slice& slice) {
    if (slice.kind() == SliceKind::uniform) {
        table_.heads.at(y_++) = slice.usual();
    } else {
        std::ranges::copy(slice.body(), bytes_at(end_));
        add_body(slice.kind(), slice.body().size());
    }
}

void SlabWriter::add_body(SliceKind kind, size_t body_bytes) {
    if (body_bytes != end_ - last_body_ || std::memcmp(bytes_at(last_body_), bytes_at(end_), body_bytes) != 0) {
        last_body_ = end_;
        end_ += body_bytes;
    }
    table_.heads.at(y_) = static_cast<uint16_t>(last_body_ / 2);
    table_.mixed |= 1U << y_;
    table_.along_z |= RowBits{kind == SliceKind::along_z} << y_;
    ++y_;
}

Chunk SlabWriter::finish() {
    FARVOX_ASSERT(y_ == chunk_size);
    if (palette_.size() == 1) {
        return Chunk(palette_[0]);
    }

    store(bytes_at(0), table_);
    std::memset(bytes_at(end_), 0, slab::padding_bytes);
    const std::span written = std::span(words_).first((end_ + slab::padding_bytes) / 2);

    Chunk chunk;
    chunk.palette_size_ = static_cast<uint16_t>(palette_.size());
    chunk.slab_.reserve(palette_.size() + written.size());
    chunk.slab_.assign(palette_.begin(), palette_.end());
    chunk.slab_.insert(chunk.slab_.end(), written.begin(), written.end());
    return chunk;
}

} // namespace farvox
