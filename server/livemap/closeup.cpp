#include "server/livemap/closeup.hpp"

#include "common/map/map_painter.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <ranges>

namespace farvox::server {
namespace {

constexpr size_t most_layers = 6;
constexpr float under_see_through = 0.72F; // how bright it is beneath leaves

glm::vec3 vector_of(Rgb colour) {
    return {colour.r, colour.g, colour.b};
}

Rgb colour_of(glm::vec3 vector) {
    const glm::vec3 bounded = glm::clamp(vector + 0.5F, 0.0F, 255.0F);
    return {static_cast<uint8_t>(bounded.r), static_cast<uint8_t>(bounded.g), static_cast<uint8_t>(bounded.b)};
}

} // namespace

Closeup::Closeup(TileKey key)
    : side_(1 << -key.level), blocks_(map_tile_pixels / side_ + 2 * closeup_margin), width_(blocks_ * side_),
      first_block_(glm::ivec2(key.x, key.z) * (map_tile_pixels / side_) - closeup_margin),
      texels_(static_cast<size_t>(width_) * width_, {vector_of(map_background)}) {}

void Closeup::add(const Column& column, const Content& content, std::span<const Biome> biomes) {
    const glm::ivec2 corner = glm::ivec2(column.key.first_block_x(), column.key.first_block_z()) - first_block_;
    for (int index = 0; index < chunk_area; ++index) {
        const LocalPos cell = LocalPos::from_index(index);
        const glm::ivec2 block = corner + glm::ivec2(cell.x, cell.z);
        if (std::min(block.x, block.y) < 0 || std::max(block.x, block.y) >= blocks_) {
            continue;
        }
        const std::vector<Layer> layers = layers_at(column, cell, *content.blocks);
        for (const auto& layer : std::views::reverse(layers)) {
            draw(block, layer, content, biomes[column.record->biome[index]]);
        }
    }
}

// From the top down, to the first that hides all below it.
std::vector<Closeup::Layer> Closeup::layers_at(const Column& column, LocalPos cell, const BlockRegistry& blocks) {
    std::vector<Layer> layers;
    for (const auto& placed : std::views::reverse(column.chunks)) {
        for (cell.y = chunk_size - 1; cell.y >= 0; --cell.y) {
            const StateId found = placed.chunk->at(cell);
            const bool is_submerged = blocks.liquid_in(found) != air && !blocks[found].has_bulk();
            const StateId id = is_submerged ? blocks.liquid_in(found) : found;
            const BlockState& state = blocks[id];
            const bool is_water = state.tint == Tint::water;
            if (is_water && !layers.empty() && layers.back().depth > 0) {
                ++layers.back().depth;
            } else if (state.shape != Shape::none && state.look != Look::invisible) {
                layers.push_back({id, placed.y * chunk_size + cell.y, is_water ? 1 : 0});
            }
            if (state.is_opaque_cube() || layers.size() == most_layers) {
                return layers;
            }
        }
    }
    return layers;
}

void Closeup::draw(glm::ivec2 block, const Layer& layer, const Content& content, const Biome& biome) {
    const BlockState& state = (*content.blocks)[layer.state];
    std::vector<SpriteTexel>& sprite = sprites_[layer.state];
    if (sprite.empty()) {
        sprite = draw_block_sprite(state, content, side_);
    }
    const glm::vec3 tint = vector_of(tinted({255, 255, 255}, state.tint, biome)) / 255.0F;
    const Rgb water = tinted(state.colour, state.tint, biome);
    const bool is_cube = state.shape == Shape::cube;
    const float beneath = is_cube && state.look == Look::cutout ? under_see_through : 1;
    const auto floor = static_cast<float>(layer.y);

    for (int index = 0; index < side_ * side_; ++index) {
        const glm::ivec2 pixel = block * side_ + glm::ivec2(index % side_, index / side_);
        const SpriteTexel& over = sprite[index];
        Texel& texel = texels_[pixel.y * width_ + pixel.x];
        if (layer.depth > 0) {
            texel = {vector_of(seen_through_water(water, colour_of(texel.colour), static_cast<float>(layer.depth))),
                     floor + over.height};
        } else {
            texel.colour = over.plain + over.tintable * tint + texel.colour * (beneath * (1 - over.cover));
            texel.height = is_cube ? floor + 1 : over.cover >= 0.5F ? floor + over.height : texel.height;
        }
    }
}

// From 0 to 1. The sun stands high in the north-west, and a shadow fades before it reaches the margin.
float Closeup::shadow_at(glm::ivec2 pixel) const {
    constexpr int most_steps = 16;
    constexpr float sun_rise = 1.7F; // for each block towards it
    const int reach = (closeup_margin - 1) * side_;
    const float own = height_at(pixel);
    float shadow = 0;
    for (int step = 1, last = 0; step <= most_steps; ++step) {
        const int away = std::max(last + 1, reach * step * step / (most_steps * most_steps));
        if (away > reach) {
            break;
        }
        last = away;
        const float blocks = static_cast<float>(away) / static_cast<float>(side_);
        const float above = height_at(pixel - away) - own - sun_rise * (blocks - 0.5F / static_cast<float>(side_));
        shadow = std::max(shadow, std::min(above * 1.6F, 1.0F) * (1 - blocks / closeup_margin));
    }
    return shadow;
}

// From -1 on a narrow ridge to 1 in a narrow pit.
float Closeup::hollow_at(glm::ivec2 pixel) const {
    const float own = height_at(pixel);
    float sum = 0;
    for (const int away : {std::max(side_ / 16, 1), std::max(side_ / 6, 1)}) {
        for (const glm::ivec2 way : {glm::ivec2(-1, 0), glm::ivec2(1, 0), glm::ivec2(0, -1), glm::ivec2(0, 1)}) {
            sum += std::clamp(2 * (height_at(pixel + way * away) - own), -1.0F, 1.0F);
        }
    }
    return sum / 8;
}

// The rise for each block towards the south-east. It counts only as far as it goes on alike on both sides, so that a
// wall or a tree does not tilt the ground beside it.
float Closeup::slope_at(glm::ivec2 pixel) const {
    const glm::ivec2 middle = pixel / side_ * side_ + side_ / 2;
    const float own = height_at(middle);
    float sum = 0;
    for (const glm::ivec2 way : {glm::ivec2(3, 0), glm::ivec2(0, 3), glm::ivec2(3, 3), glm::ivec2(2, 2)}) {
        const float ahead = height_at(middle + way * side_) - own;
        const float behind = own - height_at(middle - way * side_);
        sum += std::clamp(std::clamp(0.0F, std::min(ahead, behind), std::max(ahead, behind)), -3.0F, 3.0F);
    }
    return sum / 12;
}

std::vector<Rgb> Closeup::paint() const {
    const glm::vec3 in_shadow(0.56F, 0.6F, 0.72F);
    std::vector<Rgb> pixels(size_t{map_tile_pixels} * map_tile_pixels);
    for (int index = 0; index < map_tile_pixels * map_tile_pixels; ++index) {
        const glm::ivec2 pixel = glm::ivec2(index % map_tile_pixels, index / map_tile_pixels) + closeup_margin * side_;
        const Texel& texel = texels_[pixel.y * width_ + pixel.x];
        if (texel.height <= limits::world_bottom) {
            pixels[index] = map_background;
            continue;
        }
        const float light = (1 - 0.42F * hollow_at(pixel)) * (1.02F + 0.3F * slope_at(pixel));
        pixels[index] = colour_of(texel.colour * light * glm::mix(glm::vec3(1), in_shadow, shadow_at(pixel)));
    }
    return pixels;
}

} // namespace farvox::server
