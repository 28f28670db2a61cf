#include "client/bot/journey.hpp"

#include "client/bot/displacement_watch.hpp"
#include "client/bot/getting_up.hpp"
#include "common/navigation/path_follower.hpp"

#include <glm/geometric.hpp>

#include <utility>

namespace farvox::bot {
namespace {

using navigation::PathFollower;

constexpr Seconds time_for_a_block{1};

// A time-out waits for a leap to end, since letting go of the keys would drop the bot into the gap.
constexpr Seconds time_for_a_leap{1.5};

// A door that is in the way more often than this on one route is being shut by someone.
constexpr int swings_per_door = 4;

// The next leg is planned while the bot walks this many last waypoints of the present one.
constexpr size_t waypoints_to_plan_in = 6;

// A mod or a mount may change how the bot moves. It then dares no leap, and if it cannot move at all, it finds itself
// stuck.
Agent able_as(Agent agent, const Client& client) {
    const bool rides = client.self().body().riding;
    const Abilities& present = rides ? client.self().mount().abilities : client.welcome().abilities;
    if (rides) {
        agent.shape = client.self().mount().shape;
        agent.abilities = present;
        agent.leaps = false;
    }
    constexpr double least_speed = 0.5;
    agent.leaps = agent.leaps && present.walk_speed == agent.abilities.walk_speed &&
                  present.jump_speed == agent.abilities.jump_speed;
    agent.abilities.walk_speed = std::max(present.walk_speed, least_speed);
    agent.abilities.swim_speed = std::max(present.swim_speed, least_speed);
    agent.abilities.sprint_speed = std::max(present.sprint_speed, least_speed);
    agent.abilities.jump_speed = present.jump_speed;
    return agent;
}

void let_go(Client& client) {
    client.set_steering(nullptr);
    client.set_input(hold_still(client.world(), able_as({}, client), client.self().body(), client.self().input()));
}

bool is_at(const Body& body, const Waypoint& waypoint) {
    const glm::dvec3 away = glm::abs(body.position - waypoint.feet);
    return std::max(away.x, away.z) < body.shape.half_width &&
           (waypoint.support == navigation::Support::water || away.y < 1);
}

class Journey {
public:
    // Call with the client locked.
    Journey(Driver& driver, const Trip& trip, Deadline deadline, Client& client)
        : driver_(driver), trip_(trip), what_(trip.what()), deadline_(std::move(deadline)), watch_(client),
          planner_(trip, client), id_(driver.begin_journey()) {
        Input input = client.self().input();
        input.fly = trip.how == Travel::flying;
        client.set_input(input);
        let_go(client);
    }

    Journey(const Journey&) = delete;
    Journey& operator=(const Journey&) = delete;

    ~Journey() {
        driver_.with_any_client([&](Client& client) {
            if (driver_.is_current(id_) && !arrived_) {
                let_go(client);
            }
        });
    }

    void run() {
        for (bool is_first = true; !arrived_; is_first = false) {
            leg_ = plan_from_rest(!is_first);
            planner_.check_progress(leg_.waypoints.front(), std::exchange(passed_, 0));
            arrived_ = follow() && leg_.end == Route::End::goal && is_confirmed(leg_.waypoints.back());
        }
    }

    const Planner& planner() const { return planner_; }

    // A death is a teleport too, and the snapshot that shows it may overtake the message that says why.
    void explain_teleport() {
        driver_.with_client([&](Client& client) {
            check_not_interrupted();
            let_go(client);
        });
        driver_.await_the_server(driver_.deadline({}, "the server's next tick"));
        driver_.with_client([&](Client& client) { watch_.check(client, what_); });
    }

private:
    void check_not_interrupted() const {
        if (!driver_.is_current(id_)) {
            planner_.give_up("interrupted", "another call stopped the bot or sent it elsewhere");
        }
    }

    void check_current(const Client& client) const {
        check_not_interrupted();
        watch_.check(client, what_);
    }

    void await(const Driver::Condition& done) {
        driver_.require(
            [&](Client& client) {
                check_current(client);
                return done(client);
            },
            deadline_);
    }

    std::optional<Route> find_leg(const Waypoint& start, bool whole_view) {
        return planner_.find_leg(start, whole_view, [&] {
            driver_.pause(deadline_);
            driver_.with_client([&](Client& client) { check_current(client); });
        });
    }

    bool is_ready(const Client& client) const {
        const Body& body = client.self().body();
        const bool is_held =
            body.on_ground || body.swimming || is_on_ladder(client.world(), trip_.agent, body.position);
        const bool ready = trip_.how == Travel::flying ? body.flying : !body.flying && is_held;
        return ready && client.world().block(block_at(body.position));
    }

    bool has_whole_view(const Client& client) const {
        return watch_.is_up_to_date(client) && client.progress().complete();
    }

    // A search of a view that is still loading proves nothing, so it is made again once the view is whole. A plan
    // that follows one which got nowhere waits for that too: its way may lead through terrain that is only remembered.
    Route plan_from_rest(bool is_later) {
        for (bool whole_view = false;; whole_view = true) {
            Body body;
            await([&](Client& client) {
                const bool needs_view = whole_view || (is_later && passed_ == 0);
                if (!is_ready(client) || (needs_view && !has_whole_view(client))) {
                    return false;
                }
                whole_view = has_whole_view(client);
                planner_.look_around(client);
                body = client.self().body();
                return true;
            });
            if (std::optional<Route> leg = find_leg(planner_.first_waypoint(body), whole_view)) {
                return *std::move(leg);
            }
            if (whole_view) {
                // The bot may have just fallen to its death, which would be the better explanation.
                driver_.await_the_server(deadline_);
                driver_.with_client([&](Client& client) { check_current(client); });
                planner_.explain_failure();
            }
        }
    }

