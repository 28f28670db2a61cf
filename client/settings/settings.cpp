#include "client/settings/settings.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client {

void Settings::choose(Preset chosen) {
    const GraphicsSettings before = graphics;
    preset = chosen;
    has_preset = true;
    graphics = settings_of(chosen);
    graphics.render_scale = before.render_scale;
    graphics.brightness = before.brightness;
}

// Level n begins where level n - 1 ends, at far_detail * 2^(n - 1) blocks. There its cells of 2^n blocks are
// 2 * focal_px / far_detail pixels tall, whatever n is.
ViewSettings Settings::view(int window_height) const {
    constexpr float step_blocks = 8;
    const float height_px = static_cast<float>(window_height) * graphics.render_scale;
    const float focal_px = height_px / (2 * std::tan(glm::radians(fov_degrees) / 2));
    const float needed = std::ceil(2 * focal_px / far_cell_px_of(preset) / step_blocks) * step_blocks;
    return ViewSettings{.distance = view_blocks,
                        .detail = detail_blocks_of(preset),
                        .far_detail = std::max(static_cast<int32_t>(needed), detail_blocks_of(Preset::low))}
        .clamped(limits::max_view_blocks);
}

} // namespace farvox::client
