// Where the camera is, in the first person or outside the player, and what it is in.
#pragma once

#include "client/render/frame_input.hpp"
#include "common/sim/block_source.hpp"

namespace farvox::client {

enum class Vantage : uint8_t { eyes, behind, in_front };

constexpr Vantage next_vantage(Vantage vantage) {
    return vantage == Vantage::in_front ? Vantage::eyes : static_cast<Vantage>(static_cast<int>(vantage) + 1);
}

// Moves a camera at the player's eyes out to `vantage`, as far as solid blocks allow.
Camera camera_at(Vantage vantage, Camera eyes, const BlockSource& world);

struct Immersion {
    Medium medium = Medium::open_air;
    double surface_y = 0;
};

Immersion immersion_at(const glm::dvec3& point, const BlockSource& world);

} // namespace farvox::client
