// Where each part of a model is while its animations play.
#pragma once

#include "common/entity/entity_model.hpp"

#include <glm/mat4x4.hpp>

#include <array>
#include <span>

namespace farvox {

struct PlayingAnimation {
    uint8_t animation = 0; // its place in the model
    float progress = 0;    // from 0 to 1
    float weight = 0;      // 0 has no effect
};

// They add up.
using PlayingAnimations = std::array<PlayingAnimation, 11>;

// What moves parts besides the animations.
struct Posture {
    glm::vec2 head_degrees{0}; // to the right, and up
    float size = 1;            // the entity's scale, which `root` has already: under 1 it is young
};

// Gives each part's transform from its own space, in `places`. `root` is that of the whole model.
void pose_model(const EntityModel& model, const glm::mat4& root, const PlayingAnimations& playing,
                const Posture& posture, std::vector<glm::mat4>& places);

} // namespace farvox
