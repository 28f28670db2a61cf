#include "client/bot/travel/journey.hpp"

#include "client/bot/actions/editing.hpp"
#include "client/bot/travel/boating.hpp"
#include "client/bot/travel/displacement_watch.hpp"
#include "client/bot/travel/getting_up.hpp"
#include "common/navigation/boat_follower.hpp"
#include "common/navigation/path_follower.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace farvox::bot {
namespace {

using navigation::BoatFollower;
using navigation::Chore;
using navigation::PathFollower;

constexpr Seconds time_for_a_block{1};

// A time-out waits for a leap to end, since letting go of the keys would drop the bot into the gap.
constexpr Seconds time_for_a_leap{1.5};

// A door that is in the way more often than this on one route is being shut by someone.
constexpr int swings_per_door = 4;

// The next leg is planned while the bot walks this many last waypoints of the present one.
constexpr size_t waypoints_to_plan_in = 6;
constexpr size_t waypoints_to_plan_in_a_boat = 16;

// In waypoints. Where the leg ends before the water does, fewer will do.
constexpr size_t shortest_voyage = 24;
constexpr size_t shortest_voyage_into_the_unknown = 8;

constexpr size_t cells_to_a_boat = 2000;
constexpr double beside_a_boat = 1.5;

void let_go(Client& client) {
    client.set_steering(nullptr);
    client.set_input(hold_still(client.world(), able_as({}, client), client.self().body(), client.self().input()));
}

// The world is not as the plan had it, but nobody forbids the edit.
bool is_passing(const Refused& refused) {
    constexpr std::array passing{Outcome::body_in_the_way, Outcome::too_fast,     Outcome::occupied,
                                 Outcome::nothing_there,   Outcome::out_of_reach, Outcome::out_of_sight,
                                 Outcome::missing_items};
    return std::ranges::any_of(passing, [&](Outcome outcome) { return refused.reason() == name_of(outcome); });
}

bool is_at(const Body& body, const Waypoint& waypoint) {
    const glm::dvec3 away = glm::abs(body.position - waypoint.feet);
    return std::max(away.x, away.z) < body.shape.half_width &&
           (waypoint.support == navigation::Support::water || away.y < 1);
}

class Journey {
public:
    // Call with the client locked.
    Journey(Driver& driver, const Trip& trip, Deadline deadline, bool is_own_deadline, Client& client)
        : driver_(driver), trip_(trip), what_(trip.what()), deadline_(std::move(deadline)),
          is_own_deadline_(is_own_deadline), watch_(client), planner_(trip, client), id_(driver.begin_journey()) {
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
        try {
            go();
        } catch (const NoPath& failure) {
            if (!trip_.settles || !is_unreachable(failure)) {
                throw;
            }
            deadline_.start = is_own_deadline_ ? driver_.now() : deadline_.start;
            stand();
            planner_.settle();
            go();
        }
    }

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
    void go() {
        try {
            for (bool is_first = true; !arrived_; is_first = false) {
                leg_ = plan_from_rest(!is_first);
                planner_.check_progress(leg_.waypoints.front(), std::exchange(passed_, 0));
                if (driver_.with_client(is_in_boat)) {
                    row();
                } else {
                    arrived_ = follow() && leg_.end == Route::End::goal && is_confirmed(leg_.waypoints.back());
                }
            }
        } catch (const TimedOut&) {
            if (is_own_deadline_) { // A script that sets a time-out goes on after TimedOut.
                planner_.explain_time_out();
            }
            throw;
        }
    }

    void stand() {
        await([](Client& client) {
            let_go(client);
            return true;
        });
    }

    template <typename Follower>
    void steer_by(const std::shared_ptr<Follower>& follower) {
        await([&](Client& client) {
            client.set_steering([follower, &world = client.world()](const Body& body, const Input& last) {
                return follower->steer(world, body, last);
            });
            return true;
        });
    }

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
        const bool is_held = body.on_ground || body.swimming || is_in_boat(client) ||
                             is_on_ladder(client.world(), trip_.agent, body.position);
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
    template <typename Follower>
    bool plan_ahead(Follower& follower) {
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
        const auto follower = std::make_shared<PathFollower>(planner_.agent(), leg_.waypoints, planner_.toolkit());
        steer_by(follower);
        try {
            return supervise(*follower);
        } catch (const TimedOut&) {
            const auto may_let_go = [&](Client& client) {
                const Body& body = client.self().body();
                return !follower->is_leaping() && (!follower->is_running() || body.on_ground || body.swimming);
            };
            driver_.wait(may_let_go, time_for_a_leap);
            throw;
        }
    }

