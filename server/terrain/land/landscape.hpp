// The outline of the land at any point: coasts, hills, mountains, valleys and climate.
#pragma once

#include "server/terrain/land/climate.hpp"
#include "server/terrain/land/mountains.hpp"

namespace farvox::server {

class Landscape {
public:
    Landscape(uint64_t seed, const TerrainData& data);

    // One for each point. The cost grows with the area that the points span, as well as with their number.
    std::vector<Outline> outlines(Points points) const;

    // Site::patch.
    Field patches(const Points& points) const { return patch_(points); }

    uint64_t seed() const { return seed_; }
    const LandData& data() const { return land_; }
    const Climate& climate() const { return climate_; }

private:
    struct Samples;

    void meander(Points& points) const;
    void raise_lowland(const Samples& samples, size_t at, Outline& outline) const;

    uint64_t seed_;
    LandData land_;
    Climate climate_;
    Continents continents_;
    Mountains mountains_;

    Noise meander_x_;
    Noise meander_z_;
    Noise temperature_;
    Noise moisture_;
    Noise coast_;
    Noise hilliness_;
    Noise hills_;
    Noise cragginess_;
    Noise patch_;
    Noise grove_;
    Noise opening_;
};

} // namespace farvox::server
