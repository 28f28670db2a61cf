// Where items are that a rollback or an undo may have to take back or give back, other than in containers.
#pragma once

#include "common/base/clock.hpp"
#include "common/sim/items/items.hpp"
#include "server/world/world_listener.hpp"

#include <functional>

namespace farvox::server {

// What is taken or given is saved in the same commit as the edits of the moment.
class ItemHolders {
public:
    using DropFilter = std::function<bool(const Cause&)>;

    virtual ~ItemHolders() = default;

    // Both take up to `items.count`, and give how many that was. The player may be away.
    virtual Result<int> take_carried(const std::string& player, const ItemStack& items) = 0;
    virtual int take_dropped(BlockPos near, const ItemStack& items, const DropFilter& filter, TimePoint now) = 0;

    // What does not fit lands at their feet, or at `fallback` if there is no such player. Gives that place.
    virtual Result<BlockPos> give(const std::string& player, const ItemStack& items, BlockPos fallback) = 0;
};

} // namespace farvox::server
