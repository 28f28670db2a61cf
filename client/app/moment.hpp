// All that one frame needs from the client, copied out so that the network is not kept waiting.
#pragma once

#include "client/app/vantage.hpp"
#include "client/core/client.hpp"
#include "client/ui/debug/facts.hpp"

namespace farvox::client {

struct NearSign {
    BlockPos pos;
    StateId state = air;
    std::string text;
};

struct Moment {
    Body body;
    glm::dvec3 feet{0}; // smoothed for drawing
    Camera camera;
    Immersion immersion;
    std::optional<BlockOutline> aimed;

    std::vector<OtherPlayer> others;
    std::vector<NearSign> signs;
    std::vector<Drop> drops;
    message::Vitals vitals;
    double time_of_day = 0;
    View view;
    ui::NetworkFacts network;
};

struct Lens {
    glm::dvec2 look{0}; // yaw and pitch, in degrees
    float fov_degrees = 0;
    Vantage vantage = Vantage::eyes;
};

// Replaces all that `moment` held, and reuses its memory.
void observe(const Client& client, const Lens& lens, TimePoint now, Moment& moment);

} // namespace farvox::client
