// Small pictures of blocks, painted from their boxes and textures.
#pragma once

#include "client/render/image.hpp"
#include "common/voxel/block_state.hpp"

namespace farvox::client::ui {

constexpr int icon_pixels = 96;

// Whether `facing` names the side that is to be seen and used, as of a sign, ladder, door or chest.
inline bool has_a_front(const BlockState& block) {
    return block.holds_text || block.climbable || (block.use != Use::none && block.use != Use::bed);
}

// A cube or model is seen from above a corner; a plant or torch is its flat texture.
Image paint_block_icon(const BlockState& block);

// Of an item that has a texture of its own.
Image paint_flat_icon(const std::string& texture);

// "oak_stairs" is "Oak stairs".
std::string display_name(std::string_view block_name);

// `colour` under a block's tint in a biome.
Rgb tinted(Rgb colour, Tint tint, const Biome& biome);

} // namespace farvox::client::ui
