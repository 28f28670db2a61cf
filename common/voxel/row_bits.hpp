// Sets of cells as bit masks, a word for each row.
#pragma once

#include "common/voxel/coords.hpp"

#include <bit>

namespace farvox {

// Bit n stands for cell n of a row.
using RowBits = uint32_t;

constexpr RowBits whole_row = ~RowBits{0};

// A bit for each cell of a slice: row z, bit x.
using SliceBits = std::array<RowBits, chunk_size>;

constexpr bool has_bit(uint64_t bits, int n) {
    return ((bits >> n) & 1U) != 0;
}

// The whole row if bit n is set, and otherwise none of it.
constexpr RowBits row_of(uint64_t bits, int n) {
    return has_bit(bits, n) ? whole_row : 0;
}

// Calls `visit(n)` for each set bit n, from the lowest up.
template <typename Bits, typename Visit>
void for_each_bit(Bits bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(std::countr_zero(bits));
    }
}

// The same as a range. Unlike a lambda, a loop's body has its function's instruction set:
// `for (const int n : SetBits(bits))`.
class SetBits {
public:
    explicit constexpr SetBits(uint64_t bits) : bits_(bits) {}

    constexpr SetBits begin() const { return *this; }
    static constexpr SetBits end() { return SetBits(0); }

    constexpr int operator*() const { return std::countr_zero(bits_); }
    constexpr void operator++() { bits_ &= bits_ - 1; }
    constexpr bool operator==(const SetBits&) const = default;

private:
    uint64_t bits_;
};

} // namespace farvox
