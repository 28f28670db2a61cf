// Works a body's keys, one step at a time, so that it follows a route.
#pragma once

#include "client/bot/navigation/moves.hpp"

#include <utility>

namespace farvox::bot {

class Pilot {
public:
    enum class Status : uint8_t {
        under_way,
        at_door, // it goes on by itself once the door has swung
        arrived,
        lost, // the world changed, or the body is stuck or was moved: the route no longer serves
    };

    explicit Pilot(std::vector<Waypoint> waypoints) : waypoints_(std::move(waypoints)) {}

    // The input for the next step. `last` is that of the step before.
    Input steer(const BlockSource& world, const Body& body, const Input& last);

    Status status() const { return status_; }
    bool is_leaping() const { return status_ == Status::under_way && waypoints_[next_].gait == Gait::leap; }

    // The door that it has been waiting at since the last call.
    std::optional<BlockPos> take_door() { return std::exchange(door_, std::nullopt); }

private:
    const Waypoint& previous() const { return waypoints_[next_ == 0 ? 0 : next_ - 1]; }

    bool runs_through(const Body& body) const;
    bool has_reached(const Body& body, const glm::dvec3& aim) const;
    Status check_leg(const BlockSource& world, const Body& body);
    bool is_leg_open(const BlockSource& world);
    Input walk(const BlockSource& world, const Body& body, const glm::dvec3& aim, Gaze gaze) const;

    std::vector<Waypoint> waypoints_;
    size_t next_ = 0;
    int steps_on_leg_ = 0;
    Status status_ = Status::under_way;
    std::optional<BlockPos> door_;
    std::vector<Move> moves_;
};

// The keys that keep a body where it is: afloat, on its ladder, or in the air.
Input hold_still(const BlockSource& world, const Body& body, const Input& last);

// The look that goes along `way`.
Gaze gaze_along(const glm::dvec3& way);

} // namespace farvox::bot
