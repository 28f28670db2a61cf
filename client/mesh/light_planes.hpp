// The light of a padded chunk as the flood finds it: a set of cells for each bit of each channel.
#pragma once

#include "client/mesh/light_field.hpp"

namespace farvox::client {

// Light is worked out in a region: the chunk and half of each neighbour, so that a row of it is one word.
constexpr int region_size = 2 * chunk_size;
constexpr int region_margin = chunk_size / 2;

// Row z + region_margin, bit x + region_margin.
using RegionSlice = std::array<uint64_t, region_size>;

class LightPlanes {
public:
    static constexpr int channel_count = 4;
    static constexpr int bits_per_channel = 4;

    // A plane keeps the region's rows from z = -4 to 35, which is whole vectors. Those past the padding mean nothing.
    static constexpr int first_z = -4;
    static constexpr int row_count = chunk_size - 2 * first_z;

    using Plane = std::array<uint64_t, row_count>;
    using Channel = std::array<Plane, bits_per_channel>;

    // Makes every cell dark.
    void clear() { lit_slices_ = {}; }

    // Gives `level` to cells of slice y that were dark in this channel.
    void add(int channel, int level, int y, const RegionSlice& cells) {
        Channel& planes = slices_[y + 1][channel];
        if (!is_lit(channel, y)) {
            planes = {};
            lit_slices_[channel] |= uint64_t{1} << (y + 1);
        }
        const uint64_t* __restrict rows = &cells[region_margin + first_z];
        for_each_bit(static_cast<unsigned>(level), [&](int bit) {
            uint64_t* __restrict plane = planes[bit].data();
            for (int row = 0; row < row_count; ++row) {
                plane[row] |= rows[row];
            }
        });
    }

    bool is_lit(int channel, int y) const { return y >= -1 && has_bit(lit_slices_[channel], y + 1); }
    const Channel& at(int channel, int y) const { return is_lit(channel, y) ? slices_[y + 1][channel] : dark; }

    // Leaves the other slices of `field` as they were.
    void unpack(SliceRange slices, LightField& field) const;

private:
    alignas(64) static constexpr Channel dark{};

    std::array<uint64_t, channel_count> lit_slices_{}; // bit y + 1; the planes of the others are not set
    alignas(64) std::array<std::array<Channel, channel_count>, padded_size> slices_{};
};

} // namespace farvox::client
