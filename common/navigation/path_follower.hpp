// Works a body's keys, one step at a time, so that it follows a route.
#pragma once

#include "common/navigation/moves.hpp"

#include <span>
#include <utility>

namespace farvox::navigation {

class PathFollower {
public:
    enum class Status : uint8_t {
        under_way,
        at_door, // it goes on by itself once the door has swung
        arrived,
        lost, // the world changed, or the body is stuck or was moved: the route no longer serves
    };

    PathFollower(const Agent& agent, std::vector<Waypoint> waypoints);

    // The input for the next step. `last` is that of the step before.
    Input steer(const BlockSource& world, const Body& body, const Input& last);

    // Adds a route that starts where the present one ends, so that the body goes on without a stop.
    void extend(std::span<const Waypoint> onward);

    Status status() const { return status_; }
    size_t waypoints_left() const { return waypoints_.size() - next_; }
    size_t waypoints_passed() const { return passed_; }
    bool is_leaping() const { return status_ == Status::under_way && waypoints_[next_].gait == Gait::leap; }

    // The door that it has been waiting at since the last call.
    std::optional<BlockPos> take_door() { return std::exchange(door_, std::nullopt); }

private:
    const Waypoint& previous() const { return waypoints_[next_ == 0 ? 0 : next_ - 1]; }

    bool looks_now() const { return steps_on_leg_ % agent_.steps_between_looks == 0; }
    glm::dvec3 aim_for(const BlockSource& world, const Waypoint& waypoint) const;
    bool runs_through(const Body& body) const;
    bool has_reached(const Body& body, const glm::dvec3& aim) const;
    Status check_leg(const BlockSource& world, const Body& body);
    bool is_leg_open(const BlockSource& world);
    Input walk(const BlockSource& world, const Body& body, const glm::dvec3& aim, Gaze gaze) const;

    Agent agent_;
    double leeway_; // from 0 to 1: how much of the usual distance from a waypoint the body's width allows
    std::vector<Waypoint> waypoints_;
    size_t next_ = 0;
    size_t passed_ = 0;
    int steps_on_leg_ = 0;
    glm::dvec3 aim_{0}; // for the next waypoint, as it last looked
    Status status_ = Status::under_way;
    std::optional<BlockPos> door_;
    std::vector<Move> moves_;
};

// The keys that keep a body where it is: afloat, on its ladder, or in the air.
Input hold_still(const BlockSource& world, const Agent& agent, const Body& body, const Input& last);

// The look that goes along `way`.
Gaze gaze_along(const glm::dvec3& way);

} // namespace farvox::navigation