    // Work and falls change what the next plan starts from.
    bool may_plan_ahead(const PathFollower& follower) const {
        return leg_.end != Route::End::goal && follower.waypoints_left() <= waypoints_to_plan_in &&
               planner_.agent().spare_health == 0 &&
               std::ranges::count(follower.ahead(), navigation::Gait::work, &Waypoint::gait) == 0;
    }

    bool supervise(PathFollower& follower) {
        std::map<BlockPos, int> swings;
        size_t counted = 0;
        for (bool plans_ahead = trip_.how == Travel::on_foot;;) {
            std::optional<BlockPos> door;
            std::optional<Chore> chore;
            std::optional<glm::dvec3> voyage;
            std::optional<bool> at_end;
            await([&](Client& client) {
                count_passed(follower.waypoints_passed(), counted);
                door = follower.take_door();
                chore = follower.take_chore();
                voyage = way_of_voyage(client, follower.ahead());
                const PathFollower::Status status = follower.status();
                if (status == PathFollower::Status::arrived || status == PathFollower::Status::lost) {
                    client.set_steering(nullptr);
                    at_end = status == PathFollower::Status::arrived;
                }
                return at_end || door || chore || voyage || (plans_ahead && may_plan_ahead(follower));
            });
            if (at_end.has_value()) {
                return *at_end;
            }
            if (voyage) {
                launch(*voyage);
                return false;
            }
            if (chore) {
                if (!do_chore(*chore, follower)) {
                    return false;
                }
            } else if (!door) {
                plans_ahead = plan_ahead(follower);
            } else if (++swings[*door] <= swings_per_door) {
                swing(*door, follower);
            } else {
                planner_.give_up("stuck", "the door at " + text_of(to_cell(*door)) + " does not stay out of the way");
            }
        }
    }

    void count_passed(size_t passed, size_t& counted) {
        const size_t more = passed - std::exchange(counted, passed);
        passed_ += more;
        waypoints_until_launch_ -= std::min(waypoints_until_launch_, more);
    }

    // False if the route no longer serves.
    bool do_chore(const Chore& chore, PathFollower& follower) {
        const TimePoint start = driver_.now();
        try {
            if (chore.digs) {
                dig_or_stop(driver_, [&] { dig_in_sight(driver_, to_cell(chore.pos), Afterwards::stay); });
            } else {
                build(chore.pos);
            }
        } catch (const Refused& refused) {
            stand();
            if (!is_passing(refused)) {
                planner_.note_refusal(chore.pos, refused);
            }
            return false;
        }
        deadline_.allowed += is_own_deadline_ ? driver_.now() - start : Duration();
        driver_.with_client([&](Client& /*locked*/) { follower.resume(); });
        return true;
    }

    void build(BlockPos pos) {
        const std::string what = "build at " + text_of(to_cell(pos));
        driver_.request(Driver::Pace::edit, what, [&](Client& client) {
            const StateId floor = toolkit_of(client, {.builds = true, .material = trip_.permits.material}).floor;
            if (floor == air) {
                throw refusal(Outcome::missing_items, what);
            }
            return client.set_block(pos, floor);
        });
    }

    // Where the bow would point, if it is time to launch the boat.
    std::optional<glm::dvec3> way_of_voyage(const Client& client, std::span<const Waypoint> ahead) const {
        const Body& body = client.self().body();
        if (!planner_.agent().rows || !body.swimming || waypoints_until_launch_ > 0) {
            return std::nullopt;
        }
        const size_t afloat = count_afloat(client.world(), ahead.first(std::min(ahead.size(), shortest_voyage)));
        const bool goes_on = afloat == ahead.size() && leg_.end != Route::End::goal;
        const Waypoint here{feet_in(block_at(body.position)), navigation::Support::water};
        if (afloat < (goes_on ? shortest_voyage_into_the_unknown : shortest_voyage) ||
            here.feet.y != ahead.front().feet.y || !has_room_for_boat(client.world(), here)) {
            return std::nullopt;
        }
        return ahead[afloat - 1].feet - here.feet;
    }

