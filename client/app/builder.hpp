// The player's hands: digging and placing, repeated while a button is held, with the arm's swing and the flying chips.
#pragma once

#include "client/app/input_queue.hpp"
#include "client/core/client.hpp"
#include "client/render/frame_input.hpp"
#include "common/sim/raycast.hpp"

namespace farvox {

// The block under the crosshair, if it is within reach.
std::optional<RayHit> aimed_block(const Client& client, Gaze gaze, TimePoint now);

class Builder {
public:
    struct Intent {
        Gaze gaze;
        StateId held = air;
        bool sneaking = false; // builds against a sign instead of writing on it
    };

    void dig(Client& client, const Intent& intent, TimePoint now);

    // Gives the sign to write on, if one was clicked or placed.
    std::optional<BlockPos> place(Client& client, const Intent& intent, TimePoint now);

    // Goes on with what a held button began, and ages the chips.
    void update(Client& client, const InputQueue& keys, const Intent& intent, TimePoint now);

    // From 0 to 1 during the arm's stroke, and 0 at rest.
    float swing(TimePoint now) const;

    const std::vector<DigBurst>& bursts() const { return bursts_; }

private:
    TimePoint acted_at_;
    TimePoint updated_at_;
    std::vector<DigBurst> bursts_;
};

} // namespace farvox
