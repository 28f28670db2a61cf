// Takes a bot to a goal: plans on the caller's thread, steers on the I/O thread, and plans again when it must.
#pragma once

#include "client/bot/driver.hpp"
#include "client/bot/travel/displacement_watch.hpp"
#include "client/bot/travel/planner.hpp"
#include "common/navigation/path_follower.hpp"

namespace farvox::bot {

class Journey {
public:
    // Call with the client locked.
    Journey(Driver& driver, const Trip& trip, Deadline deadline, bool is_own_deadline, Client& client);
    Journey(const Journey&) = delete;
    Journey& operator=(const Journey&) = delete;
    ~Journey();

    void run();

    // Throws the better explanation of a teleport, if there is one.
    void explain_teleport();

private:
    void go();
    void stand();
    void check_not_interrupted() const;
    void check_current(const Client& client) const;
    void await(const Driver::Condition& done);
    void allow_for_time_since(TimePoint start);

    template <typename Follower>
    void steer_by(const std::shared_ptr<Follower>& follower) {
        await([&](Client& client) {
            client.set_steering([follower, &world = client.world()](const Body& body, const Input& last) {
                return follower->steer(world, body, last);
            });
            return true;
        });
    }

    std::optional<Route> find_leg(const Waypoint& start, bool whole_view);
    bool is_ready(const Client& client) const;
    bool has_whole_view(const Client& client) const;
    Route plan_from_rest(bool is_later);
    void take_leg(Route route);
    bool plan_ahead(const std::function<void(std::span<const Waypoint>)>& extend);
    bool may_plan_ahead(const navigation::PathFollower& follower) const;

    bool follow();
    bool supervise(navigation::PathFollower& follower);
    void count_passed(size_t passed, size_t& counted);
    bool do_chore(const navigation::Chore& chore, navigation::PathFollower& follower);
    void build(BlockPos pos);
    void swing(BlockPos door, navigation::PathFollower& follower);
    bool is_confirmed(const Waypoint& end);

    // journey_gear.cpp
    std::optional<glm::dvec3> way_of_voyage(const Client& client, std::span<const Waypoint> ahead) const;
    void launch(const glm::dvec3& way);
    void row();
    void go_ashore();
    void use_gear(Waypoint from, Waypoint to);
    bool glide(const Waypoint& to);
    bool climb_rope(const Waypoint& from, const Waypoint& to);
    bool walk_nearby(const Goal& goal);

    Driver& driver_;
    const Trip& trip_;
    std::string what_;
    Deadline deadline_;
    bool is_own_deadline_; // the caller gave none
    DisplacementWatch watch_;
    Planner planner_;
    uint64_t id_;
    Route leg_;
    std::optional<Waypoint> by_gear_; // the glide or the rope that follows the leg
    size_t passed_ = 0;               // waypoints, since the last plan
    size_t waypoints_until_launch_ = 0;
    bool arrived_ = false;
};

} // namespace farvox::bot
