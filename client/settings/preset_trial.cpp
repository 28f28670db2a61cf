#include "client/settings/preset_trial.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Leaves a third of a frame at 60 a second for busier views than this one.
constexpr double affordable_ms = 11;

// Roughly what a frame costs on each preset, against medium. Ultra asks much of the CPU and of a server too, so only
// the player picks it.
constexpr std::array<double, all_presets.size()> relative_costs{0.3, 1, 2.5, 4};

double cost_of(Preset preset) {
    return relative_costs[static_cast<size_t>(preset)];
}

void choose_keeping_switches(Preset preset, Settings& settings) {
    const GraphicsSettings own = settings.graphics;
    const GraphicsSettings usual = settings_of(settings.preset);
    settings.choose(preset);
    for (const Effect& effect : all_effects) {
        if (own.*effect.enabled != usual.*effect.enabled) {
            settings.graphics.*effect.enabled = own.*effect.enabled;
        }
    }
}

} // namespace

void PresetTrial::note(const RenderStats& stats, Settings& settings) {
    if (settings.has_preset || stats.passes.empty() || frames_ == frame_ms_.size()) {
        return;
    }
    for (const PassTime& pass : stats.passes) {
        frame_ms_[frames_] += pass.gpu_ms;
    }
    if (++frames_ < frame_ms_.size()) {
        return;
    }

    std::ranges::sort(frame_ms_);
    const double medium_ms = frame_ms_[frame_ms_.size() / 2] / cost_of(settings.preset);
    const auto affords = [&](Preset preset) { return medium_ms * cost_of(preset) <= affordable_ms; };
    choose_keeping_switches(affords(Preset::high)     ? Preset::high
                            : affords(Preset::medium) ? Preset::medium
                                                      : Preset::low,
                            settings);
}

} // namespace farvox::client
