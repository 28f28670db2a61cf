// The flood works on sets, 64 cells to a word. The cells with light n are the sources of n and the open neighbours of
// the cells with n + 1, less those that are lit already. Only slices next to the last such set are looked at.
#include "client/mesh/light_flood.hpp"

#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int sky_channel = 0;

alignas(64) constexpr RegionSlice no_cells{};

int level_in(PackedLight light, int channel) {
    return (light >> (LightPlanes::bits_per_channel * channel)) & max_light;
}

// The steps into a slice that barriers may stop.
enum class Hindered : uint8_t { none, vertical, all };

// Gives the union of the rows that were reached. `over` are the barriers of the slice above.
uint64_t spread_rows(const uint64_t* __restrict below, const uint64_t* __restrict here,
                     const uint64_t* __restrict above, uint64_t* __restrict dark, uint64_t* __restrict reached,
                     int first_row, Hindered steps, const LightBarriers::Slice& barriers,
                     const LightBarriers::Slice& over) {
    const auto& [along_x, along_y, along_z] = barriers;
    uint64_t any = 0;
    for (int z = first_row; z < region_size - first_row; ++z) {
        const uint64_t sideways = steps == Hindered::all
                                      ? (here[z] << 1U & ~along_x[z]) | (here[z] & ~along_x[z]) >> 1U |
                                            (here[z - 1] & ~along_z[z]) | (here[z + 1] & ~along_z[z + 1])
                                      : here[z] << 1U | here[z] >> 1U | here[z - 1] | here[z + 1];
        const uint64_t vertical =
            steps == Hindered::none ? below[z] | above[z] : (below[z] & ~along_y[z]) | (above[z] & ~over[1][z]);
        reached[z] = (sideways | vertical) & dark[z];
        any |= reached[z];
        dark[z] ^= reached[z];
    }
    return any;
}

} // namespace

RegionSlice& LightFlood::Front::include(int y) {
    if (!has_bit(slices, y)) {
        cells[y] = {};
        slices |= uint64_t{1} << y;
    }
    return cells[y];
}

// The slice must have been read.
RegionSlice& LightFlood::dark_cells(int y) {
    if (!has_bit(dark_slices_, y)) {
        const RegionSlice& lit = is_sky_ && has_bit(region_.slices_with_sky(), y) ? region_.sky(y) : no_cells;
        std::ranges::transform(region_.open(y), lit, dark_[y].begin(), [](uint64_t a, uint64_t b) { return a & ~b; });
        dark_slices_ |= uint64_t{1} << y;
    }
    return dark_[y];
}

// One step, into those of `slices` and into the rows from which light of this level can still reach the chunk.
void LightFlood::spread(const Front& from, RegionSlices slices, int level, Front& to) {
    slices &= from.slices | from.slices << 1U | from.slices >> 1U;
    region_.read(slices);
    to.slices = 0;
    const LightBarriers& barriers = region_.barriers();
    const RegionSlices hindered = barriers.slices() | barriers.slices() >> 1U;
    vectorised([&] {
        // Rounded down, so that the rows are whole vectors.
        const int first_row = (region_margin - level) / 2 * 2;
        const auto front = [&](int y) { return has_bit(from.slices, y) ? from.cells[y].data() : no_cells.data(); };
        for_each_bit(slices, [&](int y) {
            const auto spread_here = [&](Hindered steps) {
                return spread_rows(front(y - 1), front(y), front(y + 1), dark_cells(y).data(), to.cells[y].data(),
                                   first_row, steps, barriers.at(y), barriers.at(y + 1));
            };

            // A call for each, so that each gets a loop of its own.
            const uint64_t reached = !has_bit(hindered, y)                   ? spread_here(Hindered::none)
                                     : has_bit(barriers.covered_slices(), y) ? spread_here(Hindered::all)
                                                                             : spread_here(Hindered::vertical);
            to.slices |= uint64_t{reached != 0} << y;
        });
    });
}

