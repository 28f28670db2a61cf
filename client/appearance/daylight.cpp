#include "client/appearance/daylight.hpp"

#include "common/sim/exact_math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace farvox::client {
namespace {

// The sun's path leans south and is turned off the grid, so that no two sides of a block are lit alike.
constexpr float path_lean = 0.62F;
constexpr float path_turn = 0.35F;

// What one thickness of air takes out of sunlight: molecules and dust near the ground, mostly ozone high up.
constexpr glm::vec3 low_extinction{0.016F, 0.095F, 0.22F};
constexpr glm::vec3 high_extinction{0.070F, 0.050F, 0.025F};

constexpr float evening_dust = 0.55F;

constexpr float sun_strength = 1.5F;
constexpr float low_sun_boost = 1.3F; // the eye opens as the light fails
constexpr glm::vec3 moonlight{0.095F, 0.135F, 0.23F};
constexpr glm::vec3 night_air{0.050F, 0.040F, 0.055F};
constexpr glm::vec3 night_ambient{0.040F, 0.060F, 0.120F};
constexpr glm::vec3 day_ambient{0.34F, 0.43F, 0.60F};
constexpr glm::vec3 dusk_ambient{0.15F, 0.11F, 0.15F};

// A bot's picture has the same bytes on every processor, which the C library's functions would not give.
float sin_of(float radians) {
    return static_cast<float>(exact::sin(radians));
}

float cos_of(float radians) {
    return static_cast<float>(exact::cos(radians));
}

glm::vec3 exp_of(const glm::vec3& powers) {
    return {exact::exp(powers.x), exact::exp(powers.y), exact::exp(powers.z)};
}

// The thicknesses of air that light crosses from a body at this sine of elevation.
float air_mass(float height) {
    return 1 / (std::max(height, 0.0F) + 0.09F);
}

glm::mat3 heavens_at(float time_of_day) {
    const float angle = 2 * std::numbers::pi_v<float> * (time_of_day - 0.25F);
    const glm::vec3 east(cos_of(path_turn), 0, -sin_of(path_turn));
    const glm::vec3 south(sin_of(path_turn), 0, cos_of(path_turn));
    const glm::vec3 noon = glm::vec3(0, cos_of(path_lean), 0) + south * sin_of(path_lean);
    const glm::vec3 sun = east * cos_of(angle) + noon * sin_of(angle);
    const glm::vec3 pole = glm::cross(east, noon);
    return {sun, glm::cross(pole, sun), pole};
}

} // namespace

Daylight daylight_at(float time_of_day) {
    Daylight daylight;
    daylight.heavens = heavens_at(time_of_day);
    const glm::vec3 sun = daylight.heavens[0];
    daylight.moon_direction = -sun;

    const float day = glm::smoothstep(-0.22F, 0.22F, sun.y);
    const float afterglow = glm::smoothstep(-0.2F, 0.02F, sun.y);
    daylight.dusk = afterglow * (1 - glm::smoothstep(0.0F, 0.36F, sun.y));
    daylight.stars = 1 - glm::smoothstep(-0.2F, -0.03F, sun.y);

    const glm::vec3 sunlight = exp_of(-low_extinction * air_mass(sun.y) * (1 + evening_dust * daylight.dusk));
    constexpr float handover = -0.035F;
    if (sun.y > handover) {
        daylight.light_direction = sun;
        daylight.light_colour =
            sunlight * (sun_strength + low_sun_boost * daylight.dusk) * glm::smoothstep(handover, 0.03F, sun.y);
    } else {
        daylight.light_direction = daylight.moon_direction;
        daylight.light_colour = moonlight * glm::smoothstep(-handover, 0.2F, -sun.y);
    }

    daylight.high_air = exp_of(-high_extinction * air_mass(sun.y + 0.12F)) * day * std::sqrt(day) + night_air;
    daylight.low_air = sunlight * afterglow * afterglow;
    daylight.ambient = day_ambient * day * day + dusk_ambient * daylight.dusk + night_ambient * (1 - day);
    return daylight;
}

} // namespace farvox::client
