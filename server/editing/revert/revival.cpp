#include "server/editing/revert/revival.hpp"

#include "server/editing/task.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

// In the time of one changed cell, as TaskContext::cost.
constexpr int64_t revival_cost = 2048;

constexpr size_t victims_named = 8;

std::string list_victims(std::string_view what, std::span<const std::string> victims) {
    const std::span<const std::string> named = victims.first(std::min(victims.size(), victims_named));
    const size_t rest = victims.size() - named.size();
    return victims.empty() ? ""
                           : fmt::format("\n{}: {}{}", what, fmt::join(named, ", "),
                                         rest > 0 ? fmt::format(" and {} more", rest) : "");
}

} // namespace

Result<bool> Revival::step(TaskContext& context) {
    if (kills_.empty()) {
        return true;
    }
    FARVOX_ASSERT(context.reviver != nullptr);
    Kill kill = std::move(kills_.back());
    kills_.pop_back();
    context.cost += revival_cost;
    const bool worked = FARVOX_TRY(undoes_ ? context.reviver->take_away(kill.entity, context.now)
                                           : context.reviver->revive(kill.entity, context.now));
    (worked ? done_ : failed_).push_back(kill.victim);
    if (worked) {
        kill.revived_by = undoes_ ? -kill.revived_by : context.operation.id;
        context.recorder.save(std::move(kill));
        context.save_operation();
    }
    return false;
}

void Revival::preview() {
    is_preview_ = true;
    for (; !kills_.empty(); kills_.pop_back()) {
        done_.push_back(std::move(kills_.back().victim));
    }
}

std::string Revival::report() const {
    if (undoes_) {
        return list_victims("took away again", done_) + list_victims("gone already", failed_);
    }
    return list_victims(is_preview_ ? "would bring back" : "brought back", done_) +
           list_victims("could not bring back, since its kind or its item is missing", failed_);
}

} // namespace farvox::server
