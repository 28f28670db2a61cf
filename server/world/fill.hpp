// Fills a box with one state, a few chunks at a time, so that a large one does not stall the tick.
#pragma once

#include "server/world/world.hpp"

namespace farvox {

class Fill {
public:
    // Any two opposite corners, both included. Fails outside the world and past the limits.
    static Result<Fill> plan(BlockPos corner, BlockPos other_corner, StateId state, Cause cause);

    // Does the next few chunks. After a failure, those before stay filled.
    Result<> advance(World& world, TimePoint now);

    bool done() const { return next_.z > chunk_of(high_).z; }
    int64_t changed_blocks() const { return changed_blocks_; }

private:
    Fill(BlockPos low, BlockPos high, StateId state, Cause cause)
        : low_(low), high_(high), state_(state), cause_(std::move(cause)), next_(chunk_of(low)) {}

    std::vector<CellEdit> edits_in(ChunkKey key) const;
    void move_on();

    BlockPos low_;
    BlockPos high_;
    StateId state_;
    Cause cause_;
    ChunkKey next_;
    int64_t changed_blocks_ = 0;
};

// Fails with the bounds of the world.
Result<> check_in_world(BlockPos pos);

} // namespace farvox
