// What a single edit and a batch of them share: parsing the block, choosing the tool, and digging.
#pragma once

#include "client/bot/actions/errand.hpp"

namespace farvox::bot {

// Throws Refused for an unknown one.
StateId parse_block(const BlockRegistry& blocks, const Edit& edit);

// Completes "cannot".
std::string describe_edit(const Edit& edit);

// With the best tool at hand, which send_edit() takes for a dig.
Duration time_to_dig(const Client& client, Cell cell);
RequestId send_edit(Client& client, Cell cell, StateId state);

void dig_in_sight(Driver& driver, Cell cell, Afterwards afterwards);

// Whether an edit was refused because the world is not as it was thought to be, and not because someone forbids it.
bool is_passing(std::string_view reason);

// Runs `work`, and sees to it that no dig goes on after a time-out or Ctrl-C has ended the wait for it.
void dig_or_stop(Driver& driver, const std::function<void()>& work);

} // namespace farvox::bot
