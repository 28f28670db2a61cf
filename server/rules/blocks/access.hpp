// Whether a player can get at a block, and may change it.
#pragma once

#include "common/sim/blocks/edit_rules.hpp"
#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Its reach and its guards. If it is accepted, the whole block is loaded.
Verdict check_access(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now);

// The guards of each cell, since the other part of a block may be in a region, or in another chunk.
Verdict check_every_cell(const PlayParts& play, const Player& player, std::span<const BlockEdit> edits, TimePoint now);

// Refuses a cell of a guarded place, where blocks can be used but not dug, placed or written on.
Verdict check_unguarded(const PlayParts& play, BlockPos pos);

// Always true in creative, where builders and their tools work through walls.
bool is_in_sight(const PlayParts& play, const Player& player, BlockPos pos);

// Makes edits that check_every_cell has accepted.
void apply_edits(const PlayParts& play, std::span<const BlockEdit> edits, const Cause& cause);

} // namespace farvox::server
