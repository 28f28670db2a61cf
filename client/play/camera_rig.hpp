// Where the camera is, in the first person or outside the player.
#pragma once

#include "client/render/frame_input.hpp"
#include "common/sim/block_source.hpp"

namespace farvox::client {

enum class Perspective : uint8_t { first_person, behind, in_front };

constexpr Perspective next_perspective(Perspective perspective) {
    return perspective == Perspective::in_front ? Perspective::first_person
                                                : static_cast<Perspective>(static_cast<int>(perspective) + 1);
}

// Moves a camera at the player's eyes out to `perspective`, as far as solid blocks allow. With `pull_back` at 1 it is
// further out and higher, so that a glider's wing fits the picture.
Camera camera_at(Perspective perspective, Camera eyes, const BlockSource& world, double pull_back = 0);

} // namespace farvox::client
