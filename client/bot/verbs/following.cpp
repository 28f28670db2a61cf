// The verbs that go after a player or a creature.

#include "client/bot/actions/targets.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/travel/boating.hpp"
#include "client/bot/travel/getting_up.hpp"
#include "client/bot/travel/journey.hpp"
#include "common/navigation/pursuit.hpp"

#include <glm/geometric.hpp>

namespace farvox::bot {
namespace {

// Where their feet are, if that is known.
using Locator = std::function<std::optional<glm::dvec3>(const Client&)>;

constexpr double personal_space = 2;
constexpr int most_chases = 16;
constexpr int steps_between_swings = steps_per_second;

Locator locator_of(const Player& player) {
    return [player](const Client& client) {
        const std::optional<OtherPlayer> other = find_other(client, player);
        return other && other->pose ? std::optional(other->pose->position) : std::nullopt;
    };
}

Locator locator_of(const Entity& entity) {
    return [id = entity.id](const Client& client) -> std::optional<glm::dvec3> {
        for (const EntityState& state : client.entities().latest()) {
            if (state.id == id) {
                return state.pose.position;
            }
        }
        return std::nullopt;
    };
}

// It runs inside the client's steps, so it goes on while the script does something else, or sleeps.
class FollowSteering {
public:
    FollowSteering(Client& client, Locator locate, double within)
        : client_(client), locate_(std::move(locate)), pursuit_(able_as(runner, client), within) {}

    Input operator()(const Body& body, const Input& last) {
        if (std::exchange(snapshots_, client_.self().snapshots()) != client_.self().snapshots()) {
            leader_ = locate_(client_);
            pursuit_.set_agent(able_as(runner, client_));
        }
        Input input = pursuit_.steer(client_.world(), body, last, leader_);
        input.fly = false;
        steps_until_swing_ = std::max(steps_until_swing_ - 1, 0);
        if (const std::optional<BlockPos> door = pursuit_.take_door(); door && steps_until_swing_ == 0) {
            steps_until_swing_ = steps_between_swings;
            client_.use_block(*door);
        }
        return input;
    }

private:
    Client& client_;
    Locator locate_;
    navigation::Pursuit pursuit_;
    std::optional<glm::dvec3> leader_;
    uint64_t snapshots_ = 0;
    int steps_until_swing_ = 0;
};

void start_following(Driver& driver, const Locator& locate, double within) {
    check_range("a distance", within, 1, limits::max_view_blocks);
    get_up(driver);
    if (driver.with_client(is_in_boat)) {
        leave_boat(driver);
    }
    driver.with_client([&](Client& client) {
        halt(driver, client);
        client.set_steering(FollowSteering(client, locate, within));
    });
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
    if (!driver_->with_client([&](Client& client) { return find_other(client, {player}).has_value(); })) {
        throw refusal(Outcome::nothing_there, "follow " + player, "no other player has that name");
    }
    start_following(*driver_, locator_of(Player{player}), within);
}

void Bot::follow(const Entity& entity, double within) {
    if (!driver_->with_client(locator_of(entity))) {
        throw refusal(Outcome::nothing_there, fmt::format("follow entity {}", entity.id), "it is gone, or far away");
    }
    start_following(*driver_, locator_of(entity), within);
}

void Bot::walk_up_to(const Player& player, const WalkOptions& options) {
    bot::walk_up_to(*this, *driver_, locator_of(player), player.name, options);
}

void Bot::walk_up_to(const Entity& entity, const WalkOptions& options) {
    bot::walk_up_to(*this, *driver_, locator_of(entity), fmt::format("entity {}", entity.id), options);
}

} // namespace farvox::bot
