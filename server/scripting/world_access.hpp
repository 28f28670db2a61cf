// How a binding gets at the blocks of the world, and what that costs the mod.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/modding/mod_edits.hpp"
#include "server/scripting/script.hpp"

#include <tuple>

namespace farvox::server {

// What a write returns: true, or false and the reason.
using Written = std::tuple<bool, std::optional<std::string_view>>;

inline Written written(Outcome outcome) {
    return outcome == Outcome::accepted ? Written{true, std::nullopt} : Written{false, name_of(outcome)};
}

// For the call in progress.
ModEdits& edits_by(Script& script);

// Charges for the columns that were loaded and the chunks that were edited since the last time.
void charge_edits(Script& script);

// Loads the cell's chunk if need be. Throws ScriptError if world.db cannot be read there.
StateId block_for(Script& script, BlockPos pos);

// Likewise, and gives the cell that holds the block's data: that of its main part.
BlockPos holder_for(Script& script, BlockPos pos);

// Throws ScriptError past the limit.
Cuboid box_between(BlockPos corner, BlockPos other_corner);

// Loads all its chunks, and tells whether they can be changed. Throws as block_for does.
Outcome open_box(Script& script, const Cuboid& box);

// How many cells changed, or nil and the reason.
using BoxWritten = std::tuple<std::optional<int64_t>, std::optional<std::string_view>>;

// Opens the box, and has `write` change it. The cells are charged first, so a call with too few left changes nothing.
BoxWritten write_into(Script& script, const Cuboid& box, const std::function<int64_t(ModEdits&)>& write);

// Whether what is at `from` may change the cell `to`.
bool may_affect(Script& script, BlockPos from, BlockPos to);

// Only asked, of mods, once no region is in the way.
struct AffectEvent {
    BlockPos from;
    BlockPos to;
};

} // namespace farvox::server
