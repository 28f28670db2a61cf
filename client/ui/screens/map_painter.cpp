#include "client/ui/screens/map_painter.hpp"

#include "client/ui/kit/block_icon.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr float relief_strength = 0.24F;
constexpr float deep_water_blocks = 28;
constexpr float shallow_water_cover = 0.62F; // how much of the bed the thinnest water hides
constexpr float deep_water_brightness = 0.72F;

std::optional<StateId> cell_at(const Column& column, LocalPos cell, int y) {
    return column.at(y >> chunk_shift, {cell.x, y & (chunk_size - 1), cell.z});
}

// Lit from the north-west. At a column's edge the slope is taken from the inside.
float relief(const ColumnRecord& record, LocalPos cell) {
    const auto height = [&](int x, int z) { return record.sky_height[LocalPos{x, 0, z}.column_index()]; };
    const int x = std::max(cell.x, 1);
    const int z = std::max(cell.z, 1);
    const auto rise =
        static_cast<float>(height(x, cell.z) - height(x - 1, cell.z) + height(cell.x, z) - height(cell.x, z - 1));
    return 1 + relief_strength * rise / std::sqrt(rise * rise / 4 + 3);
}

struct PixelBox {
    glm::ivec2 first;
    glm::ivec2 end;

    bool is_empty() const { return first.x >= end.x || first.y >= end.y; }
};

// The pixels whose centres lie in the column.
PixelBox pixels_of(ColumnKey key, const MapView& view) {
    const glm::dvec2 corner{key.first_block_x(), key.first_block_z()};
    const auto first_pixel_from = [&](glm::dvec2 place) {
        return glm::ivec2(glm::clamp(glm::ceil(view.pixel_of(place) - 0.5), glm::dvec2(0), glm::dvec2(view.size)));
    };
    return {first_pixel_from(corner), first_pixel_from(corner + static_cast<double>(key.width_blocks()))};
}

void copy_cells(std::span<const Rgba> cells, ColumnKey key, const MapView& view, Image& picture) {
    const PixelBox box = pixels_of(key, view);
    const double blocks_per_cell = 1 << key.level;
    const double cells_per_pixel = view.blocks_per_pixel / blocks_per_cell;
    const glm::dvec2 corner{key.first_block_x(), key.first_block_z()};
    const glm::dvec2 origin = (view.place_of({0.5, 0.5}) - corner) / blocks_per_cell;
    const auto cell_of = [&](double from, int pixel) {
        return std::clamp(static_cast<int>(from + pixel * cells_per_pixel), 0, chunk_size - 1);
    };

    for (int y = box.first.y; y < box.end.y; ++y) {
        const int row = cell_of(origin.y, y) * chunk_size;
        for (int x = box.first.x; x < box.end.x; ++x) {
            picture.at(x, y) = cells[row + cell_of(origin.x, x)];
        }
    }
}

// From coarse to fine, down to the level whose cells are about a pixel.
std::vector<ColumnPtr> columns_to_paint(const ColumnMap& columns, const MapView& view) {
    const auto finest_level = static_cast<int>(std::floor(std::log2(view.blocks_per_pixel)));
    std::vector<ColumnPtr> chosen;
    for (const auto& [key, column] : columns) {
        const bool suits = key.level >= finest_level || !columns.contains(key.parent());
        if (suits && !pixels_of(key, view).is_empty()) {
            chosen.push_back(column);
        }
    }
    std::ranges::sort(chosen, std::greater{}, [](const ColumnPtr& column) { return column->key.level; });
    return chosen;
}

} // namespace

MapPainter::MapPainter(RegistryPtr blocks, std::vector<Biome> biomes)
    : blocks_(std::move(blocks)), biomes_(std::move(biomes)) {}

Image MapPainter::paint(const ColumnMap& columns, const MapView& view) {
    Image picture = Image::filled(view.size.x, view.size.y, unknown);
    decltype(tiles_) used;
    for (const ColumnPtr& column : columns_to_paint(columns, view)) {
        used.insert(tiles_.extract(column->key));
        Tile& tile = used[column->key];
        if (tile.source != column) {
            tile.source = column;
            paint_tile(tile);
        }
        copy_cells(tile.cells, column->key, view, picture);
    }
    tiles_ = std::move(used);
    return picture;
}

void MapPainter::paint_tile(Tile& tile) const {
    for (int index = 0; index < chunk_area; ++index) {
        tile.cells[index] = cell_colour(*tile.source, LocalPos::from_index(index));
    }
}

Rgba MapPainter::cell_colour(const Column& column, LocalPos cell) const {
    const Biome& biome = biomes_[column.record->biome[cell.column_index()]];
    const auto colour_of = [&](StateId state) {
        const Rgb colour = tinted((*blocks_)[state].colour, (*blocks_)[state].tint, biome);
        return glm::vec3(colour.r, colour.g, colour.b);
    };

    const int height = column.record->sky_height[cell.column_index()];
    const StateId top = cell_at(column, cell, height).value_or(air);
    if (top == air) {
        return unknown;
    }

    glm::vec3 colour = colour_of(top);
    if ((*blocks_)[top].shape == Shape::liquid) {
        const auto depth_of = [&](int y) { return static_cast<float>((height - y) << column.key.level); };
        int bed = height - 1;
        while (depth_of(bed + 1) < deep_water_blocks && cell_at(column, cell, bed) == top) {
            --bed;
        }
        const float deepness = std::min((depth_of(bed) + depth_of(bed + 1)) / 2 / deep_water_blocks, 1.0F);
        const glm::vec3 shallow =
            glm::mix(colour_of(cell_at(column, cell, bed).value_or(top)), colour, shallow_water_cover);
        colour = glm::mix(shallow, colour * deep_water_brightness, std::sqrt(deepness));
    } else {
        colour *= relief(*column.record, cell);
    }
    const glm::u8vec3 bytes{glm::min(colour, 255.0F)};
    return {bytes.r, bytes.g, bytes.b};
}

} // namespace farvox::client::ui
