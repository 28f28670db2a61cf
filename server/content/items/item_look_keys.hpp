// Reads an item's `grip` and `worn`.
#pragma once

#include "common/sim/items/items.hpp"
#include "server/content/data_file.hpp"

namespace farvox::server {

// Comes after its other keys, from which the usual grip follows.
void read_item_look_keys(const DataValue& table, ItemType& item);

} // namespace farvox::server
