#include "client/settings/detail_governor.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

// Each is a share of what the player chose.
struct Step {
    float far_detail = 1;
    float detail = 1;
    float render_scale = 1;
    bool keeps_effects = true;
    std::string_view description;
};

constexpr std::array steps{
    Step{},
    Step{0.7F, 1, 1, true, "the far view is coarser"},
    Step{0.6F, 0.85F, 0.85F, true, "the far view is coarser, and the picture a little softer"},
    Step{0.5F, 0.7F, 0.7F, true, "detail ends nearer, and the picture is softer"},
    Step{0.4F, 0.5F, 0.7F, false, "detail ends nearer, the picture is softer, and costly effects are off"},
    Step{0.25F, 0.25F, 0.5F, false, "detail and resolution are at their least, and costly effects are off"},
};
constexpr int last_step = static_cast<int>(steps.size()) - 1;

constexpr Duration judged_time = 1s;
constexpr size_t judged_frames = 3;

// A frame's time over the time that it may take. The gap between the first two is wider than any step.
constexpr double too_slow = 1.1;
constexpr double has_room = 0.6;
constexpr double far_too_slow = 3;

constexpr Duration first_calm = 4s;
constexpr int most_doublings = 7;
constexpr Duration trial_time = 15s;
constexpr Duration glass_memory = 60s;

} // namespace

void DetailGovernor::note(const FrameCost& frame, int hold_fps) {
    times_[frames_++ % times_.size()] = frame.time;
    gathered_ += frame.time;
    if (gathered_ < judged_time || frames_ < judged_frames) {
        return;
    }
    const std::span times = std::span(times_).first(std::min(std::exchange(frames_, 0), times_.size()));
    const Duration elapsed = std::exchange(gathered_, {});
    if (std::exchange(is_changing_, false)) {
        return;
    }

    without_glass_ = frame.glass_quads > 0 ? Duration() : without_glass_ + elapsed;
    glass_budget_ = without_glass_ > glass_memory ? most_glass_ : glass_budget_;
    if (since_return_) {
        *since_return_ += elapsed;
    }
    if (since_return_ > trial_time) {
        since_return_.reset();
        failed_returns_ = std::max(failed_returns_ - 1, 0);
    }

    const auto median = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, median);
    const double slowness = to_seconds(*median) * hold_fps;
    if (slowness > (frame.is_loading ? far_too_slow : too_slow)) {
        give_way(slowness, frame);
    } else if (!frame.is_loading) {
        consider_return(slowness, frame, elapsed);
    }
}

void DetailGovernor::give_way(double slowness, const FrameCost& frame) {
    calm_ = {};
    if (const size_t in_full = std::min(frame.glass_quads, glass_budget_); in_full > 0) {
        constexpr size_t least_budget = 20'000;
        const auto affordable = static_cast<size_t>(static_cast<double>(in_full) / (2 * slowness));
        glass_budget_ = affordable < least_budget ? 0 : affordable;
        return;
    }
    if (std::exchange(since_return_, std::nullopt)) {
        failed_returns_ = std::min(failed_returns_ + 2, most_doublings);
    }
    move_to(std::min(step_ + (slowness > far_too_slow ? 2 : 1), last_step));
}

// Vertical sync can hide how much room there is. A view with half the quads is then the sign of it.
void DetailGovernor::consider_return(double slowness, const FrameCost& frame, Duration elapsed) {
    quads_at_step_ = quads_at_step_.value_or(frame.quads);
    calm_ = slowness < has_room || frame.quads < *quads_at_step_ / 2 ? calm_ + elapsed : Duration();
    if (step_ > 0 && calm_ >= first_calm * (1 << failed_returns_)) {
        move_to(step_ - 1);
        since_return_ = Duration();
    }
}

void DetailGovernor::move_to(int step) {
    is_changing_ = std::exchange(step_, step) != step;
    calm_ = {};
    quads_at_step_.reset();
}

GraphicsSettings DetailGovernor::fit(GraphicsSettings chosen) const {
    const Step& step = steps[step_];
    chosen.render_scale = std::max(chosen.render_scale * step.render_scale, min_render_scale);
    for (const Effect& effect : all_effects) {
        chosen.*effect.enabled =
            chosen.*effect.enabled && (step.keeps_effects || settings_of(Preset::low).*effect.enabled);
    }
    return chosen;
}

ViewSettings DetailGovernor::fit(ViewSettings chosen) const {
    chosen.detail = static_cast<int32_t>(static_cast<float>(chosen.detail) * steps[step_].detail);
    chosen.far_detail = static_cast<int32_t>(static_cast<float>(chosen.far_detail) * steps[step_].far_detail);
    return chosen.clamped(limits::max_view_blocks);
}

std::string_view DetailGovernor::description() const {
    return steps[step_].description;
}

} // namespace farvox::client
