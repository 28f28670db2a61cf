// The keys of an item that say how it is used, and what it is worth in a fight.
#pragma once

#include "common/sim/items/items.hpp"
#include "server/content/data_file.hpp"

namespace farvox::server {

// Over the values that are there.
void read_arms_keys(const DataValue& table, ItemType& item);

} // namespace farvox::server
