// A shaded top-down picture of the columns that the client holds, each place from the finest level that suits.
#pragma once

#include "client/play/column_map.hpp"
#include "client/render/image.hpp"
#include "common/voxel/block_registry.hpp"

#include <glm/vec2.hpp>

namespace farvox::client::ui {

// North is up and east is right.
struct MapView {
    glm::dvec2 centre{0}; // X and Z
    double blocks_per_pixel = 1;
    glm::ivec2 size{0};

    glm::dvec2 pixel_of(glm::dvec2 place) const { return (place - centre) / blocks_per_pixel + glm::dvec2(size) / 2.0; }
    glm::dvec2 place_of(glm::dvec2 pixel) const { return centre + (pixel - glm::dvec2(size) / 2.0) * blocks_per_pixel; }

    bool operator==(const MapView&) const = default;
};

class MapPainter {
public:
    static constexpr Rgba unknown{14, 18, 28};

    MapPainter(RegistryPtr blocks, std::vector<Biome> biomes);

    Image paint(const ColumnMap& columns, const MapView& view);

private:
    struct Tile {
        ColumnPtr source;
        std::array<Rgba, chunk_area> cells;
    };

    void paint_tile(Tile& tile) const;
    Rgba cell_colour(const Column& column, LocalPos cell) const;

    RegistryPtr blocks_;
    std::vector<Biome> biomes_;
    std::unordered_map<ColumnKey, Tile, KeyHash> tiles_; // those of the last picture
};

} // namespace farvox::client::ui
