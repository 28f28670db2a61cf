// Works out the light in and around one chunk.
#pragma once

#include "client/mesh/light_region.hpp"

namespace farvox::client {

// The result is a pure function of the cells and records within light_reach, so it cannot depend on the order in which
// they arrived or changed. Large, and meant to be reused.
class LightFlood {
public:
    // Flood fills level 0. Leaves the other slices of `field` as they were.
    void light(const Neighbourhood& around, const MeshTables& tables, LightField& field, SliceRange wanted = {});

    // The same for far levels, from the column records alone: full under open sky, and shade below it.
    void light_from_records(const Neighbourhood& around, LightField& field, SliceRange wanted = {});

    // What either found last, in the slices that were wanted.
    const LightPlanes& planes() const { return planes_; }
    const LightBarriers& barriers() const { return region_.barriers(); }

private:
    // The cells whose light is exactly one level.
    struct Front {
        RegionSlices slices = 0; // the others are empty, and not set
        alignas(64) std::array<RegionSlice, region_size> cells{};

        RegionSlice& include(int y);
    };

    RegionSlice& dark_cells(int y);
    void spread(const Front& from, RegionSlices slices, int level, Front& to);
    void add_sea(Front& front);
    void add_lamps(int level, Front& front);
    void flood(int channel);

    SliceRange wanted_;
    LightRegion region_;
    std::array<Front, 2> fronts_;

    // The open cells that the channel has not reached yet. A slice is set when it is first asked for.
    bool is_sky_ = false;
    RegionSlices dark_slices_ = 0;
    alignas(64) std::array<RegionSlice, region_size> dark_{};

    std::array<std::vector<LightRegion::Lamps>, max_light + 1> lamps_by_level_; // in the channel

    LightPlanes planes_;
};

} // namespace farvox::client
