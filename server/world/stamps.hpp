// The stamp of every piece: a sum over the edited blocks under it, which depends on their content alone.
#pragma once

#include "common/voxel/stamp.hpp"
#include "common/voxel/view.hpp"
#include "server/store/world/world_records.hpp"

#include <deque>
#include <unordered_map>

namespace farvox::server {

// What one block's change adds to the stamps above it.
Stamp stamp_difference(uint64_t salt, BlockPos pos, StateId before, StateId after);

// The sum of that over the `edits` of one chunk, with the states that they replace.
Stamp stamp_difference(uint64_t salt, ChunkKey key, std::span<const CellEdit> edits, std::span<const StateId> before);

// A block that changes adds its new state's hash and takes away its old one's. So the order of edits does not matter,
// undoing one restores the stamp, and equal stamps mean equal blocks, also across a crash or a restored backup.
//
// Level 0 follows each edit at once. Far levels are built from world.db, so theirs follow once the edit is saved.
class Stamps {
public:
    // The salt is the world's secret, so that nobody can build a collision.
    Stamps(uint64_t salt, std::span<const ChunkStamp> saved);

    Stamp of(PieceKey key) const;
    uint64_t salt() const { return salt_; }

    // `commit` is the one that will save the change.
    void change(ChunkKey key, Stamp difference, uint64_t commit);

    // For a chunk that is replaced whole.
    void set(ChunkKey key, Stamp stamp, uint64_t commit);

    // Moves the far levels on to what is saved, and gives the columns whose stamps changed.
    std::vector<ColumnKey> publish(uint64_t saved_commit);

private:
    struct Unpublished {
        uint64_t commit = 0;
        ColumnKey column;
        Stamp difference = 0;
    };

    void add(PieceKey key, Stamp difference);

    uint64_t salt_;
    std::unordered_map<PieceKey, Stamp, PieceHash> stamps_; // those that are not 0
    std::deque<Unpublished> unpublished_;
};

} // namespace farvox::server
