#include "common/navigation/agent.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace farvox::navigation {
namespace {

constexpr double least_elbow_room = 1.0 / 16;

// Water brakes a jump out of it by this much.
constexpr double lost_in_water = 6.0 / 16;

// A leap starts from rest in the middle of the last cell, so it is shorter than one at full speed by about this much.
constexpr double lost_in_run_up = 0.5;
constexpr int widest_leap = 2;

} // namespace

Bounds Agent::bounds_between(const glm::dvec3& from, const glm::dvec3& to) const {
    return {bounds_at(glm::min(from, to)).min, bounds_at(glm::max(from, to)).max};
}

int Agent::width_cells() const {
    return static_cast<int>(std::ceil(2 * (shape.half_width + least_elbow_room)));
}

glm::dvec3 Agent::centred(const glm::dvec3& feet) const {
    const double offset = width_cells() % 2 == 0 ? 0 : 0.5;
    const auto centre = [&](double along) { return std::floor(along + 0.5 - offset) + offset; };
    return {centre(feet.x), feet.y, centre(feet.z)};
}

double Agent::jump_height() const {
    return std::floor(abilities.jump_height() * box_units) / box_units;
}

double Agent::bank_height() const {
    const double afloat = std::floor(shape.swim_depth) + 1 - shape.swim_depth;
    return afloat + jump_height() - lost_in_water;
}

int Agent::widest_gap() const {
    if (!leaps || jump_height() <= 0) {
        return 0;
    }
    const double seconds_in_the_air = 4 * abilities.jump_height() / abilities.jump_speed;
    return std::min(widest_leap, static_cast<int>(abilities.walk_speed * seconds_in_the_air - lost_in_run_up));
}

// A ladder holds a body by the middle of its feet, which a wider one cannot get over it.
bool Agent::climbs() const {
    return abilities.may_climb && width_cells() == 1;
}

} // namespace farvox::navigation
