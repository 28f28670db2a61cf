// The height and climate of any point: coasts, hills, mountains, valleys and cliffs.
#pragma once

#include "server/terrain/climate.hpp"
#include "server/terrain/continents.hpp"

namespace farvox {

class Landscape {
public:
    Landscape(uint64_t seed, const TerrainData& data);

    // The cost grows with the area that the points span, as well as with their number.
    Sites survey(Points points) const;

    const Climate& climate() const { return climate_; }

private:
    Sites survey_without_lakes(Points points) const;
    void meander(Points& points) const;
    Field raise_lowlands(Sites& sites) const;
    void raise_mountains(Sites& sites) const;

    LandData land_;
    uint64_t river_seed_;
    uint64_t lake_seed_;
    Climate climate_;
    Continents continents_;

    Noise meander_x_;
    Noise meander_z_;
    Noise temperature_;
    Noise moisture_;
    Noise coast_;
    Noise hilliness_;
    Noise hills_;
    Noise ridges_;
    Noise cragginess_;
    Noise patch_;
    Noise grove_;
    Noise opening_;
};

} // namespace farvox
