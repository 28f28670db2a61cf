// The bounds on what the game takes in.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t near_signs = 4096; // further ones are blank
constexpr size_t heard_events = 6;  // of other players and of nature
constexpr size_t heard_sounds = 16; // in a frame, with those that the server names
constexpr size_t remembered_edits = 8;

constexpr size_t particles = 2048;       // further ones are not emitted
constexpr size_t block_particles = 1536; // of those
constexpr size_t emitters_per_chunk = 128;
constexpr double emitter_blocks = 32;

} // namespace farvox::limits
