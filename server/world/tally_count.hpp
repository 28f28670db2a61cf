// Works out the tally of a far column a few chunks at a time, so that no job has to hold a worker for long.
#pragma once

#include "server/store/terrain/terrain_store.hpp"
#include "server/store/world/world_records.hpp"
#include "server/world/tally.hpp"

#include <functional>

namespace farvox::server {

struct StampedTally {
    Tally tally;
    uint64_t stamp = 0;   // of the edits that were read, which may be newer than those that were listed
    bool damaged = false; // some chunk could not be read
};

// A walk of the quadtree under the column, children before their parent, with its stack kept between calls. It skips
// what has no edits, and what terrain.db holds under the stamp of the edits beneath it. So one new edit recounts one
// column of each level. The result does not depend on terrain.db, which may forget anything at any time.
//
// One thread at a time may advance it.
class TallyCount {
public:
    // Both give what a column adds to its parent's tally: one of level 0 from its edited chunks, and a far one from its
    // own.
    using Coarsen = std::function<Tally(ColumnKey, const Tally&)>;
    using CountBlocks = std::function<Result<StampedTally>(ColumnKey, std::span<const ChunkStamp>)>;

    // `edits` are all the edited chunks under `key`, and there is at least one.
    TallyCount(ColumnKey key, std::vector<ChunkStamp> edits, TerrainStore& cache, CountBlocks count_blocks,
               Coarsen coarsen);

    // Counts whole columns until `chunks` edited chunks or far columns were read. Gives the tally once it is complete.
    // The count is spent after that, and after a failure.
    Result<std::optional<StampedTally>> advance(size_t chunks);

    ColumnKey key() const { return key_; }
    size_t edit_count() const { return edits_.size(); }

private:
    // A column whose children are being counted.
    struct Branch {
        ColumnKey key;
        size_t first_edit = 0; // edits_ from here to `end_edit` lie under the children that are still to come
        size_t end_edit = 0;
        size_t next_child = 0;
        Tally tally;
        uint64_t stamp = 0;
        bool damaged = false;

        void add(const StampedTally& child);
    };

    // Gives the tally of a column if it is at hand, and otherwise opens a branch for it.
    std::optional<StampedTally> enter(ColumnKey key, std::span<const ChunkStamp> edits);

    std::span<const ChunkStamp> take_edits(Branch& branch, ColumnKey child);
    StampedTally close_branch();

    ColumnKey key_;
    std::vector<ChunkStamp> edits_;
    TerrainStore& cache_;
    CountBlocks count_blocks_;
    Coarsen coarsen_;
    std::vector<Branch> path_; // from the root down; empty before the first call
};

} // namespace farvox::server
