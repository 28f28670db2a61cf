// Keeps a body near something that moves. It plans as it goes, a little at each step, and so needs no thread.
#pragma once

#include "common/navigation/boat_follower.hpp"
#include "common/navigation/path_follower.hpp"
#include "common/navigation/path_search.hpp"

namespace farvox::navigation {

// A new route takes the place of the one in hand only where the body can run onto it, so it loses no speed to planning.
// It aims nearer than it has to get, and so does not brake for a leader who is still moving.
class Pursuit {
public:
    using ToolkitSource = std::function<std::shared_ptr<const Toolkit>()>;

    // With a toolkit it digs and builds, once brief searches have found no other way.
    Pursuit(const Agent& agent, double within, ToolkitSource toolkit = {})
        : agent_(agent), within_(within), toolkit_source_(std::move(toolkit)) {}

    // For its next route. An agent that rows, and whose body rides, is in its boat.
    void set_agent(const Agent& agent) { agent_ = agent; }

    // `leader` is where their feet are, if that is known.
    Input steer(const BlockSource& world, const Body& body, const Input& last, const std::optional<glm::dvec3>& leader);

    // The door that it has been waiting at since the last call.
    std::optional<BlockPos> take_door() { return follower_ ? follower_->take_door() : std::nullopt; }

    // After taking one, it keeps to its route until it is told how that went.
    std::optional<Chore> take_chore();
    void end_chore(bool is_done);

    // What is left of its route on foot.
    std::span<const Waypoint> ahead() const {
        return is_under_way() && follower_ ? follower_->ahead() : std::span<const Waypoint>();
    }

    // Its boat has stopped short of where the route goes on.
    bool is_aground(const BlockSource& world) const;

    // It plans anew.
    void drop_route();

private:
    bool is_under_way() const;
    void start_search(const BlockSource& world, const Body& body, const glm::dvec3& leader);
    std::optional<Input> change_route(const BlockSource& world, const Body& body, const Input& last, Route route);

    Agent agent_;
    double within_;
    ToolkitSource toolkit_source_;
    Agent searcher_;                         // it walks where that keeps up
    std::shared_ptr<const Toolkit> toolkit_; // of the last search
    std::optional<PathSearch> search_;
    std::optional<PathFollower> follower_;
    std::optional<BoatFollower> rower_;
    bool is_in_boat_ = false;
    bool has_chore_ = false;
    glm::dvec3 sought_{0};
    int steps_until_search_ = 0;
    int short_routes_ = 0; // in a row, or such as took work
};

} // namespace farvox::navigation
