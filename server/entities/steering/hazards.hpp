// What a creature on foot looks out for: cliffs, water, and what burns.
#pragma once

#include "common/sim/collision.hpp"

namespace farvox::server {

// From harmless to worst.
enum class Hazard : uint8_t { none, water, cliff, harm };

// What a walker is willing to do.
struct Daring {
    int longest_drop = 3; // in blocks; this does not hurt
    bool enters_water = false;

    Hazard worst() const { return enters_water ? Hazard::water : Hazard::none; }
};

struct Underfoot {
    Hazard hazard = Hazard::none;
    int32_t top = 0; // of the cell that would carry the body, unless it is a cliff or harm
};

// What a body would come down on, judged by its middle. Ground lower than `lowest` is a cliff.
Underfoot look_underfoot(const BlockSource& world, const BodyShape& shape, const glm::dvec3& feet, double lowest);

// Whether a walker could run straight there, as far as a look at each cell on the way can tell.
bool is_way_clear(const BlockSource& world, const Body& body, const glm::dvec3& to, Daring daring);

// Whether any of a block's boxes rises out of its cell, as a fence's does.
bool is_tall(const BlockState& state);

} // namespace farvox::server
