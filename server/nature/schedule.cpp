#include "server/nature/schedule.hpp"

#include "common/base/text.hpp"
#include "server/nature/limits.hpp"
#include "server/world/stored_line.hpp"

#include <fmt/compile.h>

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

Schedule::Schedule(const NatureRules& rules, std::span<const StoredUpdates> stored) : rules_(rules) {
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
    if (queue_.size() >= limits::pending_updates) {
        return false;
    }
    const auto [place, is_new] = chunks_[chunk_of(update.pos)].try_emplace(update.pos, update);
    if (!is_new) {
        if (place->second.due <= update.due) {
            return true;
        }
        queue_.erase(turn_of(place->second));
        place->second = std::move(update);
    }
    queue_.insert(turn_of(place->second));
    unsaved_.insert(chunk_of(place->first));
    return true;
}

std::optional<Update> Schedule::take_due(uint64_t tick) {
    if (queue_.empty() || queue_.begin()->due > tick) {
        return std::nullopt;
    }
    const BlockPos pos = queue_.extract(queue_.begin()).value().pos;
    unsaved_.insert(chunk_of(pos));
    return std::move(chunks_[chunk_of(pos)].extract(pos).mapped());
}

std::optional<uint64_t> Schedule::next_due() const {
    return queue_.empty() ? std::nullopt : std::optional(queue_.begin()->due);
}

void Schedule::save(Commit& commit, uint64_t tick) {
    for (const ChunkKey chunk : std::exchange(unsaved_, {})) {
        std::string text;
        for (const auto& [pos, update] : chunks_[chunk]) {
            fmt::format_to(std::back_inserter(text), FMT_COMPILE("{} {} {} {} {} {} {}\n"), pos.x, pos.y, pos.z,
                           rules_.name_of(update.rule), std::max(update.due, tick) - tick, update.cause->operation,
                           update.cause->player);
        }
        if (text.empty()) {
            chunks_.erase(chunk);
        }
        commit.pending_updates.push_back({chunk, std::move(text)});
    }
}

} // namespace farvox::server
