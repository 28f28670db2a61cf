// Makes the chunks of one column from its surface, which it works out once.
#pragma once

#include "common/voxel/column.hpp"
#include "server/terrain/features/scatter.hpp"
#include "server/terrain/land/surface.hpp"
#include "server/terrain/places/column_places.hpp"
#include "server/terrain/underground/cave_regions.hpp"

namespace farvox::server {

// A chunk is painted in layers, each over the one before: the surface's rock, soil and water, then at level 0 caves and
// ores, then places, then features and plants, which take only air. Every layer is a function of the block's place
// alone, so a chunk is the same whether it is made by itself or with its column.
//
// It holds some 90 KiB. Where it is not kept, it belongs on the stack, which stays in the cache.
class ColumnMaker {
public:
    ColumnMaker(const Terrain& terrain, ColumnKey key);

    Column column();
    ChunkPtr chunk(int32_t y);

    const Surface& surface() const { return surface_; }

private:
    void add_far_things();
    void fill_cells(int32_t chunk_y);
    void fill_slice(int y, StateId* slice);
    void add_underground(ChunkKey key);
    void add_plants(int32_t chunk_y);

    std::shared_ptr<const FarDetail> far_detail() const;

    // Notes the highest cell that blocks the sky wherever none is known yet. Returns how many it found.
    int find_sky_heights(int32_t chunk_y, ColumnRecord& record) const;

    const Terrain& terrain_;
    ColumnKey key_;
    Surface surface_;
    CaveRegions regions_{terrain_.data.underground, surface_, key_.level};
    alignas(64) Cells cells_;
    std::vector<PlacedFeature> features_; // at level 0
    std::vector<FarRun> far_runs_;        // above it: the features and the places
    ColumnPlaces places_{terrain_, key_, surroundings_of(key_)};

    // In cells: below the first is only rock, and from the others up is only air.
    int plain_rock_top_ = 0;
    int surface_top_ = 0;
    int features_top_ = 0;
};

} // namespace farvox::server
