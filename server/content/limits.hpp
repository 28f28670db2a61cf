// The bounds on mods, and on what their block files declare.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t mods = 256;
constexpr size_t mod_name_bytes = 32; // and its version's
constexpr size_t mod_description_bytes = 300;
constexpr size_t mod_files = 16384;
constexpr size_t mod_folder_depth = 8;
constexpr size_t mod_file_bytes = 16 * mib;
constexpr size_t mod_bytes = 128 * mib;

constexpr size_t property_values = 64;
constexpr size_t block_variants = 64; // with those of its kinds
constexpr size_t tool_kinds = 255;

constexpr size_t wild_rules = 8; // of one kind
constexpr int wild_group = 16;
constexpr int wild_rarity = 1000;

constexpr size_t loot_pools = 32; // of one table, from all mods
constexpr size_t loot_entries = 128;
constexpr int loot_rolls = 16;
constexpr int loot_weight = 10'000;
constexpr int loot_depth = 8;
constexpr int loot_draws = 1024; // in one roll, with those from the tables within
constexpr size_t loot_stacks = 256;

constexpr size_t family_templates = 32;
constexpr size_t family_depth = 8;
constexpr size_t family_values = 100'000; // that the families of one mod copy

} // namespace farvox::limits
