#include "client/play/figures/player_figure.hpp"
#include "client/play/figures/riders.hpp"
#include "common/entity/look_options.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

// The head turns this far before the body of a player who stands still comes round.
constexpr double neck_degrees = 45;
constexpr double body_turn_seconds = 0.12;
constexpr double least_moving_speed = 0.5;

constexpr double stroke_seconds = 0.25;
constexpr double item_change_seconds = 0.11; // down, and as long up
constexpr double lowered_blocks = 0.75;
constexpr double hand_lag_seconds = 0.08;
constexpr double most_lag_degrees = 12;
constexpr double lag_blocks_per_degree = 0.004;

// The model's option that shows an arrow on the bow.
constexpr std::string_view drawing_option = "drawing";

std::string_view raising_action(Grip grip) {
    return grip == Grip::shield ? "block" : (grip == Grip::bow ? "draw" : "aim");
}

// Empty for what is swung as a tool is.
std::string_view striking_action(const ItemType& item) {
    return item.grip == Grip::pole ? "thrust" : (item.weapon != Weapon() && item.tool == Tool::none ? "strike" : "");
}

void add_action(const ShownPlayerAction& action, Activity& activity) {
    if (action.animation == "swing") {
        activity.swing = action.seconds < stroke_seconds ? static_cast<float>(action.seconds / stroke_seconds) + 0.01F
                                                         : activity.swing;
    } else if (action.animation == "hurt") {
        activity.hurt_s = action.seconds;
    } else if (action.animation == "die") {
        activity.dead_s = action.seconds;
    } else {
        activity.action = action.animation;
        activity.action_s = action.seconds;
    }
}

// A vehicle takes both hands, unless they are wanted for something else.
void add_vehicle(const PlayerFigure::State& state, Activity& activity) {
    const auto loop = [&](std::string_view action, double seconds) {
        activity.action = action;
        activity.action_loops = true;
        activity.action_s = seconds;
    };
    if (activity.pose.gliding) {
        activity.pose.flying = true;
        loop("glide", 0);
    } else if (state.boat && state.boat->rowed_s && activity.action.empty()) {
        loop(rowing_action, *state.boat->rowed_s);
    }
}

} // namespace

void PlayerFigure::advance(const State& state, const EntityModel& model, const ItemBook& items, double seconds,
                           DrawnEntity& drawn) {
    const Pose& pose = state.activity.pose;
    turn_body(state.activity, seconds);
    held_ = state.raises_item ? state.held : held_; // a shield is up at once
    change_item(state.held, state.action != nullptr && state.action->animation == "eat" && state.action->seconds < 1,
                seconds);
    const bool rows = state.boat && state.boat->rowed_s && !state.raises_item;
    const ItemType& held = items[pose.lying || pose.gliding || rows ? no_item : held_];
    Activity activity = with_arms(state, held, model, seconds);
    add_vehicle(state, activity);
    wing_.advance({state.glider, state.air_velocity, pose.gaze.yaw_degrees()}, seconds);
    body_yaw_degrees_ = state.boat ? state.boat->heading_degrees : body_yaw_degrees_;

    drawn.feet = pose.position;
    drawn.yaw_degrees = static_cast<float>(body_yaw_degrees_);
    if (wing_.spread() > 0) {
        wing_.tilt(drawn, player_shape.eye_height);
    } else if (!pose.lying && activity.dead_s == Activity::never) {
        const double twist = std::remainder(pose.gaze.yaw_degrees() - body_yaw_degrees_, 360);
        drawn.posture.head_degrees = {std::clamp(twist, -2 * neck_degrees, 2 * neck_degrees),
                                      pose.gaze.pitch_degrees()};
    }
    drawn.animations = animator_.advance(model, activity, seconds);
    drawn.item = look_of(held);
    drawn.outfit = state.outfit;
    drawn.is_hurt = activity.hurt_s < hurt_flash_seconds;
    drawn.options = model.usual_options | (activity.action == "draw" ? model.option(drawing_option) : 0);
    for (size_t slot = 0; slot < state.armour.size(); ++slot) {
        const Worn& worn = items[state.armour[slot]].worn;
        drawn.garments[slot] = {options_of(worn.show, model), worn.colour, worn.trim};
        drawn.options |= drawn.garments[slot].options;
    }
}

FirstPersonHand PlayerFigure::hand(DrawnEntity drawn, const EntityModel& model) const {
    drawn.options |= model.option(first_person_option);
    drawn.is_hurt = false;
    return {std::move(drawn),
            -lag_degrees_ * lag_blocks_per_degree - glm::dvec2(0, lowered_ * lowered_ * lowered_blocks)};
}

void PlayerFigure::turn_body(const Activity& activity, double seconds) {
    const glm::dvec2 gaze(activity.pose.gaze.yaw_degrees(), activity.pose.gaze.pitch_degrees());
    const glm::dvec2 before = gaze_degrees_.value_or(gaze);
    const glm::dvec2 turned(std::remainder(gaze.x - before.x, 360), gaze.y - before.y);
    lag_degrees_ =
        glm::clamp(lag_degrees_ + turned, -most_lag_degrees, most_lag_degrees) * std::exp(-seconds / hand_lag_seconds);

    const bool squares_up =
        activity.speed > least_moving_speed || activity.pose.sitting || stroke_s_ < 1 || raised_s_ > 0;
    double twist =
        gaze_degrees_ ? std::clamp(std::remainder(gaze.x - body_yaw_degrees_, 360), -neck_degrees, neck_degrees) : 0;
    twist *= squares_up ? std::exp(-seconds / body_turn_seconds) : 1;
    body_yaw_degrees_ = gaze.x - twist;
    gaze_degrees_ = gaze;
}

// The last bite of a stack stays in the hand until it is eaten.
void PlayerFigure::change_item(ItemId wanted, bool is_eating, double seconds) {
    const bool is_changing = wanted != held_ && !(is_eating && wanted == no_item);
    lowered_ = std::clamp(lowered_ + (is_changing ? seconds : -seconds) / item_change_seconds, 0.0, 1.0);
    held_ = is_changing && lowered_ == 1 ? wanted : held_;
}

Activity PlayerFigure::with_arms(const State& state, const ItemType& held, const EntityModel& model, double seconds) {
    Activity activity = state.activity;
    if (state.action != nullptr) {
        add_action(*state.action, activity);
    }
    const bool is_new_stroke = activity.swing > 0 && (swing_ == 0 || activity.swing < swing_);
    swing_ = activity.swing;
    stroke_s_ = is_new_stroke ? 0 : stroke_s_ + seconds;
    raised_s_ = state.raises_item ? raised_s_ + seconds : 0;
    activity.holds_item = !look_of(held).empty();

    const auto length_of = [&](std::string_view action) {
        const std::optional<uint8_t> animation = model.find_animation(action);
        return animation ? double{model.animations[*animation].length} : 0;
    };
    if (state.raises_item) {
        constexpr double last_moment = 0.999; // at which it stays
        activity.action = raising_action(held.grip);
        activity.action_s = std::min(raised_s_, length_of(activity.action) * last_moment);
    } else if (const std::string_view strike = striking_action(held); stroke_s_ < length_of(strike)) {
        activity.action = strike;
        activity.action_s = stroke_s_;
        activity.swing = 0;
    }
    return activity;
}

} // namespace farvox::client
