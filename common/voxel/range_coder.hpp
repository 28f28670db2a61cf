// A binary arithmetic coder whose models learn as they go. It is for data that is too short for a table of its own, and
// that is well predicted by what lies beside it.
//
// Both directions have one interface, so a format is written once: code() takes the value, which the decoder ignores,
// and gives the value.
#pragma once

#include "common/base/byte_io.hpp"

#include <algorithm>
#include <array>

namespace farvox {

// The share of ones among the bits that it has seen, and later among the last hundred or so.
class BitModel {
public:
    // Where a range splits between a one, at and below this, and a zero.
    uint32_t split(uint32_t low, uint32_t high) const {
        return low + static_cast<uint32_t>(uint64_t{high - low} * chance_ >> 16U);
    }

    void learn(bool bit) {
        constexpr int margin = 64;
        const int target = bit ? UINT16_MAX - margin : margin;
        chance_ = static_cast<uint16_t>(chance_ + (target - chance_) * rates[seen_] / rate_unit);
        seen_ = static_cast<uint8_t>(std::min<size_t>(seen_ + 1U, rates.size() - 1));
    }

private:
    static constexpr int rate_unit = 4096;
    static constexpr std::array<int, 96> rates = [] {
        std::array<int, 96> made{};
        for (size_t seen = 0; seen < made.size(); ++seen) {
            made[seen] = 2 * rate_unit / static_cast<int>(2 * seen + 3);
        }
        return made;
    }();

    uint16_t chance_ = 1U << 15U;
    uint8_t seen_ = 0;
};

class RangeEncoder {
public:
    bool code(BitModel& model, bool bit) {
        const uint32_t split = model.split(low_, high_);
        (bit ? high_ : low_) = bit ? split : split + 1;
        model.learn(bit);
        for (; (low_ ^ high_) >> 24U == 0; low_ <<= 8U, high_ = high_ << 8U | UINT8_MAX) {
            out_.push_back(static_cast<uint8_t>(low_ >> 24U));
        }
        return bit;
    }

    Bytes finish() && {
        for (int left = 0; left < 4; ++left, low_ <<= 8U) {
            out_.push_back(static_cast<uint8_t>(low_ >> 24U));
        }
        return std::move(out_);
    }

private:
    uint32_t low_ = 0;
    uint32_t high_ = UINT32_MAX;
    Bytes out_;
};

// Safe on any input.
class RangeDecoder {
public:
    explicit RangeDecoder(ByteView bytes) : in_(bytes) {
        for (int left = 0; left < 4; ++left) {
            value_ = value_ << 8U | in_.read<uint8_t>();
        }
    }

    bool code(BitModel& model, bool /*bit*/) {
        const uint32_t split = model.split(low_, high_);
        const bool bit = value_ <= split;
        (bit ? high_ : low_) = bit ? split : split + 1;
        model.learn(bit);
        for (; (low_ ^ high_) >> 24U == 0; low_ <<= 8U, high_ = high_ << 8U | UINT8_MAX) {
            value_ = value_ << 8U | in_.read<uint8_t>();
        }
        return bit;
    }

    // Whether it has read just what an encoder would have written.
    bool is_spent() const { return !in_.overran() && in_.rest().empty(); }

private:
    ByteReader in_;
    uint32_t low_ = 0;
    uint32_t high_ = UINT32_MAX;
    uint32_t value_ = 0;
};

// A number below 2^Bits, with a model for each of its prefixes.
template <unsigned Bits>
class SymbolModel {
public:
    template <typename Coder>
    int code(Coder& coder, int value) {
        unsigned node = 1;
        for (unsigned bit = Bits; bit-- > 0;) {
            node = node << 1U | unsigned{coder.code(nodes_[node], (static_cast<unsigned>(value) >> bit & 1U) != 0)};
        }
        return static_cast<int>(node - (1U << Bits));
    }

private:
    std::array<BitModel, size_t{1} << Bits> nodes_{};
};

// A number of less than 2^16 in size, which is mostly small: whether it is 0, its sign, its length, and then its bits.
class NumberModel {
public:
    template <typename Coder>
    int code(Coder& coder, int value) {
        if (coder.code(is_zero_, value == 0)) {
            return 0;
        }
        const bool is_negative = coder.code(is_negative_, value < 0);
        const auto size = static_cast<unsigned>(value < 0 ? -value : value);
        unsigned length = 0;
        while (length + 1 < is_longer_.size() && coder.code(is_longer_[length], size >> (length + 1) != 0)) {
            ++length;
        }
        unsigned made = 1;
        for (unsigned bit = length; bit-- > 0;) {
            made = made << 1U | unsigned{coder.code(bits_[bit], (size >> bit & 1U) != 0)};
        }
        return is_negative ? -static_cast<int>(made) : static_cast<int>(made);
    }

private:
    BitModel is_zero_;
    BitModel is_negative_;
    std::array<BitModel, 16> is_longer_{};
    std::array<BitModel, 16> bits_{};
};

} // namespace farvox
