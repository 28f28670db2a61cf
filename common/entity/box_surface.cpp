#include "common/entity/box_surface.hpp"

#include <glm/geometric.hpp>

namespace farvox {
namespace {

constexpr float texels_per_block = 16;

glm::vec3 tapered(const ModelBox& box, glm::vec3 corner) {
    const int along = axis_of(box.tapered);
    if (corner[along] == (step_of(box.tapered, along) > 0 ? box.high : box.low)[along]) {
        const glm::vec3 middle = (box.low + box.high) / 2.0F;
        for (int axis = 0, share = 0; axis < 3; ++axis) {
            if (axis != along) {
                corner[axis] = middle[axis] + (corner[axis] - middle[axis]) * box.taper[share++];
            }
        }
    }
    return corner;
}

// From -1 to 1.
float noise_at(int x, int y) {
    uint32_t bits = static_cast<uint32_t>(x * 97 + y * 7919 + 13) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15U) * 0x85ebca6bU;
    return static_cast<float>(bits >> 24U) / 127.5F - 1;
}

// Rows of overlapping tiles, each lit at its root and dark at its tip.
float shingles_at(int x, int y, int width, int height) {
    const int row = y / height;
    const int shifted = (x + row % 2 * width / 2) % grain_side;
    const bool is_tip = y % height == height - 1;
    return 0.45F * noise_at(shifted / width, row) + (is_tip ? -0.7F : 0.3F) + (shifted % width == 0 ? -0.3F : 0.2F);
}

} // namespace

std::optional<BoxSide> side_of(const ModelBox& box, Face face) {
    const int axis = axis_of(face);
    const int across = axis == 0 ? 2 : 0;
    const int up = axis == 1 ? 2 : 1;
    const bool is_high = step_of(face, axis) > 0;
    const bool runs_back = is_high != (axis == 2);

    BoxSide side;
    for (size_t index = 0; index < side.corners.size(); ++index) {
        glm::vec3 corner = is_high ? box.high : box.low;
        corner[across] = (((index & 1U) != 0) != runs_back ? box.high : box.low)[across];
        corner[up] = ((index & 2U) != 0 ? box.high : box.low)[up];
        corner = side.corners[index] = tapered(box, corner);

        // Texels start at the box's own edge, and each side has another patch of the grain.
        const float down = axis == 1 ? corner[up] - box.low[up] : box.high[up] - corner[up];
        const glm::vec2 patch = glm::round(glm::vec2(box.low[axis] * 53 + box.high[across] * 71, box.low[up] * 37));
        side.texels[index] = glm::vec2(corner[across] - box.low[across], down) * texels_per_block + patch;
    }
    const glm::vec3 area = glm::cross(side.corners[3] - side.corners[0], side.corners[2] - side.corners[1]);
    if (glm::dot(area, area) < 1e-14F) {
        return std::nullopt;
    }
    side.normal = glm::normalize(area);
    return side;
}

Rgb colour_of(const ModelBox& box, const EntityModel& model, size_t coat, const Outfit& outfit) {
    const std::array by_dye{box.colour, outfit.skin, outfit.hair, outfit.shirt, outfit.trousers};
    const Rgb colour =
        box.coat_colour > 0 ? model.coats[coat].colours[box.coat_colour - 1U] : by_dye[static_cast<size_t>(box.dye)];
    const auto shaded = [&](float channel) { return static_cast<uint8_t>(std::min(channel * box.shade, 255.0F)); };
    return {shaded(colour.r), shaded(colour.g), shaded(colour.b)};
}

float grain_at(Grain grain, glm::ivec2 texel) {
    const int x = (texel.x % grain_side + grain_side) % grain_side;
    const int y = (texel.y % grain_side + grain_side) % grain_side;
    const float speck = noise_at(x, y);
    const auto strand = [&](int length) { return noise_at(x + 40, (y + x * x * 3) % grain_side / length); };
    const auto blotch = [&](int side) { return noise_at((x + y / side % 2) % grain_side / side + 80, y / side); };
    switch (grain) {
    case Grain::fur:
        return 1 + 0.085F * strand(2) + 0.04F * blotch(4) + 0.02F * speck;
    case Grain::wool:
        return 0.99F + 0.06F * blotch(2) + 0.025F * speck - ((x + y / 2) % 2 * (y % 2) != 0 ? 0.05F : 0);
    case Grain::feathers:
        return 1 + 0.085F * shingles_at(x, y, 2, 4);
    case Grain::scales:
        return 1 + 0.11F * shingles_at(x, y, 2, 2);
    case Grain::bark:
        return 1 + 0.16F * strand(8) + 0.05F * speck;
    case Grain::stone:
        return 1 + 0.08F * blotch(4) + 0.06F * blotch(2) + 0.04F * speck;
    case Grain::cloth:
        return 1 + ((x + y) % 2 == 0 ? 0.018F : -0.018F) + 0.035F * strand(4);
    case Grain::skin:
        return 1 + 0.02F * blotch(2) + 0.012F * speck;
    case Grain::metal:
        return 1 + 0.07F * noise_at((x + y) % grain_side / 2, 120) + 0.02F * speck;
    case Grain::none:
        break;
    }
    return 1;
}

} // namespace farvox
