// Chooses and times the animations of one entity from what its body does.
#pragma once

#include "common/entity/model_pose.hpp"
#include "common/entity/pose.hpp"

namespace farvox {

struct Activity {
    Pose pose;
    double speed = 0; // over the ground, in blocks a second
    bool holds_item = false;
    float swing = 0; // a stroke of the arm runs from 0 to 1
};

// It plays those that a model has of the animations named idle, walk, sneak, swim, fly, hold and swing. Each fades in
// and out, and all but the last loop.
class Animator {
public:
    // Entities with different ids are out of step with each other.
    explicit Animator(EntityId id = no_entity);

    const PlayingAnimations& advance(const EntityModel& model, const Activity& activity, double seconds);

    // Nothing if the model has no animation of that name.
    std::optional<PlayingAnimation> playing(const EntityModel& model, std::string_view name) const;

private:
    PlayingAnimations playing_;
};

} // namespace farvox
