// The sides, colour and grain of a model's box, for whatever draws one.
#pragma once

#include "common/entity/entity_model.hpp"

namespace farvox {

// A grain repeats after this many texels, of which a block has 16.
constexpr int grain_side = 32;
constexpr int grain_count = static_cast<int>(Grain::metal) + 1;

// Corners 0, 1, 3, 2 run counter-clockwise from outside.
struct BoxSide {
    std::array<glm::vec3, 4> corners{};
    std::array<glm::vec2, 4> texels{}; // of the grain, whose Y runs down, or from front to back
    glm::vec3 normal{0};
};

// Nothing for a side that is tapered away.
std::optional<BoxSide> side_of(const ModelBox& box, Face face);

// With its shade. `coat` is a place in the model's coats, if it has any.
Rgb colour_of(const ModelBox& box, const EntityModel& model, size_t coat, const Outfit& outfit);

// Near 1. It multiplies the colour.
float grain_at(Grain grain, glm::ivec2 texel);

} // namespace farvox
