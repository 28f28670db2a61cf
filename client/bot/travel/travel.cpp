#include "client/bot/travel/travel.hpp"

#include "client/bot/travel/gear.hpp"
#include "client/bot/travel/getting_up.hpp"
#include "client/bot/travel/journey.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

constexpr Seconds time_for_a_block{1};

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

void let_go(Client& client) {
    client.set_steering(nullptr);
    client.set_input(hold_still(client.world(), able_as({}, client), client.self().body(), client.self().input()));
}

void halt(Driver& driver, Client& client) {
    driver.begin_journey();
    let_go(client);
}

} // namespace farvox::bot
