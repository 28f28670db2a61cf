// Takes a bot to a goal: plans on the caller's thread, steers on the I/O thread, and plans again when it must.
#pragma once

#include "client/bot/driver.hpp"
#include "client/bot/navigation/search.hpp"

namespace farvox::bot {

enum class Travel : uint8_t { on_foot, flying };

// Returns once the server has the bot at the goal. Throws NoPath, or whatever a wait does; the bot then holds still.
void travel(Driver& driver, Travel how, const Goal& goal, Timeout timeout);

// Ends any journey, and lets go of the keys. The client must be locked.
void halt(Driver& driver, Client& client);

} // namespace farvox::bot
