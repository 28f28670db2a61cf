// Views of the slices and rows in a chunk's slab. Readers get one bit mask for each run, whatever the row's kind.
#pragma once

#include "common/voxel/coords.hpp"

#include <bit>
#include <cstring>

namespace farvox {

// A place in a chunk's palette.
using PaletteIndex = uint16_t;

// Bit n stands for cell n of a row.
using RowBits = uint32_t;

constexpr RowBits whole_row = ~RowBits{0};

enum class RowKind : uint8_t {
    uniform, // one value
    sparse,  // a mask of the exceptions; the default, then the exceptions in order
    runs,    // a mask of the cells that start a run; a value for each run
    dense,   // 32 values
};

enum class SliceKind : uint8_t {
    uniform,
    along_x, // row n is z = n, and its bits are x
    along_z, // row n is x = n, and its bits are z
};

// The slab starts with 32 slice heads of 32 bits. A slice that is not uniform has a body: 32 row heads of 16 bits, then
// the masks and values of its rows. A head is a kind in its low bits, and above them the value of a uniform slice or
// row, or else the offset of its body. Values take one byte each, or two where the palette passes 256 states.
namespace slab {

using SliceHead = uint32_t;
using RowHead = uint16_t;

constexpr unsigned kind_bits = 2;
constexpr unsigned kind_mask = (1U << kind_bits) - 1;
constexpr size_t narrow_palette_size = 256;

// Zeros at the end, so that one vector can be loaded from any row's values.
constexpr size_t padding_bytes = 16;

template <typename T>
T load(const uint8_t* array, size_t index) {
    T value;
    std::memcpy(&value, array + index * sizeof(T), sizeof(T));
    return value;
}

} // namespace slab

class Row {
public:
    explicit Row(PaletteIndex fill) : fill_(fill) {}

    Row(RowKind kind, const uint8_t* body, bool wide) : values_(body), bits_(whole_row), kind_(kind), wide_(wide) {
        if (kind != RowKind::dense) {
            bits_ = slab::load<RowBits>(body, 0);
            values_ += sizeof(RowBits);
        }
    }

    RowKind kind() const { return kind_; }

    // The exceptions of a sparse row, and otherwise the cells that start a run.
    RowBits bits() const { return bits_; }

    int value_count() const { return std::popcount(bits_) + (kind_ == RowKind::sparse ? 1 : 0); }
    PaletteIndex value(int n) const { return kind_ == RowKind::uniform ? fill_ : stored(n); }

    PaletteIndex at(int cell) const {
        const int rank = std::popcount(bits_ << (chunk_size - 1 - cell));
        if (kind_ == RowKind::sparse) {
            return stored(((bits_ >> cell) & 1U) != 0 ? rank : 0);
        }
        return value(rank - 1);
    }

    // Calls `visit(RowBits cells, PaletteIndex value)` until every cell has been in exactly one mask.
    template <typename Visit>
    void for_each_run(Visit&& visit) const {
        if (kind_ == RowKind::uniform) {
            visit(whole_row, fill_);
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
    RowKind kind_ = RowKind::uniform;
    bool wide_ = false;
};

// One horizontal layer of a chunk.
class Slice {
public:
    Slice(slab::SliceHead head, const uint8_t* slab, bool wide) : slab_(slab), head_(head), wide_(wide) {}

    SliceKind kind() const { return static_cast<SliceKind>(head_ & slab::kind_mask); }

    // Of a uniform slice.
    PaletteIndex fill() const { return static_cast<PaletteIndex>(head_ >> slab::kind_bits); }

    // Whether its values take two bytes.
    bool is_wide() const { return wide_; }

    // These two are of a slice that is not uniform. The bytes are for this module's own vector code.
    const uint8_t* body() const { return slab_ + (head_ >> slab::kind_bits); }

    Row row(int n) const {
        const auto head = slab::load<slab::RowHead>(body(), n);
        const auto kind = static_cast<RowKind>(head & slab::kind_mask);
        const auto rest = static_cast<uint16_t>(head >> slab::kind_bits);
        return kind == RowKind::uniform ? Row(rest) : Row(kind, body() + rest, wide_);
    }

    PaletteIndex at(int x, int z) const {
        if (kind() == SliceKind::uniform) {
            return fill();
        }
        return kind() == SliceKind::along_x ? row(z).at(x) : row(x).at(z);
    }

private:
    const uint8_t* slab_;
    slab::SliceHead head_;
    bool wide_;
};

// Swaps the rows and bits of a 32 by 32 matrix, which turns masks along Z into masks along X and back.
inline void transpose_bits(std::array<RowBits, chunk_size>& rows) {
    RowBits low = 0x0000ffffU;
    for (unsigned half = chunk_size / 2; half != 0; half /= 2, low ^= low << half) {
        for (unsigned block = 0; block < chunk_size; block += 2 * half) {
            for (unsigned n = block; n < block + half; ++n) {
                const RowBits swapped = ((rows[n] >> half) ^ rows[n + half]) & low;
                rows[n] ^= swapped << half;
                rows[n + half] ^= swapped;
            }
        }
    }
}

} // namespace farvox
