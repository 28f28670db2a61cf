// Keeps a body near something that moves. It plans as it goes, a little at each step, and so needs no thread.
#pragma once

#include "common/navigation/path_follower.hpp"
#include "common/navigation/path_search.hpp"

namespace farvox::navigation {

// A new route takes the place of the one in hand only where the body can run onto it, so it loses no speed to planning.
// It aims nearer than it has to get, and so does not brake for a leader who is still moving.
class Pursuit {
public:
    Pursuit(const Agent& agent, double within) : agent_(agent), within_(within) {}

    // For its next route.
    void set_agent(const Agent& agent) { agent_ = agent; }

    // `leader` is where their feet are, if that is known.
    Input steer(const BlockSource& world, const Body& body, const Input& last, const std::optional<glm::dvec3>& leader);

    // The door that it has been waiting at since the last call.
    std::optional<BlockPos> take_door() { return follower_ ? follower_->take_door() : std::nullopt; }

private:
    bool is_under_way() const;
    void start_search(const BlockSource& world, const Body& body, const glm::dvec3& leader);
    std::optional<Input> change_route(const BlockSource& world, const Body& body, const Input& last, Route route);

    Agent agent_;
    double within_;
    Agent searcher_; // it walks where that keeps up
    std::optional<PathSearch> search_;
    std::optional<PathFollower> follower_;
    glm::dvec3 sought_{0};
    int steps_until_search_ = 0;
    int short_routes_ = 0; // in a row
};

} // namespace farvox::navigation
