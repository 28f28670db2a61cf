// The kinds of argument that commands take, but for players. Each reads, explains its errors, and offers choices.
#pragma once

#include "common/building/mix.hpp"
#include "common/sim/items/items.hpp"
#include "common/voxel/block_registry.hpp"
#include "server/admin/command.hpp"

namespace farvox::server::arg {

Argument<int64_t> integer(std::string label, int64_t min, int64_t max);

// Its index among the choices.
Argument<size_t> choice(std::string label, const std::vector<std::string>& choices);

// A last word that only says that it is there.
Argument<bool> keyword(const std::string& word);

// The rest of the line.
Argument<std::string> text(std::string label);

// In seconds.
Argument<int64_t> duration();

Argument<BlockPos> position();
Argument<StateId> block(const BlockRegistry& blocks, std::string label = "BLOCK");

// A block, or several with weights, as read_mix takes them.
Argument<Mix> mix(const BlockRegistry& blocks, std::string label = "BLOCK");

// Whether each state of the registry is of that block, and has the properties that are named.
Argument<std::vector<bool>> block_pattern(const BlockRegistry& blocks, std::string label);

// As ItemBook::parse_stack reads it.
Argument<std::string> item(const ItemBook& items);

} // namespace farvox::server::arg
