#include "server/media/gltf_animations.hpp"

#include "common/entity/limits.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

using Target = AnimationTrack::Target;

// A spline becomes this many straight pieces from each keyframe to the next.
constexpr int pieces_per_spline = 4;

// Each keyframe of a spline has three values: the slope into it, its own, and the slope out of it.
std::vector<Keyframe> follow_spline(std::span<const float> times, std::span<const glm::vec4> values) {
    std::vector<Keyframe> keys;
    for (size_t key = 0; key + 1 < times.size(); ++key) {
        const float span = times[key + 1] - times[key];
        const std::span<const glm::vec4> around = values.subspan(3 * key + 1, 4);
        for (int piece = 0; piece < pieces_per_spline; ++piece) {
            const float t = static_cast<float>(piece) / pieces_per_spline;
            const float rest = 1 - t;
            keys.push_back({times[key] + span * t, glm::mix(around[0], around[3], t * t * (3 - 2 * t)) +
                                                       span * t * rest * (rest * around[1] - t * around[2])});
        }
    }
    keys.push_back({times.back(), values[values.size() - 2]});
    return keys;
}

Result<std::vector<Keyframe>> read_keyframes(GltfFile& file, const tinygltf::AnimationSampler& sampler, int width) {
    const std::vector<float> times = FARVOX_TRY(file.numbers(sampler.input, 1));
    const std::vector<float> numbers = FARVOX_TRY(file.numbers(sampler.output, width));
    const bool is_spline = sampler.interpolation == "CUBICSPLINE";
    if (times.size() > limits::model_keyframes) {
        return fail("it has more than {} keyframes", limits::model_keyframes);
    }
    if (numbers.size() != times.size() * width * (is_spline ? 3 : 1) || !std::ranges::is_sorted(times) ||
        times[0] < 0) {
        return fail("an animation's times are out of order, or do not match its values");
    }
    std::vector<glm::vec4> values(numbers.size() / width, glm::vec4(0));
    for (size_t n = 0; n < numbers.size(); ++n) {
        values[n / width][static_cast<int>(n % width)] = numbers[n];
    }
    if (is_spline) {
        return follow_spline(times, values);
    }
    std::vector<Keyframe> keys;
    for (size_t key = 0; key < times.size(); ++key) {
        if (key > 0 && sampler.interpolation == "STEP") {
            keys.push_back({times[key], values[key - 1]});
        }
        keys.push_back({times[key], values[key]});
    }
    return keys;
}

std::optional<Target> target_of(std::string_view path) {
    constexpr std::array<std::string_view, 3> paths{"translation", "rotation", "scale"};
    const auto found = std::ranges::find(paths, path);
    return found == paths.end() ? std::nullopt : std::optional(static_cast<Target>(found - paths.begin()));
}

} // namespace

Result<std::vector<SceneAnimation>> read_animations(GltfFile& file, std::span<const std::optional<size_t>> places) {
    const tinygltf::Model& model = file.model();
    if (model.animations.size() > limits::model_animations) {
        return fail("it has {} animations, and may have at most {}", model.animations.size(), limits::model_animations);
    }
    std::vector<SceneAnimation> animations;
    size_t keyframes = 0;
    for (const tinygltf::Animation& source : model.animations) {
        SceneAnimation& animation = animations.emplace_back(SceneAnimation{source.name});
        for (const tinygltf::AnimationChannel& channel : source.channels) {
            FARVOX_TRY(GltfFile::item(model.nodes, channel.target_node, "node"));
            const std::optional<size_t> node = places[channel.target_node];
            const std::optional<Target> target = target_of(channel.target_path);
            if (!target) {
                return fail("it animates morph targets; a model can only move, turn and scale its groups");
            }
            const auto* sampler = FARVOX_TRY(GltfFile::item(source.samplers, channel.sampler, "sampler"));
            std::vector<Keyframe> keys = FARVOX_TRY(read_keyframes(file, *sampler, target == Target::turn ? 4 : 3));
            keyframes += keys.size();
            if (keyframes > limits::model_keyframes) {
                return fail("it has more than {} keyframes", limits::model_keyframes);
            }
            if (node) {
                animation.tracks.push_back({*node, *target, std::move(keys)});
            }
        }
    }
    return animations;
}

} // namespace farvox::server
