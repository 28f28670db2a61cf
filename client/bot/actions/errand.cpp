#include "client/bot/actions/errand.hpp"

#include "client/bot/conversions.hpp"
#include "client/bot/limits.hpp"
#include "client/bot/travel/travel.hpp"
#include "common/sim/raycast.hpp"
#include "common/sim/sight.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {
namespace {

// A walk ends this near to its last waypoint.
constexpr double sway = 0.2;
constexpr std::array<glm::dvec3, 5> stances{
    {{0, 0, 0}, {sway, 0, sway}, {-sway, 0, sway}, {sway, 0, -sway}, {-sway, 0, -sway}}};

// The server judges from its own copy of the body, which follows the client's by about a round trip.
constexpr Seconds time_to_catch_up{1};

// It makes only moves that it can take back.
constexpr Agent cautious{.leaps = false, .longest_drop = 1, .longest_plunge = 1};

bool is_hidden_from(const Client& client, const Body& body, BlockPos target) {
    const BlockState* block = state_at(client.world(), to_cell(target));
    return client.welcome().mode == GameMode::survival && block != nullptr && !block->boxes.empty() &&
           block->shape != Shape::liquid && check_reach(body, target) == Outcome::accepted &&
           !can_see(client.world(), body.eye(), target) &&
           !is_aimed_at(client.world(), body.eye(), client.self().input().gaze.direction(), target);
}

// An errand must not take the keys from a journey or a script that is moving the bot.
bool is_at_rest(const Client& client) {
    return !client.self().is_steered() && client.self().input().forward == 0 && client.self().input().right == 0;
}

std::string describe_obstacle(const Client& client, BlockPos target) {
    const glm::dvec3 eye = client.self().body().eye();
    const glm::dvec3 line = corner_of(target) + 0.5 - eye;
    const std::optional<RayHit> hit = raycast(client.world(), eye, glm::normalize(line), glm::length(line));
    return hit ? fmt::format("{} at {}", client.world().registry()[hit->state].name, text_of(to_cell(hit->block)))
               : "something";
}

// False if there is no way.
bool try_to_walk(Driver& driver, const Goal& goal) {
    try {
        travel(driver, {.goal = goal, .agent = cautious, .range = limits::errand_blocks});
        return true;
    } catch (const NoPath& failure) {
        if (!is_unreachable(failure)) {
            throw;
        }
        return false;
    }
}

void act_once_the_server_agrees(Driver& driver, BlockPos target, const std::function<void()>& act) {
    driver.wait(
        [&](Client& client) {
            return is_hidden(client, target) || !is_hidden_from(client, client.self().confirmed_body(), target);
        },
        time_to_catch_up);
    act();
}

} // namespace

navigation::Goal in_sight_of(BlockPos target, double within) {
    const auto shows = [target](const BlockSource& world, const Waypoint& at) {
        return std::ranges::all_of(stances, [&](const glm::dvec3& offset) {
            const Body body{.position = at.feet + offset};
            return world.block(target) == air ||
                   (check_reach(body, target) == Outcome::accepted && can_see(world, body.eye(), target));
        });
    };
    return {.cell = target, .within = within, .accepts = shows};
}

bool is_hidden(const Client& client, BlockPos target) {
    return is_hidden_from(client, client.self().body(), target);
}

void act_in_sight(Driver& driver, BlockPos target, std::string_view what, const std::function<void()>& act,
                  Afterwards afterwards) {
    if (!driver.with_client([&](Client& client) { return is_at_rest(client) && is_hidden(client, target); })) {
        act_once_the_server_agrees(driver, target, act);
        return;
    }
    const BlockPos home = driver.with_client([](Client& client) {
        return block_at(navigation::first_waypoint(client.world(), cautious, client.self().body()).feet);
    });
    const Gaze gaze = driver.with_client([](Client& client) { return client.self().input().gaze; });
    if (!try_to_walk(driver, in_sight_of(target, 2 * limits::reach_blocks))) {
        const std::string obstacle =
            driver.with_client([&](Client& client) { return describe_obstacle(client, target); });
        throw refusal(Outcome::out_of_sight, what,
                      obstacle + " hides it, and it cannot be seen from any place nearby that the bot can walk to");
    }

    const auto go_back = [&] {
        if (afterwards == Afterwards::go_back && try_to_walk(driver, {home})) {
            driver.with_client([&](Client& client) { turn(client, gaze); });
        }
    };
    try {
        act_once_the_server_agrees(driver, target, act);
    } catch (const Refused&) {
        go_back();
        throw;
    }
    go_back();
}

} // namespace farvox::bot
