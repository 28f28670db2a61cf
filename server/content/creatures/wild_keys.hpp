// Reads the `wild` key of a kind of creature.
#pragma once

#include "common/entity/wild_rule.hpp"
#include "server/content/data_file.hpp"

namespace farvox::server {

// Of one table or a list of them. None if the key is absent.
std::vector<WildRule> read_wild_rules(const DataValue& wild);

} // namespace farvox::server
