// How other parts of the server hear of each change to the world, as it is made.
#pragma once

#include "common/voxel/sky_height.hpp"
#include "server/store/world/world_records.hpp"

namespace farvox::server {

// Whom a change is put down to: a player's name, also for the flows and falls that they set off. Empty is the server.
struct Cause {
    std::string player;
    int64_t operation = 0; // the command that it stems from, if any
    bool indirect = false; // a flow, a fall or growth, rather than the player's own act
    std::string mod;       // whose code made the change, or set it off
    bool restores = false; // an undo or a rollback puts back what was there
    bool at_rest = false;  // an import: nothing flows, falls or withers because of it

    bool operator==(const Cause&) const = default;
};

// What a mod does goes under the player who caused it. If `player` is empty, it goes under the mod.
inline Cause mod_cause(std::string_view mod, std::string_view player) {
    return {.player = player.empty() ? mod_actor(mod) : std::string(player), .mod = std::string(mod)};
}

// The cells of one chunk that changed, and what that did to their column.
struct ChunkChange {
    ChunkKey chunk;
    std::vector<CellEdit> edits;
    std::vector<SkyChange> sky;
    int32_t floor = 0;
};

struct BlocksEdited {
    const Cause& cause;
    const ChunkChange& changed;
    std::span<const StateId> before; // for each of changed.edits
    int32_t floor_before = 0;
};

// Null stands for no data. A block that is replaced loses its data before blocks_edited is called.
struct DataEdited {
    const Cause& cause;
    BlockPos pos;
    const BlockData* before = nullptr;
    const BlockData* after = nullptr;
    bool with_block = false; // the block itself is being replaced
};

// A listener must not change blocks from inside a call.
class WorldListener {
public:
    virtual ~WorldListener() = default;

    virtual void blocks_edited(const BlocksEdited& /*edit*/) {}
    virtual void data_edited(const DataEdited& /*edit*/) {}

    // A damaged chunk has its blocks back. No one has edited them.
    virtual void chunk_mended(ChunkKey /*key*/) {}

    // The chance to add to the commit that holds the changes so far.
    virtual void add_to(Commit& /*commit*/) {}
};

} // namespace farvox::server
