#include "client/play/building/order_tracker.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::client {

std::optional<SentOrder> OrderTracker::take(const event::Answer& answer) {
    const auto found = std::ranges::find(waiting_, answer.id, &SentOrder::id);
    if (found == waiting_.end()) {
        return std::nullopt;
    }
    SentOrder sent = std::move(*found);
    waiting_.erase(found);
    tell(std::string(answer.text.empty() ? describe(answer.outcome) : trim(answer.text)),
         answer.outcome != Outcome::accepted);
    if (answer.report) {
        quota_left_ = answer.report->quota_left;
    }
    return sent;
}

void OrderTracker::tell(std::string text, bool is_trouble) {
    news_ = {as_sentence(std::move(text)), is_trouble, clock_now()};
}

} // namespace farvox::client
