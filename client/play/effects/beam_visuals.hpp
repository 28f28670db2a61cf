// The beams as they look at this moment: a new one climbs from its foot, in a flare.
#pragma once

#include "client/render/frame_input.hpp"
#include "common/base/clock.hpp"
#include "protocol/wire/beam_messages.hpp"

#include <map>

namespace farvox::client {

class BeamVisuals {
public:
    void update(std::span<const Beam> beams, TimePoint now);

    std::span<const DrawnBeam> drawn() const { return drawn_; }

private:
    std::map<uint32_t, TimePoint> risen_at_; // of those that came as new
    std::vector<DrawnBeam> drawn_;
};

} // namespace farvox::client
