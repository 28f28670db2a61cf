// Where the light of a lamp under a roof gets out: that is where it is seen from afar.
#pragma once

#include "common/voxel/block_state.hpp"
#include "common/voxel/coords.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

namespace farvox::server {

// Dimmer blocks, such as glowing plants, are not seen from afar.
inline bool is_lamp(const BlockState& state) {
    constexpr int least_light = 9;
    return std::max({state.light.r, state.light.g, state.light.b}) >= least_light && state.shape != Shape::liquid;
}

struct LampExit {
    BlockPos pos;
    int steps = 0; // 0 if the lamp itself is in sight
};

enum class Airspace : uint8_t { closed, covered, open };

// A flood from the lamp through covered cells, as light takes. It gives the first open cell that it reaches in each
// direction, or only the lamp if that is in the open or beside it. `airspace_at(pos)` gives an Airspace.
template <typename AirspaceAt>
std::vector<LampExit> find_lamp_exits(BlockPos lamp, AirspaceAt airspace_at) {
    constexpr int reach = 7;
    constexpr int side = 2 * reach + 1;
    constexpr int steps_in_sight = 2;

    std::bitset<size_t{side} * side * side> seen;
    const auto is_new = [&](BlockPos pos) {
        const int index = ((pos.y - lamp.y + reach) * side + pos.z - lamp.z + reach) * side + pos.x - lamp.x + reach;
        const bool was_seen = seen[index];
        seen[index] = true;
        return !was_seen;
    };

    std::vector<LampExit> exits;
    std::vector<LampExit> queue{{lamp}};
    FaceMask left_by = 0;
    is_new(lamp);
    for (size_t next = 0; next < queue.size() && queue[next].steps < reach; ++next) {
        for (const Face face : all_faces) {
            const LampExit step{queue[next].pos.beside(face), queue[next].steps + 1};
            const Airspace space = is_new(step.pos) ? airspace_at(step.pos) : Airspace::closed;
            if (space == Airspace::covered) {
                queue.push_back(step);
            } else if (space == Airspace::open && step.steps <= steps_in_sight) {
                return {{lamp}};
            } else if (space == Airspace::open && (left_by & face_bit(face)) == 0) {
                left_by |= face_bit(face);
                exits.push_back(step);
            }
        }
    }
    return exits;
}

} // namespace farvox::server
