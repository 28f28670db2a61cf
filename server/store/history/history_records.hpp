// The edit history as world.db keeps it: who changed which cells of a chunk, from what to what.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/voxel/block_state.hpp"
#include "common/voxel/coords.hpp"
#include "server/store/unix_time.hpp"
#include "server/store/world/block_data.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace farvox::server {

// Rises with each row of one chunk, so it orders the changes of a cell whatever the clock did.
using HistoryId = int64_t;

// A command, a use of a tool or a click in creative that changed blocks, and what `undo` takes back. 0 is none.
using OperationId = int64_t;

// A mod's name where the history expects a player's. No player's has a colon.
constexpr std::string_view mod_actor_prefix = "mod:";

inline std::string mod_actor(std::string_view mod) {
    return std::string(mod_actor_prefix).append(mod);
}

// Empty if the actor is no mod.
constexpr std::string_view mod_of_actor(std::string_view actor) {
    return actor.starts_with(mod_actor_prefix) ? actor.substr(mod_actor_prefix.size()) : "";
}

template <typename Content>
struct CellChange {
    uint16_t cell = 0; // LocalPos::index()
    Content before{};
    Content after{};

    // Set by a rollback or an undo: it cancelled this cell's changes from that row on.
    HistoryId back_to = 0;

    bool operator==(const CellChange&) const = default;
};

using StateChange = CellChange<StateId>;
using DataChange = CellChange<std::optional<BlockData>>;

inline size_t bytes_in(const DataChange& change) {
    return (change.before ? change.before->bytes.size() : 0) + (change.after ? change.after->bytes.size() : 0);
}

// Each list is in the order in which its changes were made.
struct ChunkChanges {
    static constexpr size_t max_states = chunk_volume;
    static constexpr size_t max_data = 1024;
    static constexpr size_t max_data_bytes = 8 * limits::mib; // the change that passes this is still taken

    std::vector<StateChange> states;
    std::vector<DataChange> data;

    bool empty() const { return states.empty() && data.empty(); }
    bool full() const { return states.size() >= max_states || data.size() >= max_data; }

    // The cell, if all the changes are to the same one.
    std::optional<uint16_t> only_cell() const;

    bool operator==(const ChunkChanges&) const = default;
};

Bytes encode_changes(const ChunkChanges& changes);

// Safe on any input. Fails on a state that is not below `state_count`.
Result<ChunkChanges> decode_changes(ByteView encoded, size_t state_count);

struct HistoryRow {
    HistoryId id = 0;
    UnixTime time = 0;
    std::string actor; // empty for what nobody caused
    OperationId operation = 0;
    bool indirect = false; // a flow, a fall or growth
    ChunkKey chunk;
    std::optional<uint16_t> cell; // as only_cell()
    Bytes changes;                // as encode_changes wrote them
    std::string mod;              // that made the changes for the actor, or is the actor
    bool repeats = false;         // each change stands for a run of them, from the first state to the last
};

struct Operation {
    OperationId id = 0;
    UnixTime time = 0;
    std::string actor;
    std::string command;     // empty for an edit by hand
    bool undoable = true;    // not once it is undone, and never an undo itself
    OperationId reverts = 0; // that an undo took back, or a redo repeated
    bool redoable = false;   // an undo, until it is redone
};

// The numbers are stored.
enum class TransferKind : uint8_t {
    block,     // out of a block as its loot; negative, into one that was placed
    container, // out of a container; negative, into it
    ground,    // onto the ground, where a rollback will look for them
    pickup,    // from the actor's drop into someone's hands
};

// Items that changed place, which a rollback needs in order to move them back rather than make them anew.
struct Transfer {
    int64_t id = 0;
    HistoryId after_row = 0; // the newest row of the history before it
    UnixTime time = 0;
    std::string actor;
    OperationId operation = 0;

    // A rollback or an undo changes no transfer. It adds a copy with the opposite count, and itself here. So the sum
    // over any span of time is what has still to be moved back.
    OperationId offset_by = 0;

    TransferKind kind = TransferKind::block;
    BlockPos pos;
    std::string taker; // of a pickup
    std::string item;
    int64_t count = 0;
    std::string mod; // that moved them for the actor, or is the actor
};

// The blocks that one actor has placed somewhere.
struct BuiltBlocks {
    int64_t blocks = 0;
    int64_t by_tools = 0;        // of those
    HistoryId began = INT64_MAX; // the row of the first

    void add(const BuiltBlocks& more) {
        *this = {blocks + more.blocks, by_tools + more.by_tools, std::min(began, more.began)};
    }
};

// A click places at most a block of two cells, or one and the four that join it.
inline bool is_by_tool(const ChunkChanges& changes) {
    constexpr size_t most_cells_by_hand = 5;
    return changes.states.size() > most_cells_by_hand;
}

// The death of a creature that was not wild. The table dead_entities has it as it was.
struct Kill {
    int64_t id = 0;
    UnixTime time = 0;
    std::string actor; // empty if no player was to blame
    BlockPos pos;
    uint64_t entity = 0;
    std::string victim;         // in words, such as `ada's sheep "Dolly"`
    OperationId revived_by = 0; // a rollback; negative once that has been undone
};

// What a commit adds to the history.
struct HistoryWrite {
    std::vector<HistoryRow> rows;
    std::vector<Operation> operations; // one that is there already is replaced
    std::vector<Transfer> transfers;   // likewise
    std::vector<Kill> kills;           // likewise
    std::vector<HistoryId> superseded; // rows of repeats that a newer one takes the place of

    bool empty() const { return rows.empty() && operations.empty() && transfers.empty() && kills.empty(); }
    void append(HistoryWrite newer);
};

} // namespace farvox::server
