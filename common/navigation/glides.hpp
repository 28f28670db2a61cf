// Flights from a cliff under a glider, which are rehearsed with step_body before they are made.
#pragma once

#include "common/navigation/goal.hpp"
#include "common/navigation/moves.hpp"

namespace farvox::navigation {

// Runs off the edge, opens the wing, and makes for a point on the ground, over which it circles while it is too high.
// It steers by where the body is, so lift that no rehearsal knew of does not lead it astray.
class GlideFollower {
public:
    GlideFollower(const Agent& agent, const glm::dvec3& aim) : agent_(agent), aim_(aim) {}

    Input steer(const BlockSource& world, const Body& body, const Input& last);

    // The body is at rest again.
    bool is_over() const { return is_over_; }
    bool has_flown() const { return has_flown_; }

private:
    Agent agent_;
    glm::dvec3 aim_;
    int steps_ = 0;
    bool has_flown_ = false;
    bool is_over_ = false;
};

// Whether a flight from here lands unhurt at the height of `aim`, within a circle's width of it.
bool can_glide(const BlockSource& world, const Agent& agent, Body body, const glm::dvec3& aim);

// Whether there is room for a wing to open beside a waypoint.
bool is_cliff_edge(const BlockSource& world, const Waypoint& at);

// Replaces `moves` with the longest flight toward the goal, and one straight out from each edge.
void find_glides(const BlockSource& world, const Agent& agent, const Waypoint& from, const Goal& goal,
                 std::vector<Move>& moves);

} // namespace farvox::navigation
