#include "server/nature/schedule.hpp"

#include "common/base/text.hpp"
#include "server/nature/limits.hpp"

#include <charconv>
#include <utility>

namespace farvox {
namespace {

// A stored update is a line "X Y Z RULE TICKS OPERATION PLAYER", whose player may be empty.
constexpr size_t stored_words = 7;

template <typename Number>
bool read_number(std::string_view word, Number& number) {
    const char* end = word.data() + word.size();
    return std::from_chars(word.data(), end, number).ptr == end && !word.empty();
}

std::optional<Update> read_update(std::string_view line) {
    const std::vector<std::string_view> words = split(line, ' ');
    Update update;
    Cause cause{.indirect = true};
    uint8_t rule = 0;
    uint32_t wait = 0;
    if (words.size() < stored_words || !read_number(words[0], update.pos.x) || !read_number(words[1], update.pos.y) ||
        !read_number(words[2], update.pos.z) || !read_number(words[3], rule) || !read_number(words[4], wait) ||
        !read_number(words[5], cause.operation) || !in_world(update.pos)) {
        return std::nullopt;
    }
    cause.player = line.substr(words[6].data() - line.data());
    update.rule = static_cast<Rule>(rule);
    update.due = wait;
    update.cause = std::make_shared<const Cause>(std::move(cause));
    return update;
}

} // namespace

Schedule::Schedule(std::span<const ColumnData> stored) {
    for (const ColumnData& data : stored) {
        for (const std::string_view line : split(data.bytes, '\n')) {
            if (std::optional<Update> update = read_update(line); update && column_of(update->pos) == data.column) {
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
    const auto [place, is_new] = columns_[column_of(update.pos)].try_emplace(update.pos, update);
    if (!is_new) {
        if (place->second.due <= update.due) {
            return true;
        }
        queue_.erase(turn_of(place->second));
        place->second = std::move(update);
    }
    queue_.insert(turn_of(place->second));
    unsaved_.insert(column_of(place->first));
    return true;
}

std::optional<Update> Schedule::take_due(uint64_t tick) {
    if (queue_.empty() || queue_.begin()->due > tick) {
        return std::nullopt;
    }
    const BlockPos pos = queue_.extract(queue_.begin()).value().pos;
    unsaved_.insert(column_of(pos));
    return std::move(columns_[column_of(pos)].extract(pos).mapped());
}

std::optional<uint64_t> Schedule::next_due() const {
    return queue_.empty() ? std::nullopt : std::optional(queue_.begin()->due);
}

void Schedule::save(Commit& commit, uint64_t tick) {
    for (const ColumnKey column : std::exchange(unsaved_, {})) {
        std::string text;
        for (const auto& [pos, update] : columns_[column]) {
            fmt::format_to(std::back_inserter(text), "{} {} {} {} {} {} {}\n", pos.x, pos.y, pos.z,
                           static_cast<int>(update.rule), std::max(update.due, tick) - tick, update.cause->operation,
                           update.cause->player);
        }
        if (text.empty()) {
            columns_.erase(column);
        }
        commit.column_data.push_back({ColumnDataKind::pending_updates, column, std::move(text)});
    }
}

} // namespace farvox
