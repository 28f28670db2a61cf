// Works a body's keys, one step at a time, so that it follows a route.
#pragma once

#include "common/navigation/earthworks.hpp"
#include "common/navigation/moves.hpp"
#include "common/navigation/run.hpp"

#include <memory>
#include <span>
#include <utility>

namespace farvox::navigation {

// A block that has to be dug or built before a body can go on.
struct Chore {
    BlockPos pos;
    bool digs = true;
};

class PathFollower {
public:
    enum class Status : uint8_t {
        under_way,
        at_door, // it goes on by itself once the door has swung
        at_work, // see take_chore()
        arrived,
        lost, // the world changed, or the body is stuck or was moved: the route no longer serves
    };

    // A route that digs or builds needs the toolkit that it was planned with.
    PathFollower(const Agent& agent, std::vector<Waypoint> waypoints, std::shared_ptr<const Toolkit> toolkit = {});

    // The input for the next step. `last` is that of the step before.
    Input steer(const BlockSource& world, const Body& body, const Input& last);

    // Adds a route that starts where the present one ends, so that the body goes on without a stop.
    void extend(std::span<const Waypoint> onward);

    Status status() const { return status_; }
    size_t waypoints_left() const { return waypoints_.size() - next_; }
    size_t waypoints_passed() const { return passed_; }
    std::span<const Waypoint> ahead() const { return std::span(waypoints_).subspan(next_); }
    bool is_running() const { return run_.has_value(); }

    // Letting go of the keys now might drop the body into a gap.
    bool is_leaping() const;

    // The door that it has been waiting at since the last call.
    std::optional<BlockPos> take_door() { return std::exchange(door_, std::nullopt); }

    // What is to be done at this step: the block of a pillar is due only at the top of a jump. After any other, it
    // waits for resume(), since an edit shows before the server has agreed to it.
    std::optional<Chore> take_chore();
    void resume();

private:
    const Waypoint& previous() const { return waypoints_[next_ == 0 ? 0 : next_ - 1]; }

    bool looks_now() const { return steps_on_leg_ % agent_.steps_between_looks == 0; }
    void pass_waypoint();
    std::optional<Input> run(const BlockSource& world, const Body& body);
    bool start_run(const BlockSource& world, const Body& body, size_t nearest);
    size_t last_to_run_to(const BlockSource& world) const;
    Input vault(const BlockSource& world, const Body& body, Gaze gaze);
    bool is_late() const;
    Status check_work(const BlockSource& world, const Body& body);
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

    std::shared_ptr<const Toolkit> toolkit_;
    std::optional<Chore> chore_;
    bool awaits_chore_ = false;

    std::optional<Run> run_;
    size_t run_end_ = 0; // its waypoint
    int steps_until_rehearsal_ = 0;
};

// The keys that keep a body where it is: afloat, on its ladder, or in the air. A glider flies on, level.
Input hold_still(const BlockSource& world, const Agent& agent, const Body& body, const Input& last);

// The look that goes along `way`.
Gaze gaze_along(const glm::dvec3& way);

} // namespace farvox::navigation
