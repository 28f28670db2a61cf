// Turns keys and the mouse into where the player looks and how they want to move.
#pragma once

#include "client/input/input_queue.hpp"
#include "common/sim/body.hpp"

namespace farvox::client {

class PlayerController {
public:
    struct Start {
        glm::dvec2 look{0}; // yaw and pitch, in degrees
        bool flying = false;
        bool may_fly = true;
    };

    explicit PlayerController(const Start& start);

    // Gives what to tell the player about a change of flight.
    std::optional<std::string> handle(const InputEvent& event, const ControlSettings& settings, TimePoint now);

    Input input(const InputQueue& keys) const;
    Input idle_input() const { return {.gaze = gaze(), .fly = flying_}; }

    void allow_flight(bool may_fly) {
        may_fly_ = may_fly;
        flying_ = flying_ && may_fly;
    }

    void turn_to(Gaze gaze) { look_ = {gaze.yaw_degrees(), gaze.pitch_degrees()}; }

    // Finer than a Gaze, so that the picture turns smoothly.
    glm::dvec2 look() const { return look_; }
    Gaze gaze() const { return Gaze::from_degrees(look_.x, look_.y); }

private:
    std::string toggle_flight(const Bindings& keys);
    std::string change_speed(int steps);

    glm::dvec2 look_;
    bool may_fly_;
    bool flying_;
    int speed_step_;
    std::optional<TimePoint> jumped_at_;
};

} // namespace farvox::client
