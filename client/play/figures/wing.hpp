// How a player's glider lies in the air. It is worked out from their motion, so nothing more is sent for it.
#pragma once

#include "client/render/frame_input.hpp"

namespace farvox::client {

class Wing {
public:
    struct Motion {
        ItemId glider = no_item; // that is open
        glm::dvec3 velocity{0};  // through the air
        double gaze_yaw_degrees = 0;
    };

    void advance(const Motion& motion, double seconds);

    // Turns what stands upright at `drawn.feet` about a point so far above there, as the wing is turned.
    void tilt(DrawnEntity& drawn, double pivot_height) const;

    ItemId glider() const { return glider_; }                       // also while it folds
    double spread() const { return spread_; }                       // from 0, folded, to 1
    double bank_degrees() const { return bank_degrees_ * spread_; } // positive in a turn to the right
    double speed() const { return speed_; }

private:
    ItemId glider_ = no_item;
    double spread_ = 0;
    double yaw_degrees_ = 0;
    double pitch_degrees_ = 0;
    double bank_degrees_ = 0;
    double speed_ = 0;
};

} // namespace farvox::client
