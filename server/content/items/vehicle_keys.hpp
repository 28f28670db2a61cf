// The keys that make an item a glider, and a kind of entity a boat.
#pragma once

#include "common/entity/entity_kind.hpp"
#include "server/content/data_file.hpp"

namespace farvox::server {

// Over the values that are there.
void read_glider_keys(const DataValue& table, ItemType& item);

// Nothing if `hull` is absent.
std::optional<Hull> read_hull(const DataValue& hull);

// Items are read before kinds of entity, so the kinds and coats that gliders name are checked afterwards.
Result<> check_wings(const ItemBook& items, const EntityKinds& kinds);

} // namespace farvox::server
