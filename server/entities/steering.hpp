// What one creature has been told to do, and the keys that do it.
#pragma once

#include "common/navigation/path_follower.hpp"
#include "common/navigation/path_search.hpp"

namespace farvox::server {

struct WalkOrder {
    navigation::Goal goal;
    double speed = 0;   // blocks a second
    bool swims = false; // the way may lead through water
};

// An order replaces the one before. It lasts until the creature arrives, is stuck, or leaves memory.
class Steering {
public:
    enum class Report : uint8_t { arrived, stuck };

    // It keeps to its old route, if it has one, until it is given a new one.
    void walk_to(WalkOrder order);

    // Straight on, hopping up single blocks, and over any edge. `velocity` may point up or down in flight and in water.
    void head(const glm::dvec3& velocity);

    // While it stands still.
    void look_at(const glm::dvec3& point) { looks_at_ = point; }

    void jump() { jumps_ = true; }
    void stop();

    bool is_under_way() const { return walk_ || heading_; }

    // Whether it has keys to press, and so must not sleep.
    bool is_busy() const { return follower_ || heading_ || looks_at_ || jumps_; }

    // Between PathQueue and this: the walk that has no route yet, or null; and its route.
    const WalkOrder* unplanned() const { return walk_ && walk_->needs_route ? &walk_->order : nullptr; }
    void follow(navigation::Route route, const navigation::Agent& agent, const BlockSource& world, const Body& body);

    // Goes up with each order, so that a search for an old one can be told.
    uint32_t orders() const { return orders_; }

    // One step of the body. `gaze` turns after it.
    void step(Body& body, Gaze& gaze, const Abilities& abilities, const BlockSource& world);

    std::optional<Report> take_report() { return std::exchange(report_, std::nullopt); }

private:
    struct Walk {
        WalkOrder order;
        bool needs_route = true;
        bool route_reaches_goal = false;
        double nearest = std::numeric_limits<double>::infinity(); // to the goal, when a route has ended
        int fruitless_routes = 0;
    };

    Input follow_route(const Body& body, const BlockSource& world);
    Input keep_heading(const Body& body, const glm::dvec3& velocity);
    void end_route(const Body& body, bool arrived);
    void finish(Report report);

    std::optional<Walk> walk_;
    std::optional<navigation::PathFollower> follower_;
    std::optional<glm::dvec3> heading_;
    std::optional<glm::dvec3> looks_at_;
    bool jumps_ = false;
    double speed_ = 0;
    int stalled_steps_ = 0;
    glm::dvec3 stalled_at_{0};
    uint32_t orders_ = 0;
    Input last_;
    std::optional<Report> report_;
};

// How a creature searches: it opens no door, leaps no gap, and takes no fall that would hurt a player.
navigation::Agent agent_of(const BodyShape& shape, const Abilities& abilities, const WalkOrder& order);

} // namespace farvox::server
