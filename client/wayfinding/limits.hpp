// The bounds on a player's map and marks.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

// On disk. Past them the finest pages go, the oldest first.
constexpr size_t map_bytes = 256 * mib;          // of one world
constexpr size_t server_maps_bytes = 1024 * mib; // of all servers together

constexpr size_t map_free_bytes = 128 * mib; // with less free on its disk, the map is not saved
constexpr size_t map_pages_in_memory = 160;  // of 256 KiB
constexpr size_t unpainted_columns = 8192;   // further ones are left off the map

constexpr size_t own_marks = 1024; // in one world
constexpr size_t mark_name_characters = 32;
constexpr size_t marks_file_bytes = mib;

} // namespace farvox::limits
