#include "client/mesh/light_planes.hpp"

#include "client/mesh/vectorised.hpp"

namespace farvox::client {
namespace {

using CellBytes [[gnu::vector_size(chunk_size)]] = uint8_t;

// A byte for each cell of a row, which is 128 if its bit is set. A comparison of vectors this wide would be made byte
// by byte without AVX2, so a carry finds those.
RowGroup bytes_of_bits(RowBits bits) {
    constexpr CellBytes own_bit{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128,
                                1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const auto copies = reinterpret_cast<CellBytes>(RowGroup{} + bits);
    const CellBytes own_byte =
        __builtin_shufflevector(copies, copies, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, //
                                18, 18, 18, 18, 18, 18, 18, 18, 19, 19, 19, 19, 19, 19, 19, 19);
    return reinterpret_cast<RowGroup>(((own_byte & own_bit) + uint8_t{127}) & uint8_t{128});
}

// A byte for each cell of a padded slice.
using SliceBytes = std::array<uint8_t, padded_area>;

// Gives each cell its level in a channel.
void unpack_channel(const LightPlanes::Channel& planes, uint8_t* __restrict levels) {
    constexpr int west = region_margin - 1;
    constexpr int east = region_margin + chunk_size;
    constexpr int first_row = -1 - LightPlanes::first_z;

    LightPlanes::Plane ends{};
    for (int bit = 0; bit < LightPlanes::bits_per_channel; ++bit) {
        for (size_t row = 0; row < ends.size(); ++row) {
            ends[row] |= (planes[bit][row] & (uint64_t{1} << west | uint64_t{1} << east)) << bit;
        }
    }

    for (int row = first_row; row < first_row + padded_size; ++row, levels += padded_size) {
        RowGroup inner{};
        for (int bit = 0; bit < LightPlanes::bits_per_channel; ++bit) {
            const auto* word = reinterpret_cast<const uint8_t*>(&planes[bit][row]);
            inner |= bytes_of_bits(slab::load<RowBits>(word + region_margin / 8)) >> (7 - bit);
        }
        levels[0] = static_cast<uint8_t>(ends[row] >> west);
        std::memcpy(levels + 1, &inner, sizeof(inner));
        levels[padded_size - 1] = static_cast<uint8_t>(ends[row] >> east);
    }
}

void pack_cells(const SliceBytes& sky, const SliceBytes& red, const SliceBytes& green, const SliceBytes& blue,
                PackedLight* __restrict cells) {
    static_assert(std::endian::native == std::endian::little);
    auto* bytes = reinterpret_cast<uint8_t*>(cells);
    for (size_t cell = 0; cell < padded_area; ++cell) {
        bytes[2 * cell] = static_cast<uint8_t>(sky[cell] | red[cell] << LightPlanes::bits_per_channel);
        bytes[2 * cell + 1] = static_cast<uint8_t>(green[cell] | blue[cell] << LightPlanes::bits_per_channel);
    }
}

} // namespace

void LightPlanes::unpack(SliceRange slices, LightField& field) const {
    vectorised([&] {
        alignas(64) static constexpr SliceBytes dark_levels{};
        alignas(64) std::array<SliceBytes, channel_count> unpacked; // NOLINT(*-member-init): written before it is read
        for (int y = slices.first; y <= slices.last; ++y) {
            const auto levels_of = [&](int channel) -> const SliceBytes& {
                if (!is_lit(channel, y)) {
                    return dark_levels;
                }
                unpack_channel(at(channel, y), unpacked[channel].data());
                return unpacked[channel];
            };
            pack_cells(levels_of(0), levels_of(1), levels_of(2), levels_of(3), &field[padded_index(-1, y, -1)]);
        }
    });
}

} // namespace farvox::client
