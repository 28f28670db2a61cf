#include "common/entity/animator.hpp"

#include "common/sim/exact_math.hpp"

#include <algorithm>
#include <cmath>

namespace farvox {
namespace {

constexpr double fade_seconds = 0.1;
constexpr double action_in_seconds = 0.08;
constexpr double action_out_seconds = 0.15;
constexpr double faintest_weight = 0.004;

// A step down a stair is no jump.
constexpr double least_jump_seconds = 0.08;

// A walk or a run is never played faster than this many times its pace.
constexpr double fastest_stride = 1.8;

double faded(double from, double to, double seconds) {
    return std::lerp(from, to, 1 - exact::exp(-seconds / fade_seconds));
}

double speed_of(const Animation& gait) {
    return double{gait.pace} * gait.length;
}

} // namespace

Animator::Animator(EntityId id) : head_start_(static_cast<double>(id * 0x9e3779b97f4a7c15) / 0x1p64) {}

const PlayingAnimations& Animator::advance(const EntityModel& model, const Activity& activity, double seconds) {
    if (&model != model_ || states_.size() != model.animations.size()) {
        adopt(model);
    }
    const Pose& pose = activity.pose;
    airborne_s_ = pose.on_ground || pose.flying || pose.swimming || pose.sitting ? 0 : airborne_s_ + seconds;
    advance_stride(activity, seconds);

    playing_ = {};
    size_t count = 0;
    for (size_t index = 0; index < states_.size(); ++index) {
        State& state = states_[index];
        advance(state, model.animations[index], activity, seconds);
        if (state.weight > faintest_weight && count < playing_.size()) {
            playing_[count++] = {static_cast<uint8_t>(index), static_cast<float>(state.progress),
                                 static_cast<float>(state.weight)};
        }
    }
    return playing_;
}

void Animator::adopt(const EntityModel& model) {
    model_ = &model;
    states_.clear();
    for (const Animation& animation : model.animations) {
        const auto place = std::ranges::find(automatic_animations, animation.name) - automatic_animations.begin();
        states_.push_back({static_cast<Role>(place), head_start_});
    }
    walk_ = model.find_animation("walk");
    run_ = model.find_animation("run");
    stride_ = head_start_;
}

// The walk and the run share one cycle, so that the feet keep step while one turns into the other.
void Animator::advance_stride(const Activity& activity, double seconds) {
    const std::optional<uint8_t> slowest = walk_ ? walk_ : run_;
    if (!slowest) {
        stride_weight_ = 0;
        return;
    }
    const Animation& walk = model_->animations[*slowest];
    const Animation& run = model_->animations[run_.value_or(*slowest)];
    const bool is_off_its_feet = activity.pose.flying || activity.pose.sitting || activity.dead_s != Activity::never;
    const double speed = is_off_its_feet ? 0 : activity.speed;
    const double gap = std::max(speed_of(run) - speed_of(walk), 0.01);
    const double running = walk_ && run_ ? std::clamp((speed - speed_of(walk)) / gap, 0.0, 1.0) : (run_ ? 1 : 0);
    running_ = faded(running_, running, seconds);

    const double rate = std::min(speed / std::lerp(walk.length, run.length, running_),
                                 fastest_stride * std::lerp(walk.pace, run.pace, running_));
    stride_ = std::fmod(stride_ + rate * seconds, 1);
    stride_weight_ = faded(stride_weight_, std::min(speed / speed_of(walk), 1.0), seconds);
}

void Animator::advance(State& state, const Animation& animation, const Activity& activity, double seconds) const {
    const auto set = [&](double progress, double weight) { state = {state.role, std::min(progress, 1.0), weight}; };
    switch (state.role) {
    case Role::walk:
        set(stride_, stride_weight_ * (1 - running_));
        break;
    case Role::run:
        set(stride_, stride_weight_ * running_);
        break;
    case Role::swing:
        set(activity.swing, activity.swing > 0 ? 1 : 0);
        break;
    case Role::hurt:
        set(activity.hurt_s / animation.length, activity.hurt_s < animation.length ? 1 : 0);
        break;
    case Role::die:
        set(activity.dead_s / animation.length, activity.dead_s != Activity::never ? 1 : 0);
        break;
    case Role::action:
        // One that has ended, or that another has replaced, fades from its last pose.
        if (const double progress = std::max(activity.action_s, 0.0) / animation.length;
            animation.name == activity.action && (activity.action_loops || progress < 1)) {
            set(std::fmod(progress, 1), std::min(state.weight + seconds / action_in_seconds, 1.0));
        } else {
            state.weight = std::max(state.weight - seconds / action_out_seconds, 0.0);
        }
        break;
    default:
        set(std::fmod(state.progress + seconds / animation.length, 1),
            faded(state.weight, is_looping(state.role, activity) ? 1 : 0, seconds));
    }
}

bool Animator::is_looping(Role role, const Activity& activity) const {
    const Pose& pose = activity.pose;
    switch (activity.dead_s == Activity::never ? role : Role::die) {
    case Role::idle:
        return true;
    case Role::jump:
        return airborne_s_ > least_jump_seconds;
    case Role::sneak:
        return pose.sneaking;
    case Role::swim:
        return pose.swimming;
    case Role::fly:
        return pose.flying;
    case Role::sit:
        return pose.sitting && !pose.riding && !pose.lying;
    case Role::ride:
        return pose.riding;
    case Role::lie:
        return pose.lying;
    case Role::hold:
        return activity.holds_item;
    default:
        return false;
    }
}

} // namespace farvox
