// What a form lets its player do with each slot of the container that it shows.
#pragma once

#include "common/sim/items/items.hpp"

#include <algorithm>

namespace farvox::server {

struct SlotRule {
    bool is_shown = false;
    bool may_put = false;
    bool may_take = false;
    std::vector<ItemId> accepts; // empty for any

    bool takes(ItemId item) const { return may_put && (accepts.empty() || std::ranges::count(accepts, item) > 0); }

    bool operator==(const SlotRule&) const = default;
};

struct ContainerView {
    BlockPos pos;
    std::vector<SlotRule> rules; // slots past these are closed

    bool operator==(const ContainerView&) const = default;
};

} // namespace farvox::server
