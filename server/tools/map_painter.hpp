// Paints the world from above, shaded by its relief.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"

#include <functional>

namespace farvox::server {

// North is up.
struct MapView {
    int32_t centre_x = 0;
    int32_t centre_z = 0;
    double scale = 1; // blocks to a pixel
    int width = 0;
    int height = 0;
};

struct MapWorld {
    RegistryPtr registry;
    std::vector<Biome> biomes;
    std::function<Result<Column>(ColumnKey)> column; // called from several threads
};

// Rows from the top. Reads the finest level whose cells are at least a pixel wide, so that no cell is skipped.
Result<std::vector<Rgb>> paint_map(const MapView& view, const MapWorld& world);

} // namespace farvox::server
