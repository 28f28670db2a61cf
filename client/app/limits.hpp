// The bounds on what the game hears.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t sounds_per_frame = 6;
constexpr size_t remembered_edits = 8;

} // namespace farvox::limits
