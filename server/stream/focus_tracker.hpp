// Follows a player's spyglass with the focus of their view, no faster than the server can afford.
#pragma once

#include "common/base/rate_limit.hpp"
#include "common/voxel/view.hpp"
#include "server/stream/limits.hpp"

#include <cstdlib>

namespace farvox::server {

class FocusTracker {
public:
    // The focus stays while the player looks near its middle, and for a moment after they lower the glass.
    ViewFocus follow(ViewFocus wanted, TimePoint now) {
        if (wanted.zoom == 1) {
            focus_ = now < dropped_at_ ? focus_ : ViewFocus();
            return focus_;
        }
        dropped_at_ = now + lingering;
        const int turn = std::abs(static_cast<int16_t>(wanted.yaw - focus_.yaw));
        if ((wanted.zoom != focus_.zoom || turn * wanted.zoom > slack) && move_rate_.take(now)) {
            focus_ = wanted;
        }
        return focus_;
    }

    bool may_send_column(TimePoint now) { return column_rate_.take(now); }

private:
    static constexpr Duration lingering = std::chrono::seconds(3);
    static constexpr int slack = 2600; // a quarter of a radian, which over the zoom is an eighth of the wedge

    ViewFocus focus_;
    TimePoint dropped_at_;
    RateLimit move_rate_{limits::focus_moves_per_second, limits::focus_moves_per_second};
    RateLimit column_rate_{limits::focus_columns_per_second, limits::focus_columns_per_second};
};

} // namespace farvox::server
