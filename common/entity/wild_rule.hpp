// Where and when a kind of creature appears by itself.
#pragma once

#include "common/base/limits.hpp"

#include <string>
#include <vector>

namespace farvox {

enum class WildHabitat : uint8_t { ground, water, sky, cave, cave_water };

enum class Hours : uint8_t { always, day, night };

struct WildRule {
    std::vector<std::string> biomes; // none for all
    WildHabitat habitat = WildHabitat::ground;
    Hours when = Hours::always;
    int least = 1; // in a group
    int most = 1;
    int rarity = 1;                           // it is this many times rarer than a common kind
    int32_t below = limits::world_top + 1;    // its feet are lower than this
    int32_t above = limits::world_bottom - 1; // and higher than this
    std::string place;                        // "FILE:LINE", for a message about its biomes
};

} // namespace farvox
