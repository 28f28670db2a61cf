// The weather, as a pure function of the sky's clock and the place. So everyone sees the same, and nothing is stored.
#pragma once

#include "common/sim/day_clock.hpp"
#include "common/voxel/block_state.hpp"

#include <glm/vec2.hpp>

#include <vector>

namespace farvox {

// A round bank of cloud with rain or snow below it. It builds up, drifts for some kilometres, and rains itself out.
struct Storm {
    glm::dvec2 centre{0};
    double radius = 0;
    float strength = 0; // from 0 to 1
    bool thunders = false;
    uint64_t seed = 0;

    // From 0 to 1. The cloud reaches further than the rain.
    float cloud_over(glm::dvec2 place) const;
    float rain_over(glm::dvec2 place) const;
};

// Those with some part within `reach` blocks, the nearest first.
std::vector<Storm> storms_around(const DayClock& clock, glm::dvec2 place, double reach);

struct Lightning {
    glm::dvec2 place{0};
    double struck_s = 0; // as DayClock::age_s
    uint32_t shape = 0;
};

// The strikes within `reach` blocks in the last `seconds`.
std::vector<Lightning> lightning_around(const DayClock& clock, glm::dvec2 place, double reach, double seconds);

// From 0 to 1: how thick the fog is in damp lowlands. It comes before some dawns, and lifts in the morning.
float valley_fog(const DayClock& clock);

// "clear", "cloudy", "rain", "snow" or "storm".
std::string_view weather_at(const DayClock& clock, glm::dvec2 place, Precipitation falls);

} // namespace farvox
