#include "common/map/map_painter.hpp"

#include "common/base/compression.hpp"
#include "common/voxel/far_detail.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace farvox {
namespace {

constexpr int dark_depth = 110; // of water, in blocks

Rgb blend_colours(Rgb from, Rgb to, float share) {
    const auto part = [share](float a, float b) { return static_cast<uint8_t>(a + (b - a) * share); };
    return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b)};
}

// What is seen straight down into one cell of a column.
struct TopCell {
    std::optional<Rgb> colour;
    float height = 0; // in cells
};

class TopView {
public:
    TopView(const Column& column, const BlockRegistry& blocks, std::span<const Biome> biomes)
        : column_(column), blocks_(blocks), biomes_(biomes) {
        const auto is_glass = [&](StateId id) { return blocks[id].shape == Shape::cube && !blocks[id].blocks_sky; };
        for (const PlacedChunk& placed : column.chunks) {
            if (std::ranges::any_of(placed.chunk->palette(), is_glass)) {
                glass_chunks_.push_back(&placed);
            }
        }
        std::ranges::reverse(glass_chunks_);
    }

    TopCell look(LocalPos cell) const {
        const int y = top_of(cell);
        const auto height = static_cast<float>(y);
        const BlockState* top = at(cell, y);
        if (top == nullptr || top->shape == Shape::none) {
            return {std::nullopt, height};
        }
        const Biome& biome = biomes_[column_.record->biome[cell.column_index()]];
        const Rgb colour = tinted(top->colour, top->tint, biome);
        if (top->tint == Tint::water) {
            return {through_water(colour, cell, y, biome), height};
        }
        const FarNote* note = note_at(cell, y);
        if (note == nullptr) {
            return {colour, height + rise_at(cell)};
        }
        const BlockState& second = blocks_[note->mix.state];
        return {blend_colours(colour, tinted(second.colour, second.tint, biome), in_cells(note->mix.share)),
                height + (note->box == FarBox() ? rise_at(cell) : in_cells(note->box.high[1] - eighths))};
    }

private:
    static float in_cells(int length) { return static_cast<float>(length) / eighths; }

    float rise_at(LocalPos cell) const {
        const FarDetail* detail = column_.record->detail.get();
        return detail != nullptr ? in_cells(detail->rise[cell.column_index()]) : 0;
    }

    const FarNote* note_at(LocalPos cell, int y) const {
        if (!column_.record->detail) {
            return nullptr;
        }
        const auto line =
            std::ranges::equal_range(column_.record->detail->notes, cell.column_index(), {}, &FarNote::line);
        const auto found = std::ranges::find(line, y, &FarNote::top);
        return found != line.end() ? &*found : nullptr;
    }

    // Null where the column's chunks end. Of a slight thing in water, only the water shows.
    const BlockState* at(LocalPos cell, int y) const {
        const std::optional<StateId> id = column_.at(y >> chunk_shift, {cell.x, y & (chunk_size - 1), cell.z});
        const bool is_submerged = id && blocks_.liquid_in(*id) != air && !blocks_[*id].has_bulk();
        return id ? &blocks_[is_submerged ? blocks_.liquid_in(*id) : *id] : nullptr;
    }

    // The record knows the top of everything but glass.
    int top_of(LocalPos cell) const {
        const int sky_height = column_.record->sky_height[cell.column_index()];
        for (const PlacedChunk* placed : glass_chunks_) {
            const int bottom = placed->y * chunk_size;
            for (cell.y = chunk_size - 1; cell.y >= 0 && bottom + cell.y > sky_height; --cell.y) {
                if (blocks_[placed->chunk->at(cell)].shape == Shape::cube) {
                    return bottom + cell.y;
                }
            }
        }
        return sky_height;
    }

    Rgb through_water(Rgb water, LocalPos cell, int surface, const Biome& biome) const {
        int y = surface;
        const auto depth_reached = [&] { return (surface - y) << column_.key.level; };
        const BlockState* bed = at(cell, y);
        while (bed != nullptr && bed->tint == Tint::water && depth_reached() < dark_depth) {
            bed = at(cell, --y);
        }
        const float cells = std::max(static_cast<float>(surface - y) - rise_at(cell), 0.0F);
        const bool has_bed = bed != nullptr && bed->shape != Shape::none;
        return seen_through_water(water, has_bed ? std::optional(tinted(bed->colour, bed->tint, biome)) : std::nullopt,
                                  std::ldexp(cells, column_.key.level));
    }

