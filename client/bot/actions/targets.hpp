// Finding the creature or the player that a verb means, as the server last told of them.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

// Nothing for one that is not known, or out of sight.
std::optional<glm::dvec3> middle_of(const Client& client, const Entity& entity);
std::optional<glm::dvec3> middle_of(const Client& client, const Player& player);

std::optional<EntityState> find_entity(const Client& client, EntityId id);
std::optional<OtherPlayer> find_other(const Client& client, const Player& player);

// Turns to it, if it is known.
template <typename Target>
void turn_to(Bot& bot, Driver& driver, const Target& target) {
    if (const auto middle = driver.with_client([&](Client& client) { return middle_of(client, target); })) {
        bot.look_at({middle->x, middle->y, middle->z});
    }
}

} // namespace farvox::bot
