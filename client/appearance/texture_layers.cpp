#include "client/appearance/texture_layers.hpp"

#include "client/appearance/scatter.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <array>
#include <functional>

namespace farvox::client {
namespace {

constexpr uint8_t half_alpha = 128;
constexpr float hole_shade = 0.86F;
constexpr float speckle_depth = 0.08F;

Rgba shaded(Rgba texel, float shade) {
    const glm::vec3 colour = glm::vec3(texel.r, texel.g, texel.b) * shade;
    return {static_cast<uint8_t>(colour.r), static_cast<uint8_t>(colour.g), static_cast<uint8_t>(colour.b), texel.a};
}

Image resampled(const Image& picture) {
    Image layer = Image::filled(layer_side, layer_side);
    for (int y = 0; y < layer_side; ++y) {
        for (int x = 0; x < layer_side; ++x) {
            layer.at(x, y) = picture.at(x * picture.width / layer_side, y * picture.height / layer_side);
        }
    }
    return layer;
}

// Leaves that are drawn opaque show more leaves in their holes: the picture again, shifted and in shade. Holes that
// were merely dark would read as the pores of a sponge.
void fill_holes(Image& layer) {
    constexpr std::array<std::array<int, 2>, 4> shifts{{{13, 7}, {5, 19}, {22, 14}, {27, 25}}};
    const Image front = layer;
    for (int y = 0; y < layer_side; ++y) {
        for (int x = 0; x < layer_side; ++x) {
            for (const auto& [dx, dy] : shifts) {
                if (layer.at(x, y).a < half_alpha) {
                    layer.at(x, y) = shaded(front.at((x + dx) % layer_side, (y + dy) % layer_side), hole_shade);
                }
            }
        }
    }
}

// The painter marks the texels that take the tint by making them pure grey.
void replace_alpha_with_tint_mask(Image& layer) {
    for (Rgba& texel : layer.pixels) {
        texel.a = texel.r == texel.g && texel.g == texel.b ? 255 : 0;
    }
}

// Colours are averaged as light, with the same gamma of two that the shaders use.
Image halved(const Image& level) {
    Image half = Image::filled(level.width / 2, level.height / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            glm::vec4 sum(0);
            for (int part = 0; part < 4; ++part) {
                const Rgba texel = level.at(2 * x + part % 2, 2 * y + part / 2);
                sum += glm::vec4(texel.r * texel.r, texel.g * texel.g, texel.b * texel.b, texel.a);
            }
            const glm::vec<4, uint8_t> mean = glm::round(glm::vec4(glm::sqrt(glm::vec3(sum) / 4.0F), sum.a / 4));
            half.at(x, y) = {mean.r, mean.g, mean.b, mean.a};
        }
    }
    return half;
}

size_t covered_texels(const Image& level) {
    return std::count_if(level.pixels.begin(), level.pixels.end(), [](Rgba texel) { return texel.a >= half_alpha; });
}

// Averaged alpha drifts to one side of the test, so that far leaves would go bald or solid. This keeps the texels with
// the most alpha, as many as give the share that the full picture covers.
void keep_coverage(Image& level, const Image& full) {
    const size_t texels_per_texel = full.pixels.size() / level.pixels.size();
    const size_t kept = (covered_texels(full) + texels_per_texel / 2) / texels_per_texel;

    std::vector<std::pair<float, Rgba*>> ranked;
    for (Rgba& texel : level.pixels) {
        const float tie_break = scatter(static_cast<int32_t>(ranked.size()), level.width, 0);
        ranked.emplace_back(static_cast<float>(texel.a) + tie_break, &texel);
    }
    std::sort(ranked.begin(), ranked.end(), std::greater<>());
    for (size_t rank = 0; rank < ranked.size(); ++rank) {
        ranked[rank].second->a = rank < kept ? 255 : 0;
    }
}

} // namespace

LayerMipmaps make_layer(const Image& picture, LayerAlpha alpha) {
    LayerMipmaps levels;
    levels[0] = resampled(picture);
    if (alpha == LayerAlpha::tint_mask) {
        fill_holes(levels[0]);
        replace_alpha_with_tint_mask(levels[0]);
    }
    for (size_t level = 1; level < levels.size(); ++level) {
        levels[level] = halved(levels[level - 1]);
    }
    if (alpha == LayerAlpha::cutout) {
        std::for_each(levels.begin() + 1, levels.end(), [&](Image& level) { keep_coverage(level, levels[0]); });
    }
    return levels;
}

Image speckled_picture(Rgba colour) {
    Image picture = Image::filled(layer_side / 2, layer_side / 2);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            picture.at(x, y) = shaded(colour, 1 - speckle_depth * scatter(x, y, 0));
        }
    }
    return picture;
}

} // namespace farvox::client
