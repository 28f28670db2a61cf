// Paints a tile in which a block has many pixels: its model and textures from above, and the shadows that it casts.
#pragma once

#include "common/voxel/column.hpp"
#include "server/livemap/block_sprite.hpp"
#include "server/livemap/tile.hpp"

#include <glm/vec2.hpp>

namespace farvox::server {

// Columns are drawn into a picture of colours and heights that is wider than the tile, and the light then comes from
// the heights alone. It looks no further than the margin, so neighbouring tiles meet without a seam.
class Closeup {
public:
    explicit Closeup(TileKey key);

    // For each of the key's columns.
    void add(const Column& column, const Content& content, std::span<const Biome> biomes);

    std::vector<Rgb> paint() const;

private:
    struct Texel {
        glm::vec3 colour{0};
        float height = limits::world_bottom;
    };

    struct Layer {
        StateId state = air;
        int y = 0;
        int depth = 0; // of water, which is one layer down to its bed
    };

    static std::vector<Layer> layers_at(const Column& column, LocalPos cell, const BlockRegistry& blocks);
    void draw(glm::ivec2 block, const Layer& layer, const Content& content, const Biome& biome);

    float height_at(glm::ivec2 pixel) const { return texels_[pixel.y * width_ + pixel.x].height; }
    float shadow_at(glm::ivec2 pixel) const;
    float hollow_at(glm::ivec2 pixel) const;
    float slope_at(glm::ivec2 pixel) const;

    int side_;   // of a block, in pixels
    int blocks_; // across, with the margins
    int width_;  // likewise, in pixels
    glm::ivec2 first_block_;
    std::vector<Texel> texels_;
    std::map<StateId, std::vector<SpriteTexel>> sprites_;
};

} // namespace farvox::server
