// More bounds of the game's program.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t saved_servers = 32;
constexpr size_t world_name_characters = 24;
constexpr size_t seed_characters = 64;
constexpr size_t password_characters = 128;
constexpr size_t shown_gains = 5;
constexpr size_t shown_completions = 8;
constexpr size_t known_commands = 256;

} // namespace farvox::limits
