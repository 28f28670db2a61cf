#include "server/nature/schedule.hpp"

#include "common/base/text.hpp"
#include "server/nature/limits.hpp"
#include "server/world/stored_line.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// The first format of world.db numbered the rules.
std::string_view rule_name(std::string_view stored) {
    constexpr std::array<std::string_view, 5> numbered{"flow", "fall", "drop", "spread", "grow"};
    const size_t number = stored.size() == 1 ? static_cast<size_t>(stored.front() - '0') : numbered.size();
    return number < numbered.size() ? numbered[number] : stored;
}

// A stored update is a line "X Y Z RULE TICKS OPERATION PLAYER", whose player may be empty. It shares the `cause` of
// the line before if it has the same.
std::optional<Update> read_update(const NatureRules& rules, std::string_view line,
                                  std::shared_ptr<const Cause>& cause) {
    StoredLine words(line);
    Update update{words.position(), rules.find(rule_name(words.word())), words.number<uint32_t>()};
    const auto operation = words.number<OperationId>();
    if (!words.is_sound() || update.rule == nullptr) {
        return std::nullopt;
    }
    if (!cause || cause->operation != operation || cause->player != words.rest()) {
        cause = std::make_shared<const Cause>(Cause{std::string(words.rest()), operation, true});
    }
    update.cause = cause;
    return update;
}

} // namespace

Schedule::Schedule(const NatureRules& rules, std::span<const StoredUpdates> stored) : rules_(&rules) {
    std::shared_ptr<const Cause> cause;
    for (const auto& [chunk, text] : stored) {
        for (const std::string_view line : split(text, '\n')) {
            if (std::optional<Update> update = read_update(rules, line, cause);
                update && chunk_of(update->pos) == chunk) {
                add(*std::move(update));
            }
        }
    }
    unsaved_.clear();
}

bool Schedule::add(Update update) {
    const ChunkKey chunk = chunk_of(update.pos);
    if (const auto found = chunks_.find(chunk); found != chunks_.end() && found->second.contains(update.pos)) {
        if (found->second.at(update.pos).due <= update.due) {
            return true;
        }
        remove(update.pos);
    }

    const bool is_full = size_ >= limits::pending_updates;
    if (is_full) {
        if (count_of(update.cause->player) + 1 >= count_of(busiest_)) {
            return false;
        }
        remove(queues_.at(busiest_).rbegin()->pos);
    }

    std::set<Turn>& queue = queues_[update.cause->player];
    queue.insert(turn_of(update));
    ++size_;
    if (update.cause->player != busiest_ && queue.size() > count_of(busiest_)) {
        busiest_ = update.cause->player;
    }
    unsaved_.insert(chunk);
    chunks_[chunk].emplace(update.pos, std::move(update));
    return !is_full;
}

std::optional<Update> Schedule::take_due(uint64_t tick) {
    if (std::exchange(round_tick_, tick) != tick) {
        start_round(tick);
    }
    for (; !round_.empty(); round_.pop_front()) {
        const auto queue = queues_.find(round_.front());
        if (queue != queues_.end() && queue->second.begin()->due <= tick && !held_.contains(queue->first)) {
            served_last_ = std::move(round_.front());
            round_.pop_front();
            round_.push_back(served_last_);
            return remove(queue->second.begin()->pos);
        }
    }
    return std::nullopt;
}

void Schedule::change_rules(const NatureRules& rules) {
    for (auto& [chunk, updates] : chunks_) {
        for (auto& [pos, update] : updates) {
            update.rule = rules.find(rules_->name_of(update.rule));
        }
    }
    rules_ = &rules;
}

std::optional<uint64_t> Schedule::next_due() const {
    std::optional<uint64_t> earliest;
    for (const auto& [player, queue] : queues_) {
        earliest = std::min(queue.begin()->due, earliest.value_or(queue.begin()->due));
    }
    return earliest;
}

void Schedule::keep_in_place(ChunkKey key, std::span<const CellEdit> cells) {
    const auto waiting = chunks_.find(key);
    if (waiting == chunks_.end()) {
        return;
    }
    for (const CellEdit& edit : cells) {
        const auto update = waiting->second.find(key.block(LocalPos::from_index(edit.cell)));
        if (update != waiting->second.end() && update->second.rule->waits_for_lost_support()) {
            remove(update->first);
        }
    }
}

Update Schedule::remove(BlockPos pos) {
    Update update = std::move(chunks_[chunk_of(pos)].extract(pos).mapped());
    const auto queue = queues_.find(update.cause->player);
    queue->second.erase(turn_of(update));
    if (queue->second.empty()) {
        queues_.erase(queue);
    }
    --size_;
    unsaved_.insert(chunk_of(pos));
    return update;
}

size_t Schedule::count_of(const std::string& player) const {
    const auto found = queues_.find(player);
    return found == queues_.end() ? 0 : found->second.size();
}

// It goes on after whoever was served last, in case a tick's budget does not reach everyone.
void Schedule::start_round(uint64_t tick) {
    round_.clear();
    size_t most = 0;
    for (const auto& [player, queue] : queues_) {
        if (queue.begin()->due <= tick) {
            round_.push_back(player);
        }
        if (queue.size() > most) {
            most = queue.size();
            busiest_ = player;
        }
    }
    std::ranges::rotate(round_, std::ranges::upper_bound(round_, served_last_));
}

void Schedule::save(Commit& commit, uint64_t tick) {
    for (const ChunkKey chunk : std::exchange(unsaved_, {})) {
        std::string text;
        for (const auto& [pos, update] : chunks_[chunk]) {
            fmt::format_to(std::back_inserter(text), FMT_COMPILE("{} {} {} {} {} {} {}\n"), pos.x, pos.y, pos.z,
                           rules_->name_of(update.rule), std::max(update.due, tick) - tick, update.cause->operation,
                           update.cause->player);
        }
        if (text.empty()) {
            chunks_.erase(chunk);
        }
        commit.pending_updates.push_back({chunk, std::move(text)});
    }
}

} // namespace farvox::server
