// The sun, the moon and the light that the air scatters, at one time of day. Colours are linear.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace farvox::client {

struct Daylight {
    glm::mat3 heavens{1}; // turns with the day; its first column points at the sun
    glm::vec3 moon_direction{0};

    // Of the sun by day and of the moon by night. The colour is black when one takes over from the other.
    glm::vec3 light_direction{0};
    glm::vec3 light_colour{0};

    glm::vec3 high_air{0}; // the light that reaches the thin air, which scatters blue
    glm::vec3 low_air{0};  // the light that reaches the dust near the horizon
    glm::vec3 ambient{0};  // from the whole sky, on level ground

    float dusk = 0;  // 1 with the sun on the horizon
    float stars = 0; // 1 at night
};

// 0 is midnight and 0.5 noon.
Daylight daylight_at(float time_of_day);

} // namespace farvox::client
