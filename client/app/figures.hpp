// How players look and walk.
#pragma once

#include "client/core/roster.hpp"
#include "client/render/frame_input.hpp"

namespace farvox {

// Chosen by the name alone, so that everyone sees a player alike.
FigureColours colours_of(std::string_view name);

// The swing of a figure's limbs.
struct Gait {
    float phase = 0;
    float amount = 0;

    void advance(double blocks_per_second, bool flying, double seconds);
};

class Figures {
public:
    // One for each player whose place is known, unlit.
    std::vector<Figure> animate(const std::vector<OtherPlayer>& players, double seconds);

private:
    std::map<PlayerId, Gait> gaits_;
};

} // namespace farvox
