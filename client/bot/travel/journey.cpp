#include "client/bot/travel/journey.hpp"

#include "client/bot/actions/editing.hpp"
#include "client/bot/travel/gear.hpp"
#include "client/bot/travel/travel.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace farvox::bot {
namespace {

using navigation::Chore;
using navigation::Gait;
using navigation::PathFollower;

// A time-out waits for a leap to end, since letting go of the keys would drop the bot into the gap.
constexpr Seconds time_for_a_leap{1.5};

// A door that is in the way more often than this on one route is being shut by someone.
constexpr int swings_per_door = 4;

// The next leg is planned while the bot walks this many last waypoints of the present one.
constexpr size_t waypoints_to_plan_in = 6;

bool is_at(const Body& body, const Waypoint& waypoint) {
    const glm::dvec3 away = glm::abs(body.position - waypoint.feet);
    return std::max(away.x, away.z) < body.shape.half_width &&
           (waypoint.support == navigation::Support::water || away.y < 1);
}

} // namespace

Journey::Journey(Driver& driver, const Trip& trip, Deadline deadline, bool is_own_deadline, Client& client)
    : driver_(driver), trip_(trip), what_(trip.what()), deadline_(std::move(deadline)),
      is_own_deadline_(is_own_deadline), watch_(client), planner_(trip, client), id_(driver.begin_journey()) {
    Input input = client.self().input();
    input.fly = trip.how == Travel::flying;
    client.set_input(input);
    let_go(client);
}

Journey::~Journey() {
    driver_.with_any_client([&](Client& client) {
        if (driver_.is_current(id_) && !arrived_) {
            let_go(client);
        }
    });
}

