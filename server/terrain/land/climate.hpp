// Which biome belongs where.
#pragma once

#include "server/terrain/land/site.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

class Climate {
public:
    explicit Climate(const TerrainData& data);

    // `waver`, from about -1 to 1, moves the borders a little, so that biomes mingle where they meet.
    uint8_t biome(const Site& site, float waver) const;

    // Varies smoothly, also from one biome to the next.
    Relief relief(float temperature, float moisture) const;

private:
    Zone zone(const Site& site, float waver) const;

    float snow_line_;
    float tree_line_;
    float line_rise_;

    // What a waver of 1 adds to the temperature, and how many times that to the moisture.
    float warmth_waver_;
    float moisture_share_;

    // Tables over temperature and moisture.
    std::array<std::vector<uint8_t>, zone_count> biomes_;
    std::vector<Relief> reliefs_;
};

} // namespace farvox::server