    // False if there is no next leg yet. The bot then stops at the end of this one, and plans from there.
    bool plan_ahead(PathFollower& follower) {
        const bool whole_view = driver_.with_client([&](Client& client) {
            planner_.look_around(client);
            return has_whole_view(client);
        });
        std::optional<Route> next = find_leg(leg_.waypoints.back(), whole_view);
        if (!next || (next->end == Route::End::frontier && next->waypoints.size() <= 2 * waypoints_to_plan_in)) {
            return false;
        }
        planner_.check_progress(next->waypoints.front(), std::exchange(passed_, 0));
        leg_ = *std::move(next);
        driver_.with_client([&](Client& /*locked*/) { follower.extend(leg_.waypoints); });
        return true;
    }

    // True if it got to the end of `leg_`, which may by then be a later one.
    bool follow() {
        const auto follower = std::make_shared<PathFollower>(trip_.agent, leg_.waypoints);
        await([&](Client& client) {
            client.set_steering([follower, &world = client.world()](const Body& body, const Input& last) {
                return follower->steer(world, body, last);
            });
            return true;
        });

        try {
            return supervise(*follower);
        } catch (const TimedOut&) {
            driver_.wait([&](Client& /*locked*/) { return !follower->is_leaping(); }, time_for_a_leap);
            throw;
        }
    }

    bool supervise(PathFollower& follower) {
        std::map<BlockPos, int> swings;
        size_t counted = 0;
        for (bool plans_ahead = trip_.how == Travel::on_foot;;) {
            std::optional<BlockPos> door;
            std::optional<bool> at_end;
            await([&](Client& client) {
                const size_t passed = follower.waypoints_passed();
                passed_ += passed - std::exchange(counted, passed);
                door = follower.take_door();
                const PathFollower::Status status = follower.status();
                if (status == PathFollower::Status::arrived || status == PathFollower::Status::lost) {
                    client.set_steering(nullptr);
                    at_end = status == PathFollower::Status::arrived;
                }
                return at_end.has_value() || door.has_value() ||
                       (plans_ahead && leg_.end != Route::End::goal &&
                        follower.waypoints_left() <= waypoints_to_plan_in);
            });
            if (at_end.has_value()) {
                return *at_end;
            }
            if (!door) {
                plans_ahead = plan_ahead(follower);
            } else if (++swings[*door] <= swings_per_door) {
                swing(*door, follower);
            } else {
                planner_.give_up("stuck", "the door at " + text_of(to_cell(*door)) + " does not stay out of the way");
            }
        }
    }

    void swing(BlockPos door, PathFollower& follower) {
        driver_.request(Driver::Pace::edit, "open the door at " + text_of(to_cell(door)),
                        [&](Client& client) { return client.use_block(door); });
        driver_.with_client([&](Client& /*locked*/) { follower.take_door(); }); // It was seen before it swung.
    }

    // False if the server turns out to have the bot somewhere else.
    bool is_confirmed(const Waypoint& end) {
        bool there = false;
        await([&](Client& client) {
            there = is_at(client.self().body(), end);
            return !there || (watch_.is_up_to_date(client) && is_at(client.self().confirmed_body(), end));
        });
        return there;
    }

    Driver& driver_;
    const Trip& trip_;
    std::string what_;
    Deadline deadline_;
    DisplacementWatch watch_;
    Planner planner_;
    uint64_t id_;
    Route leg_;
    size_t passed_ = 0; // waypoints, since the last plan
    bool arrived_ = false;
};

} // namespace

void travel(Driver& driver, const Trip& wanted, Timeout timeout) {
    get_up(driver);
    Trip trip = wanted;
    std::optional<Journey> journey;
    driver.with_client([&](Client& client) {
        trip.agent = able_as(wanted.agent, client);
        if (trip.how == Travel::flying && !client.welcome().abilities.may_fly) {
            throw refusal(Outcome::not_allowed, "fly", "this server's players may not");
        }
        const double distance = trip.goal.distance_from(client.self().body().position);
        const Seconds allowed = timeout.value_or(driver.options().timeout + distance * time_for_a_block);
        journey.emplace(driver, trip, driver.deadline(allowed, "the bot to get to " + trip.destination()), client);
    });
    try {
        journey.value().run();
    } catch (const TimedOut&) {
        if (!timeout) { // A script that sets its own time-out goes on after TimedOut.
            journey.value().planner().explain_time_out();
        }
        throw;
    } catch (const NoPath& failure) {
        if (failure.reason() == "teleported") {
            journey.value().explain_teleport();
        }
        throw;
    }
}

bool is_unreachable(const NoPath& failure) {
    return failure.reason() != "interrupted" && failure.reason() != "died" && failure.reason() != "teleported";
}

void turn(Client& client, Gaze gaze) {
    Input input = client.self().input();
    input.gaze = gaze;
    client.set_input(input);
}

void halt(Driver& driver, Client& client) {
    driver.begin_journey();
    let_go(client);
}

} // namespace farvox::bot