    void launch(const glm::dvec3& way) {
        stand();
        waypoints_until_launch_ = shortest_voyage;
        launch_boat(driver_, way);
        watch_ = driver_.with_client([](Client& client) { return DisplacementWatch(client); });
    }

    // As far as the route leads over water. It stays aboard if only the plan has run out.
    void row() {
        const auto follower = std::make_shared<BoatFollower>(leg_.waypoints);
        size_t counted = 0;
        if (trip_.may_row) {
            steer_by(follower);
        }
        for (bool plans_ahead = true, is_over = !trip_.may_row; !is_over;) {
            await([&](Client& client) {
                count_passed(follower->waypoints_passed(), counted);
                is_over = follower->has_stopped() || !is_in_boat(client) || client.self().mount().is_passenger;
                return is_over || (plans_ahead && leg_.end != Route::End::goal &&
                                   follower->ahead().size() <= waypoints_to_plan_in_a_boat);
            });
            plans_ahead = !is_over && plan_ahead(*follower);
        }
        stand();
        const bool is_at_sea = driver_.with_client([&](Client& client) {
            return count_afloat(client.world(), follower->ahead()) == follower->ahead().size();
        });
        if (!is_at_sea || leg_.end == Route::End::goal || counted == 0) {
            go_ashore();
        }
    }

    void go_ashore() {
        const std::optional<EntityId> boat = leave_boat(driver_);
        watch_ = driver_.with_client([](Client& client) { return DisplacementWatch(client); });
        waypoints_until_launch_ = shortest_voyage_into_the_unknown;
        if (!boat || !trip_.may_row || take_up_boat(driver_, *boat)) {
            return;
        }
        std::optional<Route> route;
        await([&](Client& client) {
            if (const std::optional<BlockPos> cell = find_boat(client, *boat); cell && is_ready(client)) {
                size_t budget = cells_to_a_boat;
                const Waypoint start = first_waypoint(client.world(), trip_.agent, client.self().body());
                route =
                    navigation::PathSearch(trip_.agent, start, {*cell, beside_a_boat}).advance(client.world(), budget);
            }
            return is_ready(client);
        });
        if (route && route->end == Route::End::goal) {
            leg_ = *std::move(route);
            follow();
            take_up_boat(driver_, *boat);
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
    bool is_own_deadline_; // the caller gave none
    DisplacementWatch watch_;
    Planner planner_;
    uint64_t id_;
    Route leg_;
    size_t passed_ = 0; // waypoints, since the last plan
    size_t waypoints_until_launch_ = 0;
    bool arrived_ = false;
};

} // namespace

// A mod or a mount may change how the bot moves. It then dares no leap, and if it cannot move at all, it finds itself
// stuck. In a boat it plans as a swimmer.
Agent able_as(Agent agent, const Client& client) {
    const bool rides = client.self().body().riding && !is_in_boat(client);
    const Abilities& present = rides ? client.self().mount().abilities : client.welcome().abilities;
    agent.shape = rides ? client.self().mount().shape : agent.shape;
    agent.leaps = agent.leaps && !rides && present.walk_speed == agent.abilities.walk_speed &&
                  present.jump_speed == agent.abilities.jump_speed;

    constexpr double least_speed = 0.5;
    agent.abilities = present;
    agent.abilities.walk_speed = std::max(present.walk_speed, least_speed);
    agent.abilities.swim_speed = std::max(present.swim_speed, least_speed);
    agent.abilities.sprint_speed = std::max(present.sprint_speed, least_speed);
    return agent;
}

void travel(Driver& driver, const Trip& wanted, Timeout timeout) {
    get_up(driver);
    Trip trip = wanted;
    std::optional<Journey> journey;
    driver.with_client([&](Client& client) {
        check_permits(client, trip.permits);
        trip.agent = able_as(wanted.agent, client);
        if (trip.how == Travel::flying && !client.welcome().abilities.may_fly) {
            throw refusal(Outcome::not_allowed, "fly", "this server's players may not");
        }
        const double distance = trip.goal.distance_from(client.self().body().position);
        const Seconds allowed = timeout.value_or(driver.options().timeout + distance * time_for_a_block);
        journey.emplace(driver, trip, driver.deadline(allowed, "the bot to get to " + trip.destination()), !timeout,
                        client);
    });
    try {
        journey.value().run();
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
