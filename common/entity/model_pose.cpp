#include "common/entity/model_pose.hpp"

#include "common/base/assert.hpp"
#include "common/sim/exact_math.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farvox {
namespace {

glm::vec3 sample_keyframes(const AnimationChannel& channel, std::span<const glm::vec3> keys, float progress) {
    if (keys.size() < 2) {
        return keys.front();
    }
    const float place = progress * static_cast<float>(keys.size() - 1);
    size_t first = std::min(static_cast<size_t>(place), keys.size() - 2);
    float share = place - static_cast<float>(first);
    if (const std::vector<float>& times = channel.times; times.size() == keys.size()) {
        first = static_cast<size_t>(std::upper_bound(times.begin() + 1, times.end() - 1, progress) - times.begin()) - 1;
        share = std::clamp((progress - times[first]) / (times[first + 1] - times[first]), 0.0F, 1.0F);
    }
    return glm::mix(keys[first], keys[first + 1],
                    channel.smooth ? (1 - static_cast<float>(exact::cos(share * std::numbers::pi))) / 2 : share);
}

glm::quat as_turn(const glm::vec4& value) {
    return {value.w, value.x, value.y, value.z};
}

// What the animations add to one part.
struct Movement {
    glm::vec3 rotation{0};
    glm::vec3 offset{0};
    glm::vec3 scale{0};
    glm::vec3 stretch{1};
    glm::quat turn = no_turn;

    void add(const AnimationChannel& channel, float progress, float weight) {
        const float looped = progress * static_cast<float>(channel.repeats) - channel.phase;
        const float own = looped >= 0 && looped <= 1 ? looped : glm::fract(looped);
        if (!channel.rotations.empty()) {
            rotation += weight * sample_keyframes(channel, channel.rotations, own);
        }
        if (!channel.offsets.empty()) {
            offset += weight * sample_keyframes(channel, channel.offsets, own);
        }
        if (!channel.scales.empty()) {
            stretch *= glm::mix(glm::vec3(1), sample_keyframes(channel, channel.scales, own), weight);
        }
    }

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

// About one of its own axes.
void turn_about(glm::mat4& place, int axis, float degrees) {
    if (degrees != 0) {
        const auto cosine = static_cast<float>(exact::cos(glm::radians(degrees)));
        const auto sine = static_cast<float>(exact::sin(glm::radians(degrees)));
        const glm::vec4 first = place[(axis + 1) % 3];
        const glm::vec4 second = place[(axis + 2) % 3];
        place[(axis + 1) % 3] = first * cosine + second * sine;
        place[(axis + 2) % 3] = second * cosine - first * sine;
    }
}

} // namespace

void pose_model(const EntityModel& model, const glm::mat4& root, const PlayingAnimations& playing,
                const Posture& posture, std::vector<glm::mat4>& places) {
    thread_local std::vector<Movement> movements;
    movements.assign(model.parts.size(), {});
    for (const auto& [animation, progress, weight] : playing) {
        if (weight == 0) {
            continue;
        }
        FARVOX_ASSERT(animation < model.animations.size());
        for (const AnimationChannel& channel : model.animations[animation].channels) {
            movements[channel.part].add(channel, progress, weight);
        }
        for (const AnimationTrack& track : model.animations[animation].tracks) {
            movements[track.part].add(track, progress, weight);
        }
    }

    const float youth = std::clamp(2 * (1 - posture.size), 0.0F, 1.0F);
    places.resize(model.parts.size());
    for (size_t index = 0; index < model.parts.size(); ++index) {
        const ModelPart& part = model.parts[index];
        const Movement& moved = movements[index];
        const glm::vec3 degrees = part.rotation + moved.rotation;
        glm::mat4 place =
            glm::translate(part.parent == ModelPart::no_parent ? root : places[part.parent], part.pivot + moved.offset);
        turn_about(place, 1, -part.follows_yaw * posture.head_degrees.x);
        turn_about(place, 0, degrees.x + part.follows_pitch * posture.head_degrees.y);
        turn_about(place, 1, degrees.y);
        turn_about(place, 2, degrees.z);
        if (const glm::quat turn = part.turn * moved.turn; turn != no_turn) {
            place *= glm::mat4_cast(turn);
        }
        places[index] =
            glm::scale(place, (part.scale + moved.scale) * moved.stretch * std::lerp(1.0F, part.young_scale, youth));
    }
}

} // namespace farvox