    const Column& column_;
    const BlockRegistry& blocks_;
    std::span<const Biome> biomes_;
    std::vector<const PlacedChunk*> glass_chunks_; // from the top down
};

using TopCells = std::array<TopCell, chunk_area>;

// The rise for each cell towards the south-east. At the column's edge it is taken from the inside.
float slope_at(const TopCells& tops, LocalPos cell) {
    const int west = std::max(cell.x - 1, 0);
    const int east = std::min(cell.x + 1, chunk_size - 1);
    const int north = std::max(cell.z - 1, 0);
    const int south = std::min(cell.z + 1, chunk_size - 1);
    const auto rise = [&](int from_x, int from_z, int to_x, int to_z) {
        const float from = tops[LocalPos{from_x, 0, from_z}.column_index()].height;
        const float to = tops[LocalPos{to_x, 0, to_z}.column_index()].height;
        return (to - from) / static_cast<float>(std::max(to_x - from_x, to_z - from_z));
    };
    return (rise(west, cell.z, east, cell.z) + rise(cell.x, north, cell.x, south) + rise(west, north, east, south)) / 3;
}

// Lit from the north-west.
Rgb shaded(Rgb colour, float slope) {
    constexpr Rgb light{255, 250, 228};
    constexpr Rgb shadow{18, 24, 52};

    const float facing = slope / (0.6F + std::abs(slope));
    return facing > 0 ? blend_colours(colour, light, 0.3F * facing) : blend_colours(colour, shadow, -0.8F * facing);
}

} // namespace

MapTile MapPainter::paint(const Column& column) const {
    const TopView view(column, *blocks_, biomes_);
    TopCells tops;
    for (int index = 0; index < chunk_area; ++index) {
        tops[index] = view.look(LocalPos::from_index(index));
    }

    // Over a wide cell even a mountain is a gentle slope.
    const float steepening = 1 + 0.25F * static_cast<float>(std::max(column.key.level - 2, 0));
    MapTile tile;
    for (int index = 0; index < chunk_area; ++index) {
        const std::optional<Rgb>& colour = tops[index].colour;
        tile[index] =
            colour ? shaded(*colour, steepening * slope_at(tops, LocalPos::from_index(index))) : map_background;
    }
    return tile;
}

Bytes encode_map_tile(const MapTile& tile) {
    return compress({std::bit_cast<std::array<uint8_t, sizeof(MapTile)>>(tile)});
}

Result<MapTile> decode_map_tile(ByteView encoded) {
    Bytes plain;
    FARVOX_TRY(decompress(encoded, sizeof(MapTile), plain));
    if (plain.size() != sizeof(MapTile)) {
        return fail("a tile of the map has {} bytes, not {}", plain.size(), sizeof(MapTile));
    }
    MapTile tile;
    for (size_t cell = 0; cell < tile.size(); ++cell) {
        tile[cell] = {plain[3 * cell], plain[3 * cell + 1], plain[3 * cell + 2]};
    }
    return tile;
}

Rgb seen_through_water(Rgb water, std::optional<Rgb> bed, float depth) {
    constexpr Rgb abyss{16, 44, 92};
    constexpr float clear_depth = 3;

    const Rgb deep = blend_colours(water, abyss, std::min(1.0F, depth / dark_depth));
    return bed ? blend_colours(deep, *bed, 0.5F * clear_depth / (clear_depth + depth)) : deep;
}

Rgb tinted(Rgb colour, Tint tint, const Biome& biome) {
    const std::array by_tint{Rgb{255, 255, 255}, biome.grass, biome.foliage, biome.water};
    const Rgb factor = by_tint[static_cast<size_t>(tint)];
    const auto times = [](uint8_t a, uint8_t b) { return static_cast<uint8_t>(a * b / 255); };
    return {times(colour.r, factor.r), times(colour.g, factor.g), times(colour.b, factor.b)};
}

} // namespace farvox
