// What decides the light of one chunk, as sets of cells of the region around it: sky, sea, lamps, open cells and
// the barriers between them.
#pragma once

#include "client/mesh/light_barriers.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "client/mesh/slice_reader.hpp"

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

    // Finds the lamps and barriers that bear on the light of `wanted`, and prepares for read(). Cells that are too far
    // from there for light to arrive may be misread. `around` must outlive the use of what is loaded.
    void load_cells(const Neighbourhood& around, const MeshTables& tables, SliceRange wanted);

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
    // A slice of one of the chunks, with its fixtures: the cells that are lamps or have a cover.
    struct ChunkSlice;

    // A cell that closes some of its sides to light.
    struct CoveredCell {
        Offset cell;
        LightCover cover;
    };

    void find_fixtures(const Chunk& chunk, Offset place, const MeshTables& tables);
    void add_fixtures(const ChunkSlice& part, const MeshTables& tables);
    void add_like_lamps(const ChunkSlice& part, PackedLight light);
    void find_barriers(const MeshTables& tables);
    LightCover cover_at(Offset cell, const MeshTables& tables) const;
    void read_slice_of_region(int y, std::array<SliceReader, 9>& readers);

    const Neighbourhood* around_ = nullptr;
    SliceRange wanted_;
    std::array<std::array<PaletteFlags, 9>, 3> flags_;
    std::vector<Lamps> lamps_;
    std::vector<CoveredCell> covered_;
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
    std::array<RegionSlice, region_size> covered_set_{}; // empty outside find_barriers()
};

} // namespace farvox::client
