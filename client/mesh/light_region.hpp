// What decides the light of one chunk, as sets of cells of the region around it: sky, sea, lamps, open cells and
// the barriers between them.
#pragma once

#include "client/mesh/light_barriers.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "common/voxel/row_masks.hpp"

namespace farvox::client {

// Bit y: slice y of the region.
using RegionSlices = uint64_t;

// The region's slices within `distance` of some of the padded chunk's.
constexpr RegionSlices slices_near(SliceRange slices, int distance) {
    return (~uint64_t{0} << (slices.first + region_margin - distance)) &
           (~uint64_t{0} >> (region_size - 1 - slices.last - region_margin - distance));
}

// All coordinates here are the region's. Large, and meant to be reused.
class LightRegion {
public:
    // Cells of one row that give off the same light.
    struct Lamps {
        uint64_t cells = 0;
        uint8_t y = 0;
        uint8_t z = 0;
        PackedLight light = 0;
    };

    // Starts a region. Reads the column records as far as `margin` cells from the chunk. Missing columns are all sky or
    // have none.
    void load_sky(const Neighbourhood& around, int margin, bool missing_is_sky);

    // Finds the lamps and barriers of these slices, and prepares for read(). `around` must outlive their use.
    void load_cells(const Neighbourhood& around, const MeshTables& tables, RegionSlices slices);

    // Makes open() and sea() valid for these slices. Light seldom gets far, so most slices are never read.
    void read(RegionSlices slices);

    // The cells above their column's sky height.
    const RegionSlice& sky(int y) const { return sky_[std::min(y, highest_sky_start_)]; }
    RegionSlices slices_with_sky() const { return ~uint64_t{0} << lowest_sky_start_; }
    RegionSlices slices_with_shade() const { return ~(~uint64_t{0} << highest_sky_start_); }

    // The water of columns whose top is the sea's surface. Only valid in the slices that may have some.
    const RegionSlice& sea(int y) const { return sea_[y]; }
    RegionSlices slices_with_sea() const { return sea_slices_; }

    // The cells that light passes through.
    const RegionSlice& open(int y) const { return open_[y]; }

    std::span<const Lamps> lamps() const { return lamps_; }
    const LightBarriers& barriers() const { return barriers_; }

private:
    // A slice of one of the chunks, with its cells' flags.
    struct ChunkSlice;

    void find_lamps_and_barriers(const Chunk& chunk, Offset place, const MeshTables& tables, RegionSlices slices);
    void add_lamps(const ChunkSlice& part, const BlockRegistry& registry, PackedLight only_light);
    void add_barriers(const ChunkSlice& part, const MeshTables& tables);
    LightCover cover_at(Offset cell, const MeshTables& tables) const;
    void read_slice_of_region(int y);

    const Neighbourhood* around_ = nullptr;
    std::array<std::array<PaletteFlags, 9>, 3> flags_;
    std::vector<Lamps> lamps_;
    LightBarriers barriers_;

    // The slices in which the first and the last columns come under the sky.
    int lowest_sky_start_ = 0;
    int highest_sky_start_ = 0;

    RegionSlices sea_slices_ = 0;
    RegionSlices read_slices_ = 0;
    alignas(64) RegionSlice under_sea_{};
    std::array<RegionSlice, region_size> sky_{};
    std::array<RegionSlice, region_size> sea_{};
    std::array<RegionSlice, region_size> open_{};
};

} // namespace farvox::client
