// The bounds that the disk's free room sets to terrain.db.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t disk_reserve_bytes = 16 * mib;       // never counted as room for it, and neither is a copy of world.db
constexpr size_t least_terrain_store_bytes = 8 * mib; // with a smaller share, nothing is stored

} // namespace farvox::limits
