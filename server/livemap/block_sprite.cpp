#include "server/livemap/block_sprite.hpp"

#include "common/asset/pixels.hpp"
#include "server/content/assets.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <map>

namespace farvox::server {
namespace {

// From above, a plant's upright sheets would be two lines. So its picture is laid flat, as on a drawn map.
BlockModel model_from_above(const BlockState& state) {
    constexpr uint16_t inset = model_units / 16;
    constexpr uint16_t far_inset = model_units - inset;
    if (state.shape == Shape::cross) {
        ModelQuad flat = quad_of_box({inset, 0, inset}, {far_inset, inset, far_inset}, Face::up);
        flat.uvs = quad_of_box({0, 0, 0}, {model_units, inset, model_units}, Face::up).uvs;
        return {flat};
    }
    if (state.model) {
        return *state.model;
    }
    return state.boxes.empty() ? model_of_boxes(std::array{Box{}}) : model_of_boxes(state.boxes);
}

Image texture_of(const BlockState& state, size_t slot, const Content& content) {
    const Asset* asset = find_asset(content.assets, AssetKind::texture, state.texture(slot));
    Result<Image> image = asset != nullptr ? decode_pixels(*asset->bytes) : Error();
    return image ? *std::move(image) : Image::filled(1, 1, {state.colour.r, state.colour.g, state.colour.b});
}

// As the shaders have it: an opaque texture's alpha says what is tinted, and in any other that is what is grey.
SpriteTexel sprite_texel(Rgba texel, Look look, float height) {
    const glm::vec3 colour(texel.r, texel.g, texel.b);
    const float alpha = static_cast<float>(texel.a) / 255;
    const float spread = std::max(std::abs(colour.r - colour.g), std::abs(colour.g - colour.b)) / 255;
    const float tinted = look == Look::opaque ? alpha : 1 - std::min(spread * 12, 1.0F);
    const float cover = look == Look::opaque ? 1 : look == Look::cutout ? std::round(alpha) : alpha;
    return {colour * (1 - tinted) * cover, colour * tinted * cover, cover, height};
}

float cross_product(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// Draws the triangle from the quad's first corner over the two that follow `first`, if it faces up.
void draw_sprite_triangle(const ModelQuad& quad, size_t first, const Image& texture, Look look,
                          std::vector<SpriteTexel>& texels) {
    const std::array<size_t, 3> corners{0, first + 1, first + 2};
    const auto ground = [&](size_t n) { return glm::vec2(quad.corners[corners[n]][0], quad.corners[corners[n]][2]); };
    const auto values = [&](size_t n) {
        return glm::vec3(quad.uvs[corners[n]][0], quad.uvs[corners[n]][1], quad.corners[corners[n]][1]) /
               float{model_units};
    };
    const float area = cross_product(ground(1) - ground(0), ground(2) - ground(0));
    for (int index = 0; area < 0 && index < tile_side * tile_side; ++index) {
        const glm::vec2 middle = glm::vec2(glm::ivec2(index % tile_side, index / tile_side)) + 0.5F;
        const glm::vec2 offset = middle * (float{model_units} / tile_side) - ground(0);
        const float second = cross_product(offset, ground(2) - ground(0)) / area;
        const float third = cross_product(ground(1) - ground(0), offset) / area;
        if (constexpr float slack = 1e-4F; std::min({second, third, 1 - second - third}) < -slack) {
            continue;
        }
        const glm::vec3 at = values(0) * (1 - second - third) + values(1) * second + values(2) * third;
        const glm::ivec2 size(texture.width, texture.height);
        const glm::ivec2 place = glm::clamp(glm::ivec2(glm::vec2(at) * glm::vec2(size)), glm::ivec2(0), size - 1);
        const SpriteTexel texel = sprite_texel(texture.at(place.x, place.y), look, at.z);
        if (texel.cover > 0 && texel.height >= texels[index].height) {
            texels[index] = texel;
        }
    }
}

std::vector<SpriteTexel> shrunk_sprite(std::span<const SpriteTexel> texels, int side) {
    const int step = tile_side / side;
    const float share = 1 / static_cast<float>(step * step);
    std::vector<SpriteTexel> small(static_cast<size_t>(side) * side);
    for (int index = 0; index < tile_side * tile_side; ++index) {
        SpriteTexel& sum = small[index / tile_side / step * side + index % tile_side / step];
        sum.plain += texels[index].plain * share;
        sum.tintable += texels[index].tintable * share;
        sum.cover += texels[index].cover * share;
        sum.height = std::max(sum.height, texels[index].height);
    }
    return small;
}

} // namespace

std::vector<SpriteTexel> draw_block_sprite(const BlockState& state, const Content& content, int side) {
    std::vector<SpriteTexel> texels(size_t{tile_side} * tile_side);
    std::map<size_t, Image> textures;
    for (const ModelQuad& quad : model_from_above(state)) {
        if (!textures.contains(quad.texture)) {
            textures[quad.texture] = texture_of(state, quad.texture, content);
        }
        draw_sprite_triangle(quad, 0, textures[quad.texture], state.look, texels);
        draw_sprite_triangle(quad, 1, textures[quad.texture], state.look, texels);
    }
    return shrunk_sprite(texels, side);
}

} // namespace farvox::server
