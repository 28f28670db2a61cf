// Reads the block file, and numbers its states for a world.
#pragma once

#include "common/voxel/block_registry.hpp"

namespace farvox::server {

// Every state that a block file defines, after air, with the game's assets/block_basics.toml. `file_name` is for
// messages.
Result<std::vector<BlockState>> parse_blocks(const std::string& file_name, std::string_view text);

// The states of the game's assets/blocks.toml. Also checks that each texture's file is there.
Result<std::vector<BlockState>> load_blocks();

// Numbers `defined` for a world whose state table holds the texts `stored` (none for a new world). Stored states keep
// their numbers and new ones follow, so the caller appends the states from stored.size() on to its table. A stored
// state whose property is gone counts as the state without it. One whose block is gone keeps its text, and looks like a
// warning. Both are themselves again when the block file is.
Result<RegistryPtr> make_registry(std::vector<BlockState> defined, std::span<const std::string> stored = {});

// load_blocks, then make_registry.
Result<RegistryPtr> load_registry(std::span<const std::string> stored = {});

} // namespace farvox::server
