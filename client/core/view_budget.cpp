#include "client/core/view_budget.hpp"

namespace farvox::client {
namespace {

// From the largest radius to the least.
constexpr int most_halvings = 3;

constexpr Duration after_shrinking = std::chrono::seconds(2); // for the server to unload
constexpr Duration calm_before_growing = std::chrono::seconds(30);

} // namespace

// Twice the radius holds four times as much, so growing from a sixteenth does not lead straight to shrinking.
bool ViewBudget::update(size_t held_bytes, TimePoint now) {
    const Duration since_change = now - changed_at_;
    if (held_bytes > max_bytes_ / 2 && halvings_ < most_halvings && since_change >= after_shrinking) {
        ++halvings_;
    } else if (held_bytes < max_bytes_ / 16 && halvings_ > 0 && since_change >= calm_before_growing) {
        --halvings_;
    } else {
        return false;
    }
    changed_at_ = now;
    return true;
}

ViewSettings ViewBudget::fit(ViewSettings wanted) const {
    wanted.detail = wanted.clamped(limits::max_view_blocks).detail >> halvings_;
    wanted.far_detail >>= halvings_;
    return wanted;
}

} // namespace farvox::client
