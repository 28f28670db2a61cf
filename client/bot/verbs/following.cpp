// The verbs that go after a player or a creature.

#include "client/bot/actions/targets.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/travel/follow_steering.hpp"
#include "client/bot/travel/getting_up.hpp"
#include "client/bot/travel/travel.hpp"

#include <glm/geometric.hpp>

namespace farvox::bot {
namespace {

constexpr double personal_space = 2;
constexpr int most_chases = 16;

Locator locator_of(const Player& player) {
    return [player](const Client& client) {
        const std::optional<OtherPlayer> other = find_other(client, player);
        return other && other->pose ? std::optional(other->pose->position) : std::nullopt;
    };
}

Locator locator_of(const Entity& entity) {
    return [id = entity.id](const Client& client) {
        const std::optional<EntityState> state = find_entity(client, id);
        return state ? std::optional(state->pose.position) : std::nullopt;
    };
}

void set_out_after(Driver& driver, const Locator& leader, const FollowOptions& options) {
    check_range("a distance", options.within, 1, limits::max_view_blocks);
    driver.with_client([&](Client& client) { check_permits(client, {.material = options.material}); });
    get_up(driver);
    const auto following = std::make_shared<const Following>(Following{leader, options});
    driver.with_client([&](Client& client) { start_following(driver, client, following); });
}

// One walk after another, until it ends near where they then are.
void walk_up_to(Bot& bot, Driver& driver, const Locator& locate, const std::string& whom, WalkOptions options) {
    check_range("a distance", options.within, 0, limits::max_view_blocks);
    options.within = std::max(options.within, personal_space);
    const Deadline deadline = driver.deadline(options.timeout, whom);
    std::optional<glm::dvec3> aim;
    for (int approach = 0; approach < most_chases; ++approach) {
        const std::optional<glm::dvec3> feet = driver.with_client(locate);
        if (!feet) {
            throw NoPath("out_of_sight", fmt::format("cannot walk to {}: gone, or too far away to be seen", whom));
        }
        if (aim &&
            (glm::distance(*feet, *aim) < 1 || glm::distance(*feet, to_vector(bot.position())) <= options.within + 1)) {
            return;
        }
        aim = feet;
        options.timeout = options.timeout ? Timeout(std::max(deadline.left(driver.now()), Seconds())) : Timeout();
        bot.walk_to(to_cell(block_at(*feet)), options);
    }
    throw NoPath("stuck", fmt::format("cannot walk to {}, who keeps moving away: try follow()", whom));
}

} // namespace

void Bot::follow(const std::string& player, double within) {
    follow(player, FollowOptions{within});
}

void Bot::follow(const Entity& entity, double within) {
    follow(entity, FollowOptions{within});
}

void Bot::follow(const std::string& player, const FollowOptions& options) {
    if (!driver_->with_client([&](Client& client) { return find_other(client, {player}).has_value(); })) {
        throw refusal(Outcome::nothing_there, "follow " + player, "no other player has that name");
    }
    set_out_after(*driver_, locator_of(Player{player}), options);
}

void Bot::follow(const Entity& entity, const FollowOptions& options) {
    if (!driver_->with_client(locator_of(entity))) {
        throw refusal(Outcome::nothing_there, fmt::format("follow entity {}", entity.id), "it is gone, or far away");
    }
    set_out_after(*driver_, locator_of(entity), options);
}

void Bot::walk_up_to(const Player& player, const WalkOptions& options) {
    bot::walk_up_to(*this, *driver_, locator_of(player), player.name, options);
}

void Bot::walk_up_to(const Entity& entity, const WalkOptions& options) {
    bot::walk_up_to(*this, *driver_, locator_of(entity), fmt::format("entity {}", entity.id), options);
}

} // namespace farvox::bot
