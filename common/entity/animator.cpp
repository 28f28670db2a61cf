#include "common/entity/animator.hpp"

#include <algorithm>
#include <cmath>

namespace farvox {
namespace {

constexpr double fade_seconds = 0.1;

// A walk has its full weight at one and a half of its lengths a second, and is never played faster than this.
constexpr double full_walk_rate = 1.5;
constexpr double fastest_walk_rate = 2.7;

std::optional<uint8_t> find_animation(const EntityModel& model, std::string_view name) {
    const auto found = std::ranges::find(model.animations, name, &Animation::name);
    return found == model.animations.end() ? std::nullopt
                                           : std::optional(static_cast<uint8_t>(found - model.animations.begin()));
}

} // namespace

Animator::Animator(EntityId id) {
    constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    playing_.fill({.progress = static_cast<float>(static_cast<double>(id * golden_ratio) / 0x1p64)});
}

const PlayingAnimations& Animator::advance(const EntityModel& model, const Activity& activity, double seconds) {
    const Pose& pose = activity.pose;
    const double walked = pose.flying ? 0 : activity.speed;
    const std::array<std::pair<std::string_view, bool>, 5> loops{{{"idle", true},
                                                                  {"sneak", pose.sneaking},
                                                                  {"swim", pose.swimming},
                                                                  {"fly", pose.flying},
                                                                  {"hold", activity.holds_item}}};
    const double faded = 1 - std::exp(-seconds / fade_seconds);
    auto slot = playing_.begin();
    const auto play = [&](uint8_t animation, double weight, double rate) {
        *slot = {animation, static_cast<float>(std::fmod(slot->progress + rate * seconds, 1)),
                 static_cast<float>(std::lerp(slot->weight, weight, faded))};
        ++slot;
    };

    for (const auto& [name, is_on] : loops) {
        if (const std::optional<uint8_t> loop = find_animation(model, name)) {
            play(*loop, is_on ? 1 : 0, 1 / model.animations[*loop].length);
        }
    }
    if (const std::optional<uint8_t> walk = find_animation(model, "walk")) {
        const double rate = std::min(walked / model.animations[*walk].length, fastest_walk_rate);
        play(*walk, std::min(rate / full_walk_rate, 1.0), rate);
    }
    if (const std::optional<uint8_t> swing = find_animation(model, "swing")) {
        *slot = {*swing, activity.swing, activity.swing > 0 ? 1.0F : 0.0F};
    }
    return playing_;
}

std::optional<PlayingAnimation> Animator::playing(const EntityModel& model, std::string_view name) const {
    const std::optional<uint8_t> animation = find_animation(model, name);
    const auto found = std::ranges::find(playing_, animation, &PlayingAnimation::animation);
    return found == playing_.end() ? std::nullopt : std::optional(*found);
}

} // namespace farvox
