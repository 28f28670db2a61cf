// In survival a block must be seen to be dug or used. For one that is hidden, a bot goes round to where it shows.
#pragma once

#include "client/bot/driver.hpp"
#include "common/navigation/goal.hpp"

namespace farvox::bot {

// Whether the block is within reach, and the server would refuse it for being out of sight.
bool is_hidden(const Client& client, BlockPos target);

// Any place so near to a block from which it can be seen and reached.
navigation::Goal in_sight_of(BlockPos target, double within);

enum class Afterwards : uint8_t { go_back, stay };

// Runs `act` from a place that shows `target`, which is usually where the bot stands. It then goes back, since a script
// counts on its reach from there. Throws Refused if there is no such place nearby; `what` completes "cannot".
void act_in_sight(Driver& driver, BlockPos target, std::string_view what, const std::function<void()>& act,
                  Afterwards afterwards = Afterwards::go_back);

} // namespace farvox::bot
