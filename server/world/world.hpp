// The live world of level 0, owned by the tick thread: resident columns, edits, and what is still to be saved.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/outcome.hpp"
#include "common/voxel/sign.hpp"
#include "server/world/column_data.hpp"
#include "server/world/column_source.hpp"
#include "server/world/generated_loot.hpp"
#include "server/world/loads.hpp"
#include "server/world/stamps.hpp"
#include "server/world/world_listener.hpp"

#include <set>

namespace farvox::server {

struct ResidentColumn {
    SavedColumn saved;       // as loaded, and then as edited
    mutable ColumnData data; // the rest of a crowded column's is read when it is asked for
    TimePoint used_at;
    uint64_t last_commit = 0; // it stays resident until this is saved
    ChunkData::Blocks loot;   // as the seed gives it, whatever has become of it
};

class World final : public BlockSource {
public:
    // Without `content`, generated containers are empty.
    World(const ColumnSource& source, WorldStore& store, Jobs& jobs, std::span<const ChunkStamp> saved,
          const Content* content = nullptr);

    void add_listener(WorldListener& listener) { listeners_.push_back(&listener); }

    std::optional<StateId> block(BlockPos pos) const override;
    std::optional<int32_t> sky_height(BlockPos pos) const override;
    const BlockRegistry& registry() const override { return source_.registry(); }

    // Good until the next reload.
    const Places& places() const { return source_.places(); }

    // Null while it is not resident.
    const ResidentColumn* find(ColumnKey key) const;

    // As find(), but keeps the column resident, or has a worker load it. Ask again until it is there.
    const ResidentColumn* request(ColumnKey key, Priority priority, TimePoint now);

    // Keeps loaded all that someone at `centre` can touch.
    void request_around(BlockPos centre, TimePoint now);

    // Has workers load the columns that something which spreads from `pos` will soon reach, and so many blocks more.
    void request_ahead(BlockPos pos, TimePoint now, int32_t further = 0);

    // Loads a chunk on this thread, for what cannot wait.
    Result<> load_now(ChunkKey key, TimePoint now);

    // Whether a loaded chunk can be changed at the moment.
    Outcome check_writable(ChunkKey key) const;

    // Gives the number of cells that changed. The chunk must be loaded and writable, and no cell named twice. A
    // block keeps its data if its new state can hold it, as when a chest is turned.
    size_t edit(ChunkKey key, std::span<const CellEdit> edits, const Cause& cause);
    void set_block(BlockPos pos, StateId state, const Cause& cause);

    // Puts a chunk in the place of a damaged one, and opens it to edits again. Its block data stays.
    void mend(ChunkKey key, ChunkPtr chunk, Stamp stamp);

    // After a reload changed how these states count in a column's record.
    void remake_records(std::span<const StateId> changed);

    // Null if the block has none, or is not resident.
    const BlockData* data(BlockPos pos) const;

    // Null if the column is not resident, or its data cannot be read. Never null after load_now().
    const ChunkData* data_in(ChunkKey key) const;

    // As data_in(), but has workers do the reading. Ask again until it is there.
    const ChunkData* request_data(ChunkKey key, Priority priority, TimePoint now);

    // All the data of a column that need not be resident, or nothing if it is crowded.
    std::optional<std::vector<PlacedBlockData>> data_unless_crowded(ColumnKey key) const;

    // An empty `data` removes what the block has. Refuses where the chunk is not writable.
    Outcome set_data(BlockPos pos, std::optional<BlockData> data, const Cause& cause);

    // Empty text blanks the sign.
    Outcome write_sign(const Sign& sign, const Cause& cause);

    // Differs after anything that may outdate a resident chunk, its data, or check_writable().
    uint64_t revision() const { return revision_; }

    // The commit that will save what is changed now.
    uint64_t next_commit() const { return next_commit_; }
    uint64_t saved_commit() const { return saved_.saved_sequence; }
    const std::optional<Error>& save_failure() const { return saved_.error; }

    // Its message, which is empty while saving works.
    const std::string& save_error() const {
        static const std::string none;
        return saved_.error ? saved_.error->message : none;
    }

    // Hands the changes since the last call to the store, with what `commit` holds and listeners add. Does
    // nothing if all of that is empty. Gives an empty commit to fill next, as WorldStore::submit does.
    Commit commit(Commit commit);
    bool has_uncommitted() const { return !changed_chunks_.empty() || !changed_data_.empty(); }
    void poll_saves();

    Stamps& stamps() { return stamps_; }
    const Stamps& stamps() const { return stamps_; }

    // Cancels the loads and drops the columns that nobody has asked for lately.
    void tidy(TimePoint now);
    size_t resident_count() const { return residents_.size(); }

private:
    Result<ResidentColumn> read(ColumnKey key) const;
    Result<> read_data_now(const ResidentColumn& resident, ChunkKey key) const;
    void replace_data(BlockPos pos, std::optional<BlockData> data, const Cause& cause, bool with_block);

    const ColumnSource& source_;
    WorldStore& store_;
    std::optional<GeneratedLoot> loot_;
    std::vector<WorldListener*> listeners_;
    Stamps stamps_;
    std::unordered_map<ColumnKey, ResidentColumn, KeyHash> residents_;
    mutable const ResidentColumn* last_found_ = nullptr; // a body looks at one column many times in a row
    Loads<ColumnKey, KeyHash> loads_;
    Loads<ChunkKey, KeyHash> data_loads_;

    std::set<ChunkKey> changed_chunks_;
    std::vector<Commit::BlockDataWrite> changed_data_;
    uint64_t revision_ = 0;
    uint64_t next_commit_ = 1;
    SaveStatus saved_;
};

} // namespace farvox::server
