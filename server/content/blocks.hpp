// Reads the blocks that mods define, and numbers their states for a world.
#pragma once

#include "common/voxel/block_registry.hpp"

namespace farvox::server {

class BlockBasics;
class DataFiles;
class DataValue;

// Where a file gives a block a behaviour. Whether there is such a one is known only once the mods' code has run.
struct BehaviourUse {
    std::string mod;
    std::string name;  // as in BlockState
    std::string place; // "FILE:LINE"
};

struct DefinedBlocks {
    std::vector<BlockState> states; // air first
    std::vector<BehaviourUse> behaviours;
};

// Mistakes are noted in the files.
DefinedBlocks read_blocks(DataFiles& files, BlockBasics& basics);

// The default state of the block that a value names. Air, with the mistake noted, if no file defines it.
StateId read_block_name(const DataValue& name, const BlockRegistry& blocks);

// Every state that one file defines, after air, with the base game's block_basics.toml. Textures are taken on trust,
// and `file_name` is for messages.
Result<std::vector<BlockState>> parse_blocks(const std::string& file_name, std::string_view text);

// Numbers `defined` for a world whose state table holds the texts `stored` (none for a new world). Stored states keep
// their numbers and new ones follow, so the caller appends the states from stored.size() on to its table. A stored
// state whose property is gone counts as the state without it. One whose block is gone keeps its text, and looks like a
// warning. Both are themselves again when their definition is.
Result<std::shared_ptr<BlockRegistry>> make_registry(std::vector<BlockState> defined,
                                                     std::span<const std::string> stored = {});

// Of the base game alone.
Result<RegistryPtr> load_registry(std::span<const std::string> stored = {});

} // namespace farvox::server
