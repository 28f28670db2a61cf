#include "client/app/detail_control.hpp"

#include "client/scene/frame.hpp"
#include "common/base/log.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Four chunks of a checkerboard.
constexpr size_t first_glass_budget = 400'000;

} // namespace

DetailControl::DetailControl(Settings& settings, bool is_unattended, bool is_software)
    : settings_(settings), is_unattended_(is_unattended), fresh_governor_(is_software ? 0 : first_glass_budget),
      governor_(fresh_governor_) {}

// A player who changes the picture's settings sees them as they are, and they are judged afresh.
GraphicsSettings DetailControl::graphics() {
    governed_.brightness = settings_.graphics.brightness;
    if (governed_ != settings_.graphics || governed_fps_ != settings_.hold_fps) {
        governed_ = settings_.graphics;
        governed_fps_ = settings_.hold_fps;
        governor_ = fresh_governor_;
    }
    return governor_.fit(settings_.graphics);
}

ViewSettings DetailControl::view(int window_height, TimePoint now) {
    return steady_view_.follow(governor_.fit(settings_.view(window_height)), now);
}

void DetailControl::prepare(FrameInput& picture) {
    has_world_ = picture.scene != nullptr && picture.size.x > 0;
    is_whole_ = has_world_ && !picture.scene->whole_blocks;
    if (adapts()) {
        picture.glass_budget = governor_.glass_budget();
    }
    picture.debug.measure = picture.debug.measure || (is_whole_ && !is_unattended_ && !settings_.has_preset);
}

void DetailControl::note(const RenderStats& stats, Duration time) {
    if (is_unattended_ || !has_world_) {
        return;
    }
    if (!settings_.has_preset && is_whole_) {
        trial_.note(stats, settings_);
        if (settings_.has_preset) {
            log::info("picked the {} preset for this machine", name_of(settings_.preset));
        }
        return;
    }
    if (!adapts() || !settings_.has_preset) {
        return;
    }
    const int step_before = governor_.step();
    governor_.note({time, stats.quads_drawn, stats.glass_quads, !is_whole_},
                   std::min(settings_.hold_fps, settings_.max_fps));
    if (governor_.step() != step_before) {
        log::info("to hold {} frames a second, {}", settings_.hold_fps,
                  governor_.step() > 0 ? description() : "nothing gives way any more");
    }
}

} // namespace farvox::client
