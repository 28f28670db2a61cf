#include "client/mesh/light_planes.hpp"

#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

using CellBytes [[gnu::vector_size(chunk_size)]] = uint8_t;

// For each cell of a row, all ones if its bit is set.
CellBytes bytes_of_bits(RowBits bits) {
    constexpr CellBytes own_bit{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128,
                                1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const auto copies = reinterpret_cast<CellBytes>(RowGroup{} + bits);
    const CellBytes own_byte =
        __builtin_shufflevector(copies, copies, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, //
                                18, 18, 18, 18, 18, 18, 18, 18, 19, 19, 19, 19, 19, 19, 19, 19);
    return __builtin_convertvector((own_byte & own_bit) == own_bit, CellBytes);
}

// Writes a byte for each cell of a padded slice.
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
        CellBytes inner{};
        for (int bit = LightPlanes::bits_per_channel - 1; bit >= 0; --bit) {
            const auto* word = reinterpret_cast<const uint8_t*>(&planes[bit][row]);
            inner += inner - bytes_of_bits(slab::load<RowBits>(word + region_margin / 8));
        }
        levels[0] = static_cast<uint8_t>(ends[row] >> west);
        std::memcpy(levels + 1, &inner, sizeof(inner));
        levels[padded_size - 1] = static_cast<uint8_t>(ends[row] >> east);
    }
}

} // namespace

void LightPlanes::unpack(SliceRange slices, LightField& field) const {
    vectorised([&] {
        std::array<uint8_t, padded_area> levels; // NOLINT(*-member-init): written before it is read
        for (int y = slices.first; y <= slices.last; ++y) {
            PackedLight* __restrict cells = &field[padded_index(-1, y, -1)];
            std::fill_n(cells, padded_area, 0);
            for (int channel = 0; channel < channel_count; ++channel) {
                if (!is_lit(channel, y)) {
                    continue;
                }
                unpack_channel(at(channel, y), levels.data());
                const auto unit = static_cast<PackedLight>(1U << (channel * bits_per_channel));
                for (int cell = 0; cell < padded_area; ++cell) {
                    cells[cell] |= static_cast<PackedLight>(levels[cell] * unit);
                }
            }
        }
    });
}

} // namespace farvox::client
