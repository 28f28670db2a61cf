// The bounds on what a server can make a client hold and do.
#pragma once

#include "common/base/limits.hpp"

#include <chrono>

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

// A server sends many snapshots a second, so a link that is silent for this long is tried anew.
constexpr auto silence_before_rejoining = std::chrono::seconds(2);
constexpr auto time_between_rejoins = std::chrono::seconds(1);
constexpr auto time_between_gates = std::chrono::seconds(1);
constexpr auto longest_attempt_to_join = std::chrono::seconds(45);
constexpr auto wait_for_lost_server = std::chrono::seconds(120);
constexpr auto wait_for_restart = std::chrono::seconds(300);

} // namespace farvox::limits
