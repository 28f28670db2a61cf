// Sends a bot on a journey, and stops it.
#pragma once

#include "client/bot/driver.hpp"
#include "client/bot/travel/planner.hpp"

namespace farvox::bot {

// Returns once the server has the bot at the goal. Throws NoPath, or whatever a wait does; the bot then holds still.
void travel(Driver& driver, const Trip& wanted, Timeout timeout = {});

// The agent with the body and the abilities that the bot has now.
Agent able_as(Agent agent, const Client& client);

// Whether a journey failed for its goal's sake, so that one to another goal may follow it.
bool is_unreachable(const NoPath& failure);

// Leaves the keys as they are. The client must be locked.
void turn(Client& client, Gaze gaze);

// Ends any steering, and holds still. The client must be locked.
void let_go(Client& client);

// Ends any journey, and lets go of the keys. The client must be locked.
void halt(Driver& driver, Client& client);

} // namespace farvox::bot
