// The bounds on other games' build files.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t build_file_bytes = 256 * mib;
constexpr size_t build_unpacked_bytes = 384 * mib;
constexpr int64_t build_cells = 134'217'728; // 512 cubed
constexpr int32_t build_side_blocks = 65535;
constexpr size_t build_palette_entries = 65535;
constexpr size_t build_state_bytes = 1 * kib;
constexpr size_t build_data_blocks = 1'000'000; // signs, containers and other blocks with data
constexpr size_t build_data_parts = 2'000'000;  // their stacks and fields together
constexpr size_t build_regions = 4096;          // of a .litematic

// A format that lists only some cells can claim any box in a few bytes. It gets this many, and more for each it lists.
constexpr int64_t sparse_build_cells = 16'777'216;
constexpr int64_t sparse_cells_per_listed = 1024;

constexpr size_t nbt_depth = 512; // as Minecraft's own
constexpr size_t nbt_tags = 16'000'000;
constexpr size_t foreign_text_bytes = 1 * kib;      // kept of a sign's line or an item's name
constexpr size_t foreign_component_bytes = 8 * kib; // the JSON of one such text
constexpr size_t foreign_component_depth = 32;
constexpr size_t foreign_stacks = 256; // in one container

constexpr int64_t vox_voxels = 32'000'000; // a model that the scene shows twice counts twice
constexpr size_t vox_nodes = 100'000;
constexpr size_t vox_depth = 200;

} // namespace farvox::limits
