// Turns a block's picture into one layer of the texture array, with its mipmaps.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/voxel/block_state.hpp"

namespace farvox::client {

constexpr int layer_side = 32;
constexpr int layer_levels = 6;

// What a layer's alpha channel means.
enum class LayerAlpha : uint8_t {
    tint_mask, // the biome's tint applies here; holes are filled with shade, for drawing without the alpha test
    cutout,    // a hole where it is under one half; each mipmap has the same share of holes
    opacity,
};

// From layer_side down to a single texel.
using LayerMipmaps = std::array<Image, layer_levels>;

LayerMipmaps make_layer(const Image& picture, LayerAlpha alpha);

// Stands in for a picture that is missing.
Image speckled_picture(Rgba colour);

} // namespace farvox::client
