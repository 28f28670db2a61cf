// What the chests and signs held that a command replaced.
#pragma once

#include "server/editing/item_tally.hpp"

namespace farvox::server {

class RemovedContents {
public:
    RemovedContents(const BlockRegistry& blocks, const ItemBook& book) : blocks_(blocks), book_(book) {}

    void add(const BlockData& data);

    // Lines to append to an answer, each after a line break. Empty if nothing was removed.
    std::string report() const;

private:
    const BlockRegistry& blocks_;
    const ItemBook& book_;
    std::optional<ItemTally> items_; // made on first use, since it reads every state
    int64_t chests_ = 0;
    int64_t signs_ = 0;
    std::string first_sign_;
};

} // namespace farvox::server
