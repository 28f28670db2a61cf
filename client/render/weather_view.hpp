// The weather that one frame shows.
#pragma once

#include "common/weather/weather.hpp"

#include <glm/vec3.hpp>

#include <optional>
#include <span>

namespace farvox::client {

// What the biomes make of the weather, in coarse squares around the camera. Beyond its edge, the edge counts.
struct ClimateMap {
    static constexpr int side = 64;
    static constexpr int square_blocks = 256;
    static constexpr float fog_step_blocks = 2;

    struct Square {
        uint8_t rain = 0;
        uint8_t snow = 0;
        uint8_t fog = 0;
        uint8_t fog_top = 0; // in steps above the sea
    };

    glm::ivec2 corner{0};                            // in blocks
    std::array<Square, size_t{side} * side> squares; // X runs fastest
};

// Where what falls is stopped, for each block of the square around the camera.
struct RoofMap {
    static constexpr int side = 48;

    glm::ivec2 corner{0};
    std::array<float, size_t{side} * side> heights{}; // X runs fastest
};

struct Bolt {
    glm::dvec3 foot{0};
    float brightness = 0; // from 0 to 1
    uint32_t shape = 0;
};

struct WeatherView {
    std::optional<double> age_s; // the world's, so that everyone has the same clouds

    std::span<const Storm> storms; // the nearest first
    std::span<const Bolt> bolts;
    float valley_fog = 0;
    const ClimateMap* climate = nullptr; // needed for storms and fog

    // At the camera, each from 0 to 1.
    float overcast = 0;
    float rain = 0;
    float snow = 0;
    float openness = 1;             // 0 where no sky light comes
    const RoofMap* roofs = nullptr; // needed for rain and snow
};

} // namespace farvox::client
