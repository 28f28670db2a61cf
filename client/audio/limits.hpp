// The bounds on sound.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr int sound_voices = 24;                // at once; further sounds are dropped
constexpr int recorded_voices = 16;             // of those, for a server's sounds, which may be long
constexpr size_t sounds_per_frame = 8;          // the loudest are kept
constexpr size_t ambient_sounds_per_survey = 2; // of which there are four a second
constexpr size_t heard_walkers = 16;
constexpr double hearing_blocks = 32;

constexpr size_t synthesised_bytes = 32 * mib;      // of the takes of a server's recipes; the oldest are made anew
constexpr double synthesis_seconds_per_second = 40; // of layers; further sounds are dropped

} // namespace farvox::limits
