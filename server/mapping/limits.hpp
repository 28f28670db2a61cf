// The bounds on the mapping's files.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t mapping_rule_bytes = 1024;
constexpr size_t mapping_rules = 100'000; // of all files, with their patterns written out
constexpr size_t mapping_renames = 4;     // that one name goes through
constexpr size_t foreign_properties = 32; // of one state; further ones are passed over

} // namespace farvox::limits
