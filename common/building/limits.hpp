// The bounds on the building tools and on blueprints. A box is bounded by fill_blocks and fill_columns.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr int32_t tool_reach_blocks = 256; // along each axis, from a player who is not staff
constexpr size_t waiting_tools = 8;        // of one player
constexpr size_t replaced_states = 8192;
constexpr size_t mix_blocks = 32;
constexpr int32_t line_blocks = 1024;
constexpr int32_t brush_radius = 32;
constexpr int32_t brush_strength = 16;
constexpr int32_t stack_copies = 1024;

constexpr size_t blueprint_bytes = 8 * mib; // as a file, and on the wire
constexpr size_t blueprint_unpacked_bytes = 32 * mib;
constexpr size_t blueprint_part_bytes = 24 * kib;
constexpr size_t blueprint_data_blocks = 65536; // signs, containers and other blocks with data
constexpr size_t blueprint_fields = 64;         // of one block
constexpr size_t blueprint_all_fields = 262144;
constexpr size_t blueprint_state_bytes = 1 * kib;
constexpr size_t reported_unknown_blocks = 16;

// Of the requests that ask what another game's names mean. A longer palette takes several.
constexpr size_t translated_names = 256;
constexpr size_t translated_name_bytes = 24 * kib; // of all of them
constexpr size_t translated_text_bytes = 2 * kib;
constexpr double translations_per_second = 4;
constexpr double translation_burst = 128;

} // namespace farvox::limits
