// A straight run to a waypoint, over whatever lies between, which is rehearsed with step_body before it is made.
#pragma once

#include "common/navigation/footing.hpp"

#include <vector>

namespace farvox::navigation {

// Whether the next step would leave the ground.
bool is_at_brink(const BlockSource& world, const Agent& agent, const Body& body);

// By one step, which led from `before` to `after`.
bool is_hurt(const BlockSource& world, const Body& before, const Body& after);

// Movement is deterministic, so keys that took a copy of a body there unhurt do the same for the body itself. Every run
// ends nearly at rest, so it is safe to make all of it when no other is found on the way.
class Run {
public:
    // Nothing if it would hurt, stall or take long. If `to` is reached by Gait::vault, it takes off at the first brink.
    static std::optional<Run> rehearse(const BlockSource& world, const Agent& agent, Body body, const Waypoint& to);

    bool is_over() const { return next_ + 1 == steps_.size(); }

    // Whether the body is where the rehearsal had it.
    bool is_on_course(const Body& body) const { return body.position == steps_[next_].body.position; }

    // Takes two of the coming steps again, to see that the world has not changed there. Call it at each step.
    bool is_still_open(const BlockSource& world, const Agent& agent) const;

    Input take_input() { return steps_[next_++].input; }

private:
    struct Step {
        Body body; // before it
        Input input;
    };

    std::vector<Step> steps_; // and last the body at the end
    size_t next_ = 0;
};

} // namespace farvox::navigation
