#include "common/entity/model_pose.hpp"

#include "common/base/assert.hpp"
#include "common/entity/limits.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farvox {
namespace {

glm::vec3 sample_keyframes(std::span<const glm::vec3> keys, float progress, bool smooth) {
    if (keys.size() < 2) {
        return keys.empty() ? glm::vec3(0) : keys.front();
    }
    const float place = std::clamp(progress, 0.0F, 1.0F) * static_cast<float>(keys.size() - 1);
    const size_t first = std::min(static_cast<size_t>(place), keys.size() - 2);
    const float share = place - static_cast<float>(first);
    return glm::mix(keys[first], keys[first + 1],
                    smooth ? (1 - std::cos(share * std::numbers::pi_v<float>)) / 2 : share);
}

} // namespace

void pose_model(const EntityModel& model, const glm::mat4& root, const PlayingAnimations& playing, float pitch_degrees,
                std::vector<glm::mat4>& places) {
    FARVOX_ASSERT(model.parts.size() <= limits::model_parts);
    std::array<glm::vec3, limits::model_parts> rotations{};
    std::array<glm::vec3, limits::model_parts> offsets{};
    for (const auto& [animation, progress, weight] : playing) {
        if (weight == 0) {
            continue;
        }
        for (const AnimationChannel& channel : model.animations[animation].channels) {
            rotations[channel.part] += weight * sample_keyframes(channel.rotations, progress, channel.smooth);
            offsets[channel.part] += weight * sample_keyframes(channel.offsets, progress, channel.smooth);
        }
    }

    places.resize(model.parts.size());
    for (size_t index = 0; index < model.parts.size(); ++index) {
        const ModelPart& part = model.parts[index];
        const glm::vec3 degrees =
            part.rotation + rotations[index] + glm::vec3(part.follows_pitch * pitch_degrees, 0, 0);
        glm::mat4 place = glm::translate(part.parent == ModelPart::no_parent ? root : places[part.parent],
                                         part.pivot + offsets[index]);
        for (int axis = 0; axis < 3; ++axis) {
            if (degrees[axis] != 0) {
                place = glm::rotate(place, glm::radians(degrees[axis]), glm::mat3(1)[axis]);
            }
        }
        places[index] = glm::scale(place, glm::vec3(part.scale));
    }
}

} // namespace farvox
