#include "client/bot/navigation/journey.hpp"

#include "client/bot/conversions.hpp"
#include "client/bot/limits.hpp"
#include "client/bot/navigation/pilot.hpp"
#include "client/bot/surroundings.hpp"

#include <glm/geometric.hpp>

namespace farvox::bot {
namespace {

constexpr Seconds time_for_a_block{1};

// A time-out waits for a leap to end, since letting go of the keys would drop the bot into the gap.
constexpr Seconds time_for_a_leap{1.5};

// A door that is in the way more often than this on one route is being shut by someone.
constexpr int swings_per_door = 4;

void let_go(Client& client) {
    client.set_steering(nullptr);
    client.set_input(hold_still(client.world(), client.self().body(), client.self().input()));
}

bool is_at(const Body& body, const Waypoint& waypoint) {
    const glm::dvec3 away = glm::abs(body.position - waypoint.feet);
    return std::max(away.x, away.z) < body_half_width && (waypoint.support == Support::water || away.y < 1);
}

class Journey {
public:
    Journey(Driver& driver, Travel how, const Goal& goal, Deadline deadline)
        : driver_(driver), how_(how), goal_(goal), deadline_(std::move(deadline)) {
        driver.with_client([&](Client& client) {
            if (how == Travel::flying && !client.welcome().abilities.may_fly) {
                throw refusal(Outcome::not_allowed, "fly", "this server's players may not");
            }
            id_ = driver.begin_journey();
            Input input = client.self().input();
            input.fly = how == Travel::flying;
            client.set_input(input);
            let_go(client);
        });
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
        double nearest = std::numeric_limits<double>::infinity();
        for (int fruitless = 0; !arrived_;) {
            const Route route = plan();
            const double distance = goal_.distance_from(route.waypoints.front().feet);
            fruitless = distance < nearest ? 0 : fruitless + 1;
            nearest = std::min(nearest, distance);
            if (fruitless >= limits::fruitless_plans) {
                give_up("stuck", "it gets no nearer than " + place_of(route.waypoints.front()));
            }
            arrived_ = follow(route) && route.end == Route::End::goal && is_confirmed(route.waypoints.back());
        }
    }

private:
    static std::string place_of(const Waypoint& waypoint) { return text_of(to_cell(block_at(waypoint.feet))); }

    [[noreturn]] void give_up(std::string_view reason, const std::string& cause) const {
        const std::string_view verb = how_ == Travel::flying ? "fly" : "walk";
        throw NoPath(reason, fmt::format("cannot {} to {}: {}", verb, text_of(to_cell(goal_.cell)), cause));
    }

    void check_current() const {
        if (!driver_.is_current(id_)) {
            give_up("interrupted", "another call stopped the bot or sent it elsewhere");
        }
    }

    void await(const Driver::Condition& done) {
        driver_.require([&](Client& client) { return !driver_.is_current(id_) || done(client); }, deadline_);
        check_current();
    }

    bool is_ready(const Client& client) const {
        const Body& body = client.self().body();
        const bool is_held = body.on_ground || body.swimming || is_ladder(client.world(), body.position);
        const bool ready = how_ == Travel::flying ? body.flying : !body.flying && is_held;
        return ready && client.world().block(block_at(body.position));
    }

    // A search of a view that is still loading proves nothing, so it is made again once the view is whole.
    Route plan() {
        for (bool whole_view = false;; whole_view = true) {
            std::optional<Surroundings> world;
            Body body;
            await([&](Client& client) {
                if (is_ready(client) && (!whole_view || client.progress().complete())) {
                    whole_view = client.progress().complete();
                    world.emplace(client.world());
                    body = client.self().body();
                }
                return world.has_value();
            });

            const auto pause = [&] {
                driver_.pause(deadline_);
                check_current();
            };
            pause();
            Route route = find_route(*world, first_waypoint(*world, body), goal_, pause);
            const bool gains =
                goal_.distance_from(route.waypoints.back().feet) + 1 < goal_.distance_from(body.position);
            if (route.end == Route::End::goal || (route.end == Route::End::frontier && (gains || whole_view))) {
                return route;
            }
            if (whole_view) {
                explain(*world, route);
            }
        }
    }

    [[noreturn]] void explain(const BlockSource& world, const Route& route) const {
        const std::string nearest = place_of(route.waypoints.back());
        const BlockState* there = state_at(world, to_cell(goal_.cell));
        if (there != nullptr && there->solid && there->shape == Shape::cube && goal_.within < 1) {
            give_up("blocked",
                    fmt::format("there is {} there; the nearest place in reach is {}", there->name, nearest));
        }
        if (route.end == Route::End::exhausted) {
            give_up("too_far", fmt::format("no way was found among {} cells; the nearest of them is {}",
                                           limits::path_search_cells, nearest));
        }
        give_up("no_way", "no safe way leads there within the bot's view; the nearest place in reach is " + nearest);
    }

    // True if it got to the route's end.
    bool follow(const Route& route) {
        const auto pilot = std::make_shared<Pilot>(route.waypoints);
        await([&](Client& client) {
            client.set_steering([pilot, &world = client.world()](const Body& body, const Input& last) {
                return pilot->steer(world, body, last);
            });
            return true;
        });

        try {
            return supervise(*pilot);
        } catch (const TimedOut&) {
            driver_.wait([&](Client& /*locked*/) { return !pilot->is_leaping(); }, time_for_a_leap);
            throw;
        }
    }

    bool supervise(Pilot& pilot) {
        std::map<BlockPos, int> swings;
        for (;;) {
            std::optional<BlockPos> door;
            bool at_end = false;
            await([&](Client& client) {
                door = pilot.take_door();
                at_end = pilot.status() == Pilot::Status::arrived;
                if (at_end || pilot.status() == Pilot::Status::lost) {
                    client.set_steering(nullptr);
                    return true;
                }
                return door.has_value();
            });
            if (!door) {
                return at_end;
            }
            if (++swings[*door] > swings_per_door) {
                give_up("stuck", "the door at " + text_of(to_cell(*door)) + " does not stay out of the way");
            }
            swing(*door, pilot);
        }
    }

    void swing(BlockPos door, Pilot& pilot) {
        driver_.request(Driver::Pace::edit, "open the door at " + text_of(to_cell(door)),
                        [&](Client& client) { return client.use_block(door); });
        driver_.with_client([&](Client& /*locked*/) { pilot.take_door(); }); // It was seen before it swung.
    }

    // False if the server turns out to have the bot somewhere else.
    bool is_confirmed(const Waypoint& end) {
        bool there = false;
        await([&](Client& client) {
            there = is_at(client.self().body(), end);
            return !there || is_at(client.self().confirmed_body(), end);
        });
        return there;
    }

    Driver& driver_;
    Travel how_;
    Goal goal_;
    Deadline deadline_;
    uint64_t id_ = 0;
    bool arrived_ = false;
};

} // namespace

void travel(Driver& driver, Travel how, const Goal& goal, Timeout timeout) {
    const double distance =
        driver.with_client([&](Client& client) { return goal.distance_from(client.self().body().position); });
    const Seconds allowed = timeout.value_or(driver.options().timeout + distance * time_for_a_block);
    Journey(driver, how, goal, driver.deadline(allowed, "the bot to get to " + text_of(to_cell(goal.cell)))).run();
}

void halt(Driver& driver, Client& client) {
    driver.begin_journey();
    let_go(client);
}

} // namespace farvox::bot
