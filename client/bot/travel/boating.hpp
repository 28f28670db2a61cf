// Launching the boat that a bot carries, getting out of it, and taking it up again.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

bool carries_boat(const Client& client);
bool is_in_boat(const Client& client);

// For a swimmer, who is then in it with its bow along `way`. False if the game refuses.
bool launch_boat(Driver& driver, const glm::dvec3& way);

// Gives the boat, if it is the bot's own.
std::optional<EntityId> leave_boat(Driver& driver);

// Nothing once it is gone.
std::optional<BlockPos> find_boat(const Client& client, EntityId boat);

// False if it is out of reach, or the game refuses.
bool take_up_boat(Driver& driver, EntityId boat);

} // namespace farvox::bot
