// The bounds on what a mod keeps, and on what it does to the world at once.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t mod_key_bytes = 128;
constexpr size_t mod_value_bytes = 256 * kib;
constexpr size_t mod_saved_box_bytes = 4 * mib;
constexpr size_t mod_stored_bytes = 64 * mib;    // for the world, players and blocks, and in saved boxes
constexpr size_t mod_bytes_per_holder = 8 * kib; // of one mod, on one block or entity
constexpr size_t block_data_bytes = 128 * kib;   // of all mods together, with the block's text and items

constexpr int64_t mod_box_cells = 1'048'576;
constexpr int64_t mod_build_cells = 16'777'216; // of all the builds in its structures/
constexpr size_t mod_build_data_blocks = 65'536;
constexpr size_t mod_moved_blocks = 4096;
constexpr size_t mod_kept_columns = 256;
constexpr int32_t mod_ray_blocks = 512;
constexpr size_t mod_found_blocks = 65'536;

constexpr size_t mod_block_timers = 100'000;
constexpr size_t mod_unheard_changes = 131'072;
constexpr int mod_change_rounds_per_tick = 64;

} // namespace farvox::limits
