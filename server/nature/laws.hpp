// The fuzz target's name for parse_nature_rules.
#pragma once

#include "server/nature/nature_rules.hpp"

namespace farvox::server {

constexpr auto parse_laws = parse_nature_rules;

} // namespace farvox::server
