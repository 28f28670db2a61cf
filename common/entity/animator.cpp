#include "common/entity/animator.hpp"

#include <algorithm>
#include <cmath>

namespace farvox {
namespace {

constexpr double fade_seconds = 0.1;

// A walk is never played faster than this many times its pace.
constexpr double fastest_walk = 1.8;

} // namespace

Animator::Animator(EntityId id) {
    constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    playing_.fill({.progress = static_cast<float>(static_cast<double>(id * golden_ratio) / 0x1p64)});
}

const PlayingAnimations& Animator::advance(const EntityModel& model, const Activity& activity, double seconds) {
    const Pose& pose = activity.pose;
    const double walked = pose.flying || pose.sitting ? 0 : activity.speed;
    const std::array<std::pair<std::string_view, bool>, 6> loops{{{"idle", activity.dead_s == Activity::never},
                                                                  {"sneak", pose.sneaking},
                                                                  {"swim", pose.swimming},
                                                                  {"fly", pose.flying},
                                                                  {"sit", pose.sitting},
                                                                  {"hold", activity.holds_item}}};
    const double faded = 1 - std::exp(-seconds / fade_seconds);
    auto slot = playing_.begin();
    const auto play = [&](uint8_t animation, double weight, double rate) {
        *slot = {animation, static_cast<float>(std::fmod(slot->progress + rate * seconds, 1)),
                 static_cast<float>(std::lerp(slot->weight, weight, faded))};
        ++slot;
    };

    for (const auto& [name, is_on] : loops) {
        if (const std::optional<uint8_t> loop = model.find_animation(name)) {
            play(*loop, is_on ? 1 : 0, 1 / model.animations[*loop].length);
        }
    }
    if (const std::optional<uint8_t> walk = model.find_animation("walk")) {
        const Animation& animation = model.animations[*walk];
        const double rate = std::min(walked / animation.length, fastest_walk * animation.pace);
        play(*walk, std::min(rate / animation.pace, 1.0), rate);
    }
    const auto play_once = [&](std::string_view name, double since_s, bool stays) {
        if (const std::optional<uint8_t> once = model.find_animation(name)) {
            const double progress = since_s / model.animations[*once].length;
            const bool is_on = since_s != Activity::never && (stays || progress < 1);
            *slot++ = {*once, static_cast<float>(std::min(progress, 1.0)), is_on ? 1.0F : 0.0F};
        }
    };
    play_once("hurt", activity.hurt_s, false);
    play_once("die", activity.dead_s, true);
    if (const std::optional<uint8_t> swing = model.find_animation("swing")) {
        *slot++ = {*swing, activity.swing, activity.swing > 0 ? 1.0F : 0.0F};
    }

    // A reload may have given the entity another model since the last frame.
    std::for_each(slot, playing_.end() - 1, [](PlayingAnimation& unused) { unused.weight = 0; });
    play_action(model, activity, faded);
    return playing_;
}

// It starts at its full weight, so that a short one loses nothing, and fades from its last pose.
void Animator::play_action(const EntityModel& model, const Activity& activity, double faded) {
    PlayingAnimation& slot = playing_.back();
    if (const std::optional<uint8_t> action = model.find_animation(activity.action)) {
        const double progress = std::max(activity.action_s, 0.0) / model.animations[*action].length;
        if (activity.action_loops || progress < 1) {
            slot = {*action, static_cast<float>(std::fmod(progress, 1)), 1};
            return;
        }
    }
    slot.weight = slot.animation < model.animations.size() ? static_cast<float>(slot.weight * (1 - faded)) : 0;
}

std::optional<PlayingAnimation> Animator::playing(const EntityModel& model, std::string_view name) const {
    const std::optional<uint8_t> animation = model.find_animation(name);
    const auto found = std::ranges::find(playing_, animation, &PlayingAnimation::animation);
    return found == playing_.end() ? std::nullopt : std::optional(*found);
}

} // namespace farvox
