#include "client/audio/take_cache.hpp"

#include "client/audio/limits.hpp"
#include "common/synth/recipe_synthesis.hpp"

namespace farvox::client {
namespace {

// Later than this, a sound no longer belongs to what was seen.
constexpr double longest_wait_s = 0.4;

size_t size_in_bytes(const SoundTake& take) {
    return take.samples.size() * sizeof(int16_t);
}

} // namespace

std::span<const Cue> TakeCache::update(std::span<const Cue> cues, double seconds) {
    now_s_ += seconds;
    work_owed_s_ = std::max(0.0, work_owed_s_ - seconds * limits::synthesis_seconds_per_second);
    collect_take();
    ready_.clear();
    for (const Cue& cue : cues) {
        if (!cue.recipe) {
            ready_.push_back(cue);
        } else if (waiting_.size() < limits::recorded_voices) {
            waiting_.push_back({cue, now_s_});
        }
    }

    SoundRecipePtr short_of_takes;
    std::erase_if(waiting_, [&](const Waiting& waiting) {
        const auto found = entries_.find(waiting.cue.recipe);
        if (found == entries_.end()) {
            return now_s_ - waiting.since_s > longest_wait_s;
        }
        Entry& entry = found->second;
        entry.used_at_s = now_s_;
        ready_.emplace_back(waiting.cue).recorded = &entry.takes[entry.plays++ % entry.takes.size()];
        if (entry.takes.size() < takes_per_sound && waiting.cue.recipe->vary > 0) {
            short_of_takes = waiting.cue.recipe;
        }
        return true;
    });
    if (!waiting_.empty() || short_of_takes) {
        start_take(waiting_.empty() ? short_of_takes : waiting_.front().cue.recipe);
    }
    return ready_;
}

void TakeCache::collect_take() {
    if (!making_ || coming_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return;
    }
    Entry& entry = entries_[std::exchange(making_, nullptr)];
    entry.used_at_s = now_s_;
    bytes_ += size_in_bytes(entry.takes.emplace_back(coming_.get()));
    while (bytes_ > limits::synthesised_bytes) {
        forget_oldest();
    }
}

void TakeCache::forget_oldest() {
    const auto oldest = std::ranges::min_element(entries_, {}, [](const auto& pair) { return pair.second.used_at_s; });
    for (const SoundTake& take : oldest->second.takes) {
        bytes_ -= size_in_bytes(take);
    }
    entries_.erase(oldest);
}

void TakeCache::start_take(const SoundRecipePtr& recipe) {
    if (making_ || work_owed_s_ > limits::synthesis_seconds_per_second) {
        return;
    }
    const auto found = entries_.find(recipe);
    const auto take = static_cast<uint32_t>(found == entries_.end() ? 0 : found->second.takes.size());
    work_owed_s_ += recipe->layer_seconds() + 2 * recipe->seconds() + 1; // the echo and the levelling cost too
    making_ = recipe;
    coming_ = std::async(std::launch::async, [recipe, take] { return synthesise(*recipe, take); });
}

} // namespace farvox::client
