#include "common/entity/model_pose.hpp"

#include "common/base/assert.hpp"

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

glm::quat as_turn(const glm::vec4& value) {
    return {value.w, value.x, value.y, value.z};
}

// What the animations add to one part.
struct Movement {
    glm::vec3 rotation{0};
    glm::vec3 offset{0};
    glm::vec3 scale{0};
    glm::quat turn = no_turn;

    void add(const AnimationTrack& track, float progress, float weight) {
        const auto next = std::ranges::upper_bound(track.keys, progress, {}, &Keyframe::progress);
        const Keyframe& from = next == track.keys.begin() ? *next : *std::prev(next);
        const Keyframe& to = next == track.keys.end() ? from : *next;
        const float share = &from == &to ? 0 : (progress - from.progress) / (to.progress - from.progress);
        if (track.target == AnimationTrack::Target::turn) {
            turn *= glm::slerp(no_turn, glm::slerp(as_turn(from.value), as_turn(to.value), share), weight);
        } else {
            (track.target == AnimationTrack::Target::offset ? offset : scale) +=
                weight * glm::vec3(glm::mix(from.value, to.value, share));
        }
    }
};

} // namespace

void pose_model(const EntityModel& model, const glm::mat4& root, const PlayingAnimations& playing, float pitch_degrees,
                std::vector<glm::mat4>& places) {
    thread_local std::vector<Movement> movements;
    movements.assign(model.parts.size(), {});
    for (const auto& [animation, progress, weight] : playing) {
        if (weight == 0) {
            continue;
        }
        FARVOX_ASSERT(animation < model.animations.size());
        for (const AnimationChannel& channel : model.animations[animation].channels) {
            movements[channel.part].rotation += weight * sample_keyframes(channel.rotations, progress, channel.smooth);
            movements[channel.part].offset += weight * sample_keyframes(channel.offsets, progress, channel.smooth);
        }
        for (const AnimationTrack& track : model.animations[animation].tracks) {
            movements[track.part].add(track, progress, weight);
        }
    }

    places.resize(model.parts.size());
    for (size_t index = 0; index < model.parts.size(); ++index) {
        const ModelPart& part = model.parts[index];
        const Movement& moved = movements[index];
        const glm::vec3 degrees = part.rotation + moved.rotation + glm::vec3(part.follows_pitch * pitch_degrees, 0, 0);
        glm::mat4 place =
            glm::translate(part.parent == ModelPart::no_parent ? root : places[part.parent], part.pivot + moved.offset);
        for (int axis = 0; axis < 3; ++axis) {
            if (degrees[axis] != 0) {
                place = glm::rotate(place, glm::radians(degrees[axis]), glm::mat3(1)[axis]);
            }
        }
        if (const glm::quat turn = part.turn * moved.turn; turn != no_turn) {
            place *= glm::mat4_cast(turn);
        }
        places[index] = glm::scale(place, part.scale + moved.scale);
    }
}

} // namespace farvox
