// The broadest shapes: where the land is, and where mountain ranges cross it.
#pragma once

#include "server/terrain/noise/noise.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

class Continents {
public:
    struct Shapes {
        Field inland;   // as in Sites, but with a smooth coast
        Field mountain; // as in Sites
    };

    Continents(uint64_t seed, const LandData& land);

    // Ignores the points' shifts.
    Shapes operator()(Points points) const;

private:
    float size_;
    float land_bias_;
    Noise bend_x_;
    Noise bend_z_;
    Noise land_;
    Noise ranges_;
    Noise uplift_;
};

} // namespace farvox::server
