#include "client/render/frame/daylight.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace farvox {
namespace {

// The sun's path leans south and is turned off the grid, so that no two sides of a block are lit alike.
constexpr float path_lean = 0.62F;
constexpr float path_turn = 0.35F;

// What one thickness of air takes out of sunlight: molecules and dust near the ground, mostly ozone high up.
constexpr glm::vec3 low_extinction{0.035F, 0.095F, 0.21F};
constexpr glm::vec3 high_extinction{0.030F, 0.046F, 0.040F};

constexpr float sun_strength = 1.75F;
constexpr glm::vec3 moonlight{0.050F, 0.075F, 0.135F};
constexpr glm::vec3 night_air{0.013F, 0.013F, 0.020F};
constexpr glm::vec3 night_ambient{0.020F, 0.030F, 0.058F};
constexpr glm::vec3 day_ambient{0.40F, 0.49F, 0.66F};
constexpr glm::vec3 dusk_ambient{0.15F, 0.085F, 0.075F};

// The thicknesses of air that light crosses from a body at this sine of elevation.
float air_mass(float height) {
    return 1 / (std::max(height, -0.03F) + 0.075F);
}

glm::mat3 heavens_at(float time_of_day) {
    const float angle = 2 * std::numbers::pi_v<float> * (time_of_day - 0.25F);
    const glm::vec3 east(std::cos(path_turn), 0, -std::sin(path_turn));
    const glm::vec3 south(std::sin(path_turn), 0, std::cos(path_turn));
    const glm::vec3 noon = glm::vec3(0, std::cos(path_lean), 0) + south * std::sin(path_lean);
    const glm::vec3 sun = east * std::cos(angle) + noon * std::sin(angle);
    const glm::vec3 pole = glm::cross(east, noon);
    return {sun, glm::cross(pole, sun), pole};
}

} // namespace

Daylight daylight_at(float time_of_day) {
    Daylight daylight;
    daylight.heavens = heavens_at(time_of_day);
    const glm::vec3 sun = daylight.heavens[0];
    daylight.moon_direction = -sun;

    const glm::vec3 sunlight = glm::exp(-low_extinction * air_mass(sun.y));
    constexpr float handover = -0.035F;
    if (sun.y > handover) {
        daylight.light_direction = sun;
        daylight.light_colour = sunlight * sun_strength * glm::smoothstep(handover, 0.03F, sun.y);
    } else {
        daylight.light_direction = daylight.moon_direction;
        daylight.light_colour = moonlight * glm::smoothstep(-handover, 0.2F, -sun.y);
    }

    const float day = glm::smoothstep(-0.22F, 0.22F, sun.y);
    const float afterglow = glm::smoothstep(-0.2F, 0.02F, sun.y);
    daylight.dusk = afterglow * (1 - glm::smoothstep(0.0F, 0.36F, sun.y));
    daylight.stars = 1 - glm::smoothstep(-0.2F, -0.03F, sun.y);
    daylight.high_air = glm::exp(-high_extinction * air_mass(sun.y + 0.12F)) * day * std::sqrt(day) + night_air;
    daylight.low_air = sunlight * afterglow * afterglow;
    daylight.ambient = day_ambient * day * day + dusk_ambient * daylight.dusk + night_ambient * (1 - day);
    return daylight;
}

} // namespace farvox
