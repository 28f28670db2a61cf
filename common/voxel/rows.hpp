// Views of the slices and rows in a chunk's slab. Readers get one bit mask for each run, whatever the row's kind.
#pragma once

#include "common/voxel/chunk.hpp"
#include "common/voxel/row_bits.hpp"

#include <cstring>

namespace farvox {

// A place in a chunk's palette.
using PaletteIndex = uint16_t;

enum class RowKind : uint8_t {
    uniform, // one value
    sparse,  // a mask of the exceptions; the default, then the exceptions in order
    runs,    // a mask of the cells that start a run; a value for each run
    dense,   // 32 values
    span,    // one stretch of one value, in a row of the slice's usual value
};

enum class SliceKind : uint8_t {
    uniform,
    along_x, // row n is z = n, and its bits are x
    along_z, // row n is x = n, and its bits are z
};

// A slab is the palette, a SliceTable, and a body for each slice that is not uniform. Most rows of such a slice hold
// nothing but its usual value, and take no room; the others are listed. A body is a SliceHeader, a RowHead for each
// listed row, and then the masks and values of those rows. A row or slice that equals the one before shares its body.
// Values take one byte each, or two where the palette passes 256 states.
namespace slab {

struct SliceTable {
    RowBits mixed;   // bit y: slice y is not uniform
    RowBits along_z; // bit y: its rows run along Z

    // The value of a uniform slice, or else half the offset of its body from this table.
    std::array<uint16_t, chunk_size> heads;
};

struct SliceHeader {
    RowBits listed;
    PaletteIndex usual;
    uint16_t body_bytes; // always even
};

// The low bits are 0 for a uniform row or a span, which has no body: above them are its first cell, its last and its
// value. Otherwise they are the RowKind, and above them is the offset of the row's body from its slice's.
using RowHead = uint16_t;

constexpr unsigned kind_bits = 2;
constexpr unsigned kind_mask = (1U << kind_bits) - 1;
constexpr unsigned span_value_shift = kind_bits + 2 * chunk_shift;
constexpr PaletteIndex max_span_value = 0xffffU >> span_value_shift;

constexpr RowHead span_head(RowBits cells, PaletteIndex value) {
    const int ends = std::countr_zero(cells) | (chunk_size - 1 - std::countl_zero(cells)) << chunk_shift;
    return static_cast<RowHead>(ends << kind_bits | value << span_value_shift);
}

constexpr RowBits span_cells(unsigned head) {
    return (2U << (head >> (kind_bits + chunk_shift)) % chunk_size) - (1U << (head >> kind_bits) % chunk_size);
}

constexpr PaletteIndex span_value(unsigned head) {
    return static_cast<PaletteIndex>(head >> span_value_shift);
}

constexpr size_t narrow_palette_size = 256;

// Zeros at the end, so that 32 bytes can be loaded from any row's values.
constexpr size_t padding_bytes = chunk_size;

// Nothing in a slab is aligned beyond two bytes.
template <typename T>
T load(const uint8_t* array, size_t index = 0) {
    T value;
    std::memcpy(&value, array + index * sizeof(T), sizeof(T));
    return value;
}

// What a row takes besides its head.
constexpr size_t row_body_bytes(RowKind kind, int value_count, bool wide) {
    if (kind == RowKind::uniform || kind == RowKind::span) {
        return 0;
    }
    return (kind == RowKind::dense ? 0 : sizeof(RowBits)) + static_cast<size_t>(value_count) * (wide ? 2 : 1);
}

} // namespace slab

class Row {
public:
    explicit Row(PaletteIndex fill) : fill_(fill) {}

    Row(RowBits span, PaletteIndex value, PaletteIndex usual)
        : bits_(span == whole_row ? 1 : span), fill_(value), usual_(usual),
          kind_(span == whole_row ? RowKind::uniform : RowKind::span) {}

    Row(RowKind kind, const uint8_t* body, bool wide) : values_(body), bits_(whole_row), kind_(kind), wide_(wide) {
        if (kind != RowKind::dense) {
            bits_ = slab::load<RowBits>(body);
            values_ += sizeof(RowBits);
        }
    }

    RowKind kind() const { return kind_; }

    // The exceptions of a sparse row, the cells of a span, and otherwise the cells that start a run.
    RowBits bits() const { return bits_; }

    // A span has just its own.
    int value_count() const {
        return kind_ == RowKind::span ? 1 : std::popcount(bits_) + (kind_ == RowKind::sparse ? 1 : 0);
    }
    PaletteIndex value(int n) const { return values_ == nullptr ? fill_ : stored(n); }

