// A mod's hold on the blocks of the world. It loads what it touches, and makes single writes cheap.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/editing/task.hpp"

#include <bitset>

namespace farvox::server {

// Repacking a chunk and telling its listeners costs as much for one cell as for fifty. So set_block only notes the cell
// in a draft of its chunk, which reads here see, and flush() makes one edit of each draft. Nothing else may look at the
// world or change it in between.
//
// All that a mod does within one tick is one operation of the history.
class ModEdits final : public BlockSource {
public:
    // What the calls so far have done, for the mod's budget.
    struct Work {
        int64_t loaded_columns = 0;
        int64_t loaded_chunks = 0; // that were buried
        int64_t edited_chunks = 0;
    };

    struct Manner {
        bool moves_items = false;    // a rollback looks for the items of containers, rather than make them anew
        std::optional<Cuboid> exact; // nothing is mended in here
        bool at_rest = false;        // as Cause::at_rest
    };

    explicit ModEdits(TaskParts parts) : parts_(parts) {}

    // Between two calls into mods.
    void advance(TimePoint now);

    // Whom the edits that follow are put down to. `player` may be empty.
    void act_for(std::string_view mod, std::string_view player);

    // Nothing outside the world, and where it cannot be read.
    std::optional<StateId> block(BlockPos pos) const override;
    const BlockRegistry& registry() const override { return parts_.world.registry(); }

    // Loads a chunk, and tells whether it can be changed.
    Outcome open(ChunkKey key) const;

    // As the command of that name: a block of two cells comes and goes whole, and what a chest held goes into the
    // history.
    Outcome set_block(BlockPos pos, StateId state);

    void flush();
    bool has_drafts() const { return !drafts_.empty(); }

    // The rest need flush() first.

    // The chunk must be open. The joins and corners around the change are mended.
    Outcome apply(const Patch& patch, const Manner& manner);

    // For a change that is made through another way, and spills or drops items.
    Cause dropping_cause();

    World& world() const { return parts_.world; }
    Work take_work() { return std::exchange(work_, {}); }

private:
    struct Draft {
        std::bitset<chunk_volume> is_written;
        std::vector<uint16_t> written;
        Cells cells; // set only where it is written
    };

    // A chunk as it was at one revision of the world.
    struct Opened {
        std::optional<ChunkKey> key;
        uint64_t revision = 0;
        Outcome writable = Outcome::not_loaded;
        const Chunk* chunk = nullptr; // null for air
        bool has_data = false;
        Draft* draft = nullptr;
    };

    Opened& look_at(ChunkKey key) const;
    Draft& start_draft(ChunkKey key);
    TaskContext& context();
    bool has_joins(ChunkKey key) const;
    EditsByChunk find_mends(const Patch& patch, const Manner& manner) const;

    TaskParts parts_;
    TimePoint now_;
    std::string mod_;
    std::string player_;
    std::map<std::string, TaskContext> contexts_; // by mod: its operation of this tick
    uint64_t commit_of_contexts_ = 0;
    std::map<ChunkKey, std::unique_ptr<Draft>> drafts_;
    std::vector<std::unique_ptr<Draft>> spare_drafts_;
    mutable std::array<Opened, 64> opened_; // chunks within four of each other never share a place
    mutable Work work_;
};

} // namespace farvox::server
