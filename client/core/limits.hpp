// The bounds on what a server can make a client hold and do.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

// A few bytes on the wire can unpack to a chunk of 70 KB, so the count of columns alone bounds nothing.
constexpr size_t client_world_bytes = 2048 * mib;

// Decoding this many takes a millisecond or two, which is as long as the game should wait for the client's lock.
constexpr size_t pieces_per_service = 8;
constexpr size_t messages_per_service = 1024;
constexpr size_t client_hud_elements = 512; // more are left out
constexpr size_t client_markers = 8192;
constexpr size_t client_beams = 4096;
constexpr size_t client_borders = 4096;
constexpr size_t client_cache_free_bytes = 128 * mib; // with less free on their disk, the piece caches are deleted

} // namespace farvox::limits
