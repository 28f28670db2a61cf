// Changes to one column that have arrived and are not packed into its chunks yet.
#pragma once

#include "protocol/wire/server_messages.hpp"

namespace farvox::client {

// Packing a chunk costs about as much for one edit as for a hundred. So edits gather in this hash table, where they
// can be read at once, until someone needs whole chunks.
class PendingEdits {
public:
    bool empty() const { return count_ == 0 && sky_.empty(); }
    size_t size() const { return count_ + sky_.size(); }

    // The position must be in this column.
    std::optional<StateId> find(BlockPos pos) const;
    void set(BlockPos pos, StateId state);
    void add_sky(std::span<const SkyChange> sky) { sky_.insert(sky_.end(), sky.begin(), sky.end()); }

    // Packs each edited chunk once, and gives the blocks that were edited.
    std::vector<BlockPos> pack_into(Column& column) const;

private:
    static constexpr uint32_t no_cell = ~uint32_t{0};

    struct Slot {
        uint32_t cell = no_cell; // counted through the column from the world's bottom
        StateId state = air;
    };

    size_t place_of(uint32_t cell) const;
    void grow();

    std::vector<Slot> slots_; // open addressing; a power of two, at most half full
    size_t count_ = 0;
    std::vector<SkyChange> sky_; // in order
};

} // namespace farvox::client
