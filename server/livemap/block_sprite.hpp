// A block as it is seen from straight above: its model and textures, drawn into a small square.
#pragma once

#include "server/content/content.hpp"

#include <glm/vec3.hpp>

namespace farvox::server {

// The colours run from 0 to 255, and are multiplied by `cover` already.
struct SpriteTexel {
    glm::vec3 plain{0};
    glm::vec3 tintable{0}; // the part that the biome's colour multiplies
    float cover = 0;
    float height = 0; // within the cell
};

// `side` by `side` texels, in rows from the north-west. `side` divides tile_side.
std::vector<SpriteTexel> draw_block_sprite(const BlockState& state, const Content& content, int side);

} // namespace farvox::server
