// Picks the first run's preset from what a few frames cost the GPU.
#pragma once

#include "client/render/render_stats.hpp"
#include "client/settings/settings.hpp"

#include <array>

namespace farvox::client {

class PresetTrial {
public:
    // For a frame whose passes were timed, with a whole landscape in it. After enough of them it sets the preset, and
    // keeps the effects that the player has switched.
    void note(const RenderStats& stats, Settings& settings);

private:
    std::array<double, 7> frame_ms_{};
    size_t frames_ = 0;
};

} // namespace farvox::client
