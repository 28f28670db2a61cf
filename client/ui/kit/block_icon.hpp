// Small pictures of blocks, painted from their boxes and textures.
#pragma once

#include "common/textures/texture_set.hpp"
#include "common/voxel/block_state.hpp"

namespace farvox::client::ui {

constexpr int icon_pixels = 96;

// A cube or model is seen from above a corner; a plant or torch is its flat texture.
Image paint_block_icon(const BlockState& block, const TextureSet& pictures);

// Of an item that has a texture of its own.
Image paint_flat_icon(const std::string& texture, const TextureSet& pictures);

} // namespace farvox::client::ui