void LightFlood::add_sea(Front& front) {
    const RegionSlices slices = region_.slices_with_sea() & slices_near(wanted_, shade_light - 1);
    region_.read(slices);
    vectorised([&] {
        for_each_bit(slices, [&](int y) {
            RegionSlice& dark = dark_cells(y);
            RegionSlice& cells = front.include(y);
            for (int z = 0; z < region_size; ++z) {
                cells[z] |= region_.sea(y)[z] & dark[z];
                dark[z] &= ~region_.sea(y)[z];
            }
        });
    });
}

void LightFlood::add_lamps(int level, Front& front) {
    const RegionSlices slices = slices_near(wanted_, level - 1);
    for (const LightRegion::Lamps& lamps : lamps_by_level_[level]) {
        if (has_bit(slices, lamps.y)) {
            region_.read(uint64_t{1} << lamps.y);
            uint64_t& dark = dark_cells(lamps.y)[lamps.z];
            front.include(lamps.y)[lamps.z] |= lamps.cells & (dark | ~region_.open(lamps.y)[lamps.z]);
            dark &= ~lamps.cells;
        }
    }
}

void LightFlood::flood(int channel) {
    for (std::vector<LightRegion::Lamps>& lamps : lamps_by_level_) {
        lamps.clear();
    }
    is_sky_ = channel == sky_channel;
    if (!is_sky_) {
        for (const LightRegion::Lamps& lamps : region_.lamps()) {
            lamps_by_level_[level_in(lamps.light, channel)].push_back(lamps);
        }
    }
    dark_slices_ = 0;
    const RegionSlices may_be_dark = is_sky_ ? region_.slices_with_shade() : ~uint64_t{0};

    Front* front = &fronts_[0];
    Front* last_front = &fronts_[1];
    front->slices = 0;
    for (int level = max_light; level > 0; --level) {
        if (front->slices != 0) {
            std::swap(front, last_front);
            spread(*last_front, may_be_dark & slices_near(wanted_, level - 1), level, *front);
        }

        if (is_sky_ && level == max_light) {
            front->slices = region_.slices_with_sky() & slices_near(wanted_, level - 1) &
                            (slices_near(wanted_, 0) | may_be_dark | may_be_dark << 1U);
            vectorised([&] { for_each_bit(front->slices, [&](int y) { front->cells[y] = region_.sky(y); }); });
        } else if (is_sky_ && level == shade_light) {
            add_sea(*front);
        } else {
            add_lamps(level, *front);
        }

        if (const RegionSlices found = front->slices & slices_near(wanted_, 0); found != 0) {
            vectorised([&] {
                for_each_bit(found, [&](int y) { planes_.add(channel, level, y - region_margin, front->cells[y]); });
            });
        }
    }
}

void LightFlood::light(const Neighbourhood& around, const MeshTables& tables, LightField& field, SliceRange wanted) {
    wanted_ = wanted;
    planes_.clear();
    region_.load_sky(around, light_reach, false);
    region_.load_cells(around, tables, wanted);

    for (int channel = 0; channel < LightPlanes::channel_count; ++channel) {
        flood(channel);
    }
    planes_.unpack(wanted, field);
}

void LightFlood::light_from_records(const Neighbourhood& around, LightField& field, SliceRange wanted) {
    planes_.clear();
    region_.load_sky(around, 1, true);
    vectorised([&] {
        for_each_bit(slices_near(wanted, 0), [&](int y) {
            const RegionSlice& sky = has_bit(region_.slices_with_sky(), y) ? region_.sky(y) : no_cells;
            RegionSlice shade; // NOLINT(*-member-init): filled next
            std::ranges::transform(sky, shade.begin(), std::bit_not());
            planes_.add(sky_channel, max_light, y - region_margin, sky);
            planes_.add(sky_channel, shade_light, y - region_margin, shade);
        });
    });
    planes_.unpack(wanted, field);
}

} // namespace farvox::client
