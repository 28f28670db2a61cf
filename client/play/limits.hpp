// The bounds on what the game takes in.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t near_signs = 4096; // further ones are blank
constexpr size_t heard_events = 6;  // of other players and of nature
constexpr size_t remembered_edits = 8;

} // namespace farvox::limits
