// What the land is like at one point. Every level is made from these, which is why the levels agree.
#pragma once

#include <cstdint>

namespace farvox::server {

// The part that changes slowly enough to be interpolated over a few blocks. Floats only.
struct Outline {
    float height = 0;    // without bumps, cliffs and lakes
    float roughness = 0; // the height of the bumps
    float crags = 0;     // from 0 to 1: how much of a slope gathers into cliffs
    float inland = 0;    // 0 at the coast, negative at sea, about 1 in a continent's heart
    float mountain = 0;  // from 0 in the lowlands to 1 along a range
    float bank = 0;      // distance to the nearest river's bank, negative in the river

    // How far the meanders bend the shapes of rivers and lakes.
    float shift_x = 0;
    float shift_z = 0;

    // From about -1 to 1, as at sea level.
    float temperature = 0;
    float moisture = 0;

    // Plain noise, some hundred blocks wide.
    float grove = 0;
    float opening = 0;
};

struct Site {
    Outline outline;
    int32_t x = 0;
    int32_t z = 0;

    float height = 0; // of the ground's surface
    float water = 0;  // the surface of the nearest water; the ground is dry where it is at least this high
    float patch = 0;  // plain noise, tens of blocks wide

    // Cliffs follow contours of `smooth`, the height without them.
    float smooth = 0;
    float cliff = 0;      // how high the cliff at the next such contour below is
    float above_edge = 0; // how far `smooth` is above that contour

    bool is_built_on = false; // a place keeps trees away

    bool is_wet() const { return height < water; }

    // Caves reach the surface only here, and nothing that needs firm ground stands here.
    bool may_open() const { return outline.opening > 0.6F; }
};

} // namespace farvox::server
