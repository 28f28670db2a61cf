// How far the player has raised an item with `zoom` to their eye.
#pragma once

#include "common/base/clock.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <utility>

namespace farvox::client {

class Spyglass {
public:
    // `zoom` is that of the item that is held up, and 1 for none.
    void update(int zoom, TimePoint now) {
        constexpr float raising_s = 0.3F;
        const auto step = static_cast<float>(to_seconds(now - std::exchange(updated_at_, now))) / raising_s;
        zoom_ = zoom > 1 ? static_cast<float>(zoom) : zoom_;
        progress_ = glm::clamp(progress_ + (zoom > 1 ? step : -step), 0.0F, 1.0F);
    }

    // From 0 to 1, at the eye.
    float raised() const { return glm::smoothstep(0.0F, 1.0F, progress_); }

    float magnification() const { return std::pow(zoom_, raised()); }

    float narrowed(float fov_degrees) const {
        return progress_ == 0 ? fov_degrees
                              : 2 * glm::degrees(std::atan(std::tan(glm::radians(fov_degrees) / 2) / magnification()));
    }

private:
    float zoom_ = 1; // of the last glass
    float progress_ = 0;
    TimePoint updated_at_;
};

} // namespace farvox::client
