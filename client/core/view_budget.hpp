// Keeps a view within the client's memory, however densely players have built in it.
#pragma once

#include "common/base/clock.hpp"
#include "common/voxel/view.hpp"

namespace farvox::client {

// While the terrain takes more than half of what the client may hold, the radius of level 0 is halved, again and again,
// and coarser levels take its place. It grows back once there is room for that.
class ViewBudget {
public:
    explicit ViewBudget(size_t max_bytes) : max_bytes_(max_bytes) {}

    // Tells whether fit() has changed.
    bool update(size_t held_bytes, TimePoint now);
    ViewSettings fit(ViewSettings wanted) const;

private:
    size_t max_bytes_;
    int halvings_ = 0;
    TimePoint changed_at_;
};

} // namespace farvox::client
