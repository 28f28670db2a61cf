// Paints a column of any level from above, shaded by its relief.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/column.hpp"

namespace farvox {

// A colour for each cell of a column, by LocalPos::column_index().
using MapTile = std::array<Rgb, chunk_area>;

// As it travels. Decoding is safe on any input.
Bytes encode_map_tile(const MapTile& tile);
Result<MapTile> decode_map_tile(ByteView encoded);

// Where there is nothing to show: not loaded, beyond the world's edge, or void.
constexpr Rgb map_background{14, 18, 28};

// A tile depends on its column alone, so it can be kept for as long as that is the same, and made on any thread.
class MapPainter {
public:
    MapPainter(RegistryPtr blocks, std::vector<Biome> biomes)
        : blocks_(std::move(blocks)), biomes_(std::move(biomes)) {}

    MapTile paint(const Column& column) const;

private:
    RegistryPtr blocks_;
    std::vector<Biome> biomes_;
};

// `depth` is in blocks.
Rgb seen_through_water(Rgb water, std::optional<Rgb> bed, float depth);

// A block's or a texel's colour in a biome.
Rgb tinted(Rgb colour, Tint tint, const Biome& biome);

} // namespace farvox
