// Holds back changes of the far detail until they last, so that dragging a window's edge asks the server once.
#pragma once

#include "common/base/clock.hpp"
#include "common/voxel/view.hpp"

#include <optional>
#include <utility>

namespace farvox::client {

class SteadyView {
public:
    // Any other change goes through at once. A little more detail than is wanted stays, since it is loaded.
    const ViewSettings& follow(const ViewSettings& wanted, TimePoint now) {
        constexpr Duration patience = std::chrono::milliseconds(500);
        if (std::exchange(wanted_far_detail_, wanted.far_detail) != wanted.far_detail) {
            wanted_since_ = now;
        }
        ViewSettings with_old_detail = wanted;
        with_old_detail.far_detail = view_ ? view_->far_detail : 0;
        const int32_t spare = with_old_detail.far_detail - wanted.far_detail;
        const bool suits = spare >= 0 && spare <= wanted.far_detail / 8;
        if (!view_ || *view_ != with_old_detail || (!suits && now - wanted_since_ >= patience)) {
            view_ = wanted;
        }
        return *view_;
    }

private:
    std::optional<ViewSettings> view_;
    int32_t wanted_far_detail_ = 0;
    TimePoint wanted_since_;
};

} // namespace farvox::client