    PaletteIndex at(int cell) const {
        if (values_ == nullptr) {
            return kind_ == RowKind::uniform || has_bit(bits_, cell) ? fill_ : usual_;
        }
        const int rank = std::popcount(bits_ << (chunk_size - 1 - cell));
        if (kind_ == RowKind::sparse) {
            return stored(has_bit(bits_, cell) ? rank : 0);
        }
        return stored(rank - 1);
    }

    // Calls `visit(RowBits cells, PaletteIndex value)` until every cell has been in exactly one mask.
    template <typename Visit>
    void for_each_run(Visit&& visit) const {
        if (kind_ == RowKind::uniform) {
            visit(whole_row, fill_);
        } else if (kind_ == RowKind::span) {
            visit(~bits_, usual_);
            visit(bits_, fill_);
        } else if (kind_ == RowKind::sparse) {
            visit(~bits_, stored(0));
            int n = 1;
            for (RowBits rest = bits_; rest != 0; rest &= rest - 1) {
                visit(rest & -rest, stored(n++));
            }
        } else {
            int n = 0;
            for (RowBits rest = bits_; rest != 0;) {
                const RowBits start = rest & -rest;
                rest ^= start;
                visit((rest & -rest) - start, stored(n++)); // after the last start this wraps to the row's end
            }
        }
    }

private:
    PaletteIndex stored(int n) const { return wide_ ? slab::load<uint16_t>(values_, n) : values_[n]; }

    const uint8_t* values_ = nullptr;
    RowBits bits_ = 1;
    PaletteIndex fill_ = 0;
    PaletteIndex usual_ = 0; // beside a span
    RowKind kind_ = RowKind::uniform;
    bool wide_ = false;
};

// One horizontal layer of a chunk.
class Slice {
public:
    explicit Slice(PaletteIndex fill) : header_{0, fill, 0} {}

    Slice(SliceKind kind, const uint8_t* body, bool wide)
        : body_(body), header_(slab::load<slab::SliceHeader>(body)), kind_(kind), wide_(wide) {}

    SliceKind kind() const { return kind_; }

    // Whether its rows' values take two bytes.
    bool is_wide() const { return wide_; }

    // Every row that is not listed holds only the usual value. A uniform slice lists none.
    RowBits listed() const { return header_.listed; }
    PaletteIndex usual() const { return header_.usual; }

    Row row(int n) const {
        return has_bit(listed(), n) ? listed_row(std::popcount(listed() & ((1U << n) - 1))) : Row(usual());
    }

    // Calls `visit(int n, Row row)`.
    template <typename Visit>
    void for_each_listed(Visit&& visit) const {
        int place = 0;
        for_each_bit(listed(), [&](int n) { visit(n, listed_row(place++)); });
    }

    PaletteIndex at(int x, int z) const {
        const bool along_z = kind_ == SliceKind::along_z;
        return row(along_z ? x : z).at(along_z ? z : x);
    }

    // These two are for this module's own copying and vector code.
    ByteView body() const { return {body_, header_.body_bytes}; }
    slab::RowHead head(int place) const { return slab::load<slab::RowHead>(body_ + sizeof(header_), place); }

private:
    Row listed_row(int place) const {
        const unsigned own = head(place);
        if ((own & slab::kind_mask) == 0) {
            return {slab::span_cells(own), slab::span_value(own), usual()};
        }
        return {static_cast<RowKind>(own & slab::kind_mask), body_ + (own >> slab::kind_bits), wide_};
    }

    const uint8_t* body_ = nullptr;
    slab::SliceHeader header_;
    SliceKind kind_ = SliceKind::uniform;
    bool wide_ = false;
};

inline Slice Chunk::slice(int y) const {
    if (is_uniform()) {
        return Slice(0);
    }
    const auto* table = reinterpret_cast<const uint8_t*>(slab_.data() + palette_size_);
    const auto head = slab::load<uint16_t>(table + offsetof(slab::SliceTable, heads), y);
    if (!has_bit(slab::load<RowBits>(table + offsetof(slab::SliceTable, mixed)), y)) {
        return Slice(head);
    }
    const bool along_z = has_bit(slab::load<RowBits>(table + offsetof(slab::SliceTable, along_z)), y);
    return {along_z ? SliceKind::along_z : SliceKind::along_x, table + size_t{2} * head,
            palette_size_ > slab::narrow_palette_size};
}

} // namespace farvox
