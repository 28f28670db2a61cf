// The bounds on a message's fields that only the decoder knows.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

// Above every limit on typed text, so that a text that is merely too long gets an answer rather than a closed link.
constexpr size_t client_text_bytes = 4 * kib;

// Of the message that lists the commands. A label, a name, a summary and a choice have at most asset_name_bytes.
constexpr size_t command_forms = 512;
constexpr size_t command_arguments = 12;
constexpr size_t command_choices = 8192; // of all arguments together

// Far above what movement reaches, and low enough that a step looks at few blocks.
constexpr double reported_blocks_per_second = 1024;

// Of the factors on a player's speed and on the height of their jump.
constexpr float movement_factor = 8;

constexpr size_t map_tile_bytes = 4 * kib;
constexpr size_t wanted_map_tiles = 64; // that one client has asked for and not yet got

} // namespace farvox::limits
