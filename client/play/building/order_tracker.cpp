#include "client/play/building/order_tracker.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// The server names what it undid or redid by its command, which a player who clicked has never seen.
std::string without_command(std::string text) {
    const size_t first = text.find('"');
    const size_t last = text.rfind("\": changed ");
    if (last != std::string::npos && first < last) {
        text.replace(first, last + 1 - first, "a step");
    }
    return text;
}

} // namespace

std::optional<SentOrder> OrderTracker::take(const event::Answer& answer) {
    const auto found = std::ranges::find(waiting_, answer.id, &SentOrder::id);
    if (found == waiting_.end()) {
        return std::nullopt;
    }
    SentOrder sent = std::move(*found);
    waiting_.erase(found);
    const std::string text(answer.text.empty() ? describe(answer.outcome) : trim(answer.text));
    const bool reverts =
        std::holds_alternative<order::Undo>(sent.order) || std::holds_alternative<order::Redo>(sent.order);
    // An answer counts one dab of a brush, which would read as the whole stroke.
    if (answer.outcome != Outcome::accepted || !std::holds_alternative<Brush>(sent.order)) {
        tell(reverts ? without_command(text) : text, answer.outcome != Outcome::accepted);
    }
    if (answer.report) {
        quota_left_ = answer.report->quota_left;
    }
    return sent;
}

void OrderTracker::tell(std::string text, bool is_trouble) {
    news_ = {as_sentence(std::move(text)), is_trouble, clock_now()};
}

} // namespace farvox::client
