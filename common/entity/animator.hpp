// Chooses and times the animations of one entity from what its body does.
#pragma once

#include "common/entity/model_pose.hpp"
#include "common/entity/pose.hpp"

#include <limits>

namespace farvox {

// The animations that play by themselves. Any other is an action, which a mod plays by name.
constexpr std::array<std::string_view, 10> automatic_animations{"idle", "walk", "sneak", "swim", "fly",
                                                                "sit",  "hold", "swing", "hurt", "die"};

struct Activity {
    static constexpr double never = std::numeric_limits<double>::infinity();

    Pose pose;
    double speed = 0; // over the ground, in blocks a second
    bool holds_item = false;
    float swing = 0; // a stroke of the arm runs from 0 to 1

    std::string_view action;
    bool action_loops = false;
    double action_s = 0; // since it began

    double hurt_s = never; // since it was last hurt
    double dead_s = never; // since it died
};

// It plays those of the automatic animations that a model has, and the entity's action. Each fades in and out.
class Animator {
public:
    // Entities with different ids are out of step with each other.
    explicit Animator(EntityId id = no_entity);

    const PlayingAnimations& advance(const EntityModel& model, const Activity& activity, double seconds);

    // Nothing if the model has no animation of that name.
    std::optional<PlayingAnimation> playing(const EntityModel& model, std::string_view name) const;

private:
    void play_action(const EntityModel& model, const Activity& activity, double faded);

    PlayingAnimations playing_; // the last is the action
};

} // namespace farvox