void Journey::run() {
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
void Journey::explain_teleport() {
    driver_.with_client([&](Client& client) {
        check_not_interrupted();
        let_go(client);
    });
    driver_.await_the_server(driver_.deadline({}, "the server's next tick"));
    driver_.with_client([&](Client& client) { watch_.check(client, what_); });
}

void Journey::go() {
    try {
        for (bool is_first = true; !arrived_; is_first = false) {
            take_leg(plan_from_rest(!is_first));
            planner_.check_progress(leg_.waypoints.front(), std::exchange(passed_, 0));
            if (driver_.with_client(is_in_boat)) {
                row();
            } else if (const bool is_at_end = follow(); is_at_end && by_gear_) {
                use_gear(leg_.waypoints.back(), *by_gear_);
            } else {
                arrived_ = is_at_end && leg_.end == Route::End::goal && is_confirmed(leg_.waypoints.back());
            }
        }
    } catch (const TimedOut&) {
        if (is_own_deadline_) { // A script that sets a time-out goes on after TimedOut.
            planner_.explain_time_out();
        }
        throw;
    }
}

void Journey::stand() {
    await([](Client& client) {
        let_go(client);
        return true;
    });
}

void Journey::check_not_interrupted() const {
    if (!driver_.is_current(id_)) {
        planner_.give_up("interrupted", "another call stopped the bot or sent it elsewhere");
    }
}

void Journey::check_current(const Client& client) const {
    check_not_interrupted();
    watch_.check(client, what_);
}

void Journey::await(const Driver::Condition& done) {
    driver_.require(
        [&](Client& client) {
            check_current(client);
            return done(client);
        },
        deadline_);
}

void Journey::allow_for_time_since(TimePoint start) {
    deadline_.allowed += is_own_deadline_ ? driver_.now() - start : Duration();
}

std::optional<Route> Journey::find_leg(const Waypoint& start, bool whole_view) {
    return planner_.find_leg(start, whole_view, [&] {
        driver_.pause(deadline_);
        driver_.with_client([&](Client& client) { check_current(client); });
    });
}

bool Journey::is_ready(const Client& client) const {
    const Body& body = client.self().body();
    const bool is_held = body.on_ground || body.swimming || is_in_boat(client) ||
                         is_on_ladder(client.world(), trip_.agent, body.position);
    const bool ready = trip_.how == Travel::flying ? body.flying : !body.flying && is_held;
    return ready && client.world().block(block_at(body.position));
}

bool Journey::has_whole_view(const Client& client) const {
    return watch_.is_up_to_date(client) && client.progress().complete();
}

// A search of a view that is still loading proves nothing, so it is made again once the view is whole. A plan
// that follows one which got nowhere waits for that too: its way may lead through terrain that is only remembered.
Route Journey::plan_from_rest(bool is_later) {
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

// A leg ends where a glide or a rope begins, and the next is planned from wherever that has led.
void Journey::take_leg(Route route) {
    leg_ = std::move(route);
    const auto takes_gear = [](const Waypoint& to) { return to.gait == Gait::glide || to.gait == Gait::rope; };
    const auto first = std::find_if(leg_.waypoints.begin() + 1, leg_.waypoints.end(), takes_gear);
    by_gear_ = first != leg_.waypoints.end() ? std::optional(*first) : std::nullopt;
    leg_.end = by_gear_ ? Route::End::goal : leg_.end;
    leg_.waypoints.erase(first, leg_.waypoints.end());
}

// False if there is no next leg yet. The bot then stops at the end of this one, and plans from there.
bool Journey::plan_ahead(const std::function<void(std::span<const Waypoint>)>& extend) {
    const bool whole_view = driver_.with_client([&](Client& client) {
        planner_.look_around(client);
        return has_whole_view(client);
    });
    std::optional<Route> next = find_leg(leg_.waypoints.back(), whole_view);
    if (!next || (next->end == Route::End::frontier && next->waypoints.size() <= 2 * waypoints_to_plan_in)) {
        return false;
    }
    planner_.check_progress(next->waypoints.front(), std::exchange(passed_, 0));
    take_leg(*std::move(next));
    driver_.with_client([&](Client& /*locked*/) { extend(leg_.waypoints); });
    return true;
}

// True if it got to the end of `leg_`, which may by then be a later one.
bool Journey::follow() {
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
bool Journey::may_plan_ahead(const PathFollower& follower) const {
    return leg_.end != Route::End::goal && follower.waypoints_left() <= waypoints_to_plan_in &&
           planner_.agent().spare_health == 0 && std::ranges::count(follower.ahead(), Gait::work, &Waypoint::gait) == 0;
}

bool Journey::supervise(PathFollower& follower) {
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
            plans_ahead = plan_ahead(std::bind_front(&PathFollower::extend, &follower));
        } else if (++swings[*door] <= swings_per_door) {
            swing(*door, follower);
        } else {
            planner_.give_up("stuck", "the door at " + text_of(to_cell(*door)) + " does not stay out of the way");
        }
    }
}

void Journey::count_passed(size_t passed, size_t& counted) {
    const size_t more = passed - std::exchange(counted, passed);
    passed_ += more;
    waypoints_until_launch_ -= std::min(waypoints_until_launch_, more);
}

// False if the route no longer serves.
bool Journey::do_chore(const Chore& chore, PathFollower& follower) {
    const TimePoint start = driver_.now();
    try {
        if (chore.digs) {
            dig_or_stop(driver_, [&] { dig_in_sight(driver_, to_cell(chore.pos), Afterwards::stay); });
        } else {
            build(chore.pos);
        }
    } catch (const Refused& refused) {
        stand();
        if (!is_passing(refused.reason())) {
            planner_.note_refusal(chore.pos, refused);
        }
        return false;
    }
    allow_for_time_since(start);
    driver_.with_client([&](Client& /*locked*/) { follower.resume(); });
    return true;
}

void Journey::build(BlockPos pos) {
    const std::string what = "build at " + text_of(to_cell(pos));
    driver_.request(Driver::Pace::edit, what, [&](Client& client) {
        const StateId floor = toolkit_of(client, {.builds = true, .material = trip_.permits.material}).floor;
        if (floor == air) {
            throw refusal(Outcome::missing_items, what);
        }
        return client.set_block(pos, floor);
    });
}

void Journey::swing(BlockPos door, PathFollower& follower) {
    driver_.request(Driver::Pace::edit, "open the door at " + text_of(to_cell(door)),
                    [&](Client& client) { return client.use_block(door); });
    driver_.with_client([&](Client& /*locked*/) { follower.take_door(); }); // It was seen before it swung.
}

// False if the server turns out to have the bot somewhere else.
bool Journey::is_confirmed(const Waypoint& end) {
    bool there = false;
    await([&](Client& client) {
        there = is_at(client.self().body(), end);
        return !there || (watch_.is_up_to_date(client) && is_at(client.self().confirmed_body(), end));
    });
    return there;
}

} // namespace farvox::bot
