// The bounds on sound.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr int sound_voices = 24;       // at once; further sounds are dropped
constexpr int recorded_voices = 16;    // of those, for a server's sounds, which may be long
constexpr size_t sounds_per_frame = 8; // the loudest are kept
constexpr size_t heard_walkers = 16;
constexpr double hearing_blocks = 32;

} // namespace farvox::limits
