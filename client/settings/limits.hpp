// The bounds on what the settings hold.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t saved_servers = 32;
constexpr size_t saved_hotbars = 32;
constexpr size_t hotbar_name_characters = 32;

} // namespace farvox::limits
