#include "server/stream/far_refiner.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// That of the last piece which a viewer asks for: behind all that anyone waits for, and yet never starved.
constexpr auto refining_priority = static_cast<Priority>(limits::loads_per_viewer);

bool overlap(ColumnKey one, ColumnKey other) {
    const int level = std::max(one.level, other.level);
    return one.ancestor(level) == other.ancestor(level);
}

} // namespace

void FarRefiner::add(std::shared_ptr<TallyCount> count, TimePoint now) {
    const ColumnKey key = count->key();
    if (contains(key)) {
        return;
    }
    if (queue_.empty()) {
        busy_since_ = now;
    }
    const uint64_t turn = steps_taken_ + count->edit_count();
    turns_[key] = queue_.emplace(turn, std::move(count));
    start_steps();
}

std::vector<ColumnKey> FarRefiner::keys() const {
    std::vector<ColumnKey> keys;
    keys.reserve(queue_.size());
    for (const auto& [turn, count] : queue_) {
        keys.push_back(count->key());
    }
    return keys;
}

void FarRefiner::cancel(ColumnKey key) {
    remove(key);
    start_steps();
}

TimePoint FarRefiner::busy_since() const {
    FARVOX_ASSERT(!queue_.empty());
    return busy_since_;
}

// Leaves half of the workers to everything else.
void FarRefiner::start_steps() {
    const auto most = static_cast<size_t>(std::max(jobs_.worker_count() / 2, 1));
    for (auto next = queue_.begin(); next != queue_.end() && running_.size() < most; ++next) {
        const std::shared_ptr<TallyCount> count = next->second;
        const ColumnKey key = count->key();
        if (std::ranges::none_of(running_, [&](const Step& step) { return overlap(step.key, key); })) {
            const auto step = [&source = source_, count] { return source.refine(*count); };
            running_.push_back(
                {key, jobs_.submit(refining_priority, step, std::bind_front(&FarRefiner::end_step, this, key))});
        }
    }
}

void FarRefiner::end_step(ColumnKey key, Result<std::optional<EncodedPiece>> made) {
    ++steps_taken_;
    if (made && !*made) {
        running_.remove_if([&](const Step& step) { return step.key == key; });
    } else {
        remove(key);
        done_(key, made ? Result<EncodedPiece>(**std::move(made)) : made.error());
    }
    start_steps();
}

void FarRefiner::remove(ColumnKey key) {
    running_.remove_if([&](const Step& step) { return step.key == key; });
    if (const auto turn = turns_.extract(key)) {
        queue_.erase(turn.mapped());
    }
}

} // namespace farvox::server
