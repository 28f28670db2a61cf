// The bounds on other games' worlds.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t import_squares = 1'000'000;      // of 256 by 256 blocks, in which a source has anything
constexpr size_t import_names = 250'000;          // distinct block states and biomes
constexpr size_t import_name_bytes = 32 * mib;    // of all those together
constexpr size_t import_listed_files = 1'000'000; // in a zip, or in one folder
constexpr size_t import_named_damage = 100;
constexpr int import_workers = 32;
constexpr size_t import_settings_bytes = 16 * mib; // level.dat, world.mt and the like

constexpr size_t region_file_bytes = 256 * mib;
constexpr size_t region_cache_bytes = 96 * mib;
constexpr size_t anvil_chunk_bytes = 64 * mib; // packed or unpacked
constexpr size_t anvil_chunk_tags = 2'000'000;

constexpr size_t map_block_bytes = 16 * mib; // packed or unpacked
constexpr size_t map_strip_bytes = 64 * mib; // packed, of 256 by 16 nodes from bottom to top
constexpr int map_lock_seconds = 20;

} // namespace farvox::limits
