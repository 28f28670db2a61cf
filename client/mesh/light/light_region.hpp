// The region in which one chunk's light is worked out: the chunk and half of each neighbour, so that a row is one word.
#pragma once

#include "client/mesh/light_field.hpp"

#include <algorithm>

namespace farvox::client {

// The region's coordinates are the chunk's plus the margin.
constexpr int region_size = 2 * chunk_size;
constexpr int region_margin = chunk_size / 2;
constexpr int region_area = region_size * region_size;

// The most steps that light takes.
constexpr int longest_path = max_light - 1;

// Bit y: slice y of the region.
using RegionSlices = uint64_t;

// A set of the region's cells. Row `y * region_size + z` has bit x.
struct RegionSet {
    uint64_t* slice(int y) { return &rows[static_cast<size_t>(y) * region_size]; }
    const uint64_t* slice(int y) const { return &rows[static_cast<size_t>(y) * region_size]; }

    // The spare rows keep the same row of two sets from falling into the same part of the cache.
    alignas(64) std::array<uint64_t, region_area + 40> rows{};
};

// A bit for each coordinate along X or Z that is no further from the padded chunk than `distance`.
constexpr uint64_t within(int distance) {
    const int left_out = region_margin - 1 - distance;
    return distance < 0 ? 0 : ~uint64_t{0} << left_out & ~uint64_t{0} >> left_out;
}

// The same for the cells of a slice, by distance and z. Steps along X and Z add up.
alignas(64) constexpr auto cells_within = [] {
    std::array<std::array<uint64_t, region_size>, longest_path + 1> sets{};
    for (int distance = 0; distance <= longest_path; ++distance) {
        for (int z = 0; z < region_size; ++z) {
            sets[distance][z] = within(distance - std::max({region_margin - 1 - z, 0, z - region_margin - chunk_size}));
        }
    }
    return sets;
}();

// The region's slices within `distance` of some of the padded chunk's.
constexpr RegionSlices slices_near(SliceRange slices, int distance) {
    return (~uint64_t{0} << (slices.first + region_margin - distance)) &
           (~uint64_t{0} >> (region_size - 1 - slices.last - region_margin - distance));
}

// From some of the padded chunk's slices to slice y of the region.
constexpr int distance_from(SliceRange slices, int y) {
    return std::max(std::max(slices.first + region_margin - y, 0), y - region_margin - slices.last);
}

constexpr RegionSlices widened(RegionSlices slices) {
    return slices | slices << 1U | slices >> 1U;
}

// The cells of a neighbour at `place` (-1, 0 or 1) that lie in the region, along one axis.
struct Overlap {
    int first;
    int end;
    int to_region;

    explicit constexpr Overlap(int place)
        : first(place < 0 ? region_margin : 0), end(place > 0 ? region_margin : chunk_size),
          to_region(region_margin + place * chunk_size) {}

    constexpr uint64_t into_region(RowBits bits) const {
        return to_region < 0 ? bits >> -to_region : uint64_t{bits} << to_region;
    }
    constexpr RowBits from_region(uint64_t bits) const {
        return static_cast<RowBits>(to_region < 0 ? bits << -to_region : bits >> to_region);
    }
};

// Cells of one row that give off the same light.
struct Lamps {
    uint64_t cells = 0;
    uint16_t row = 0;
    PackedLight light = 0;
};

} // namespace farvox::client
