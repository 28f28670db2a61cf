// What gliding and rowing add to a frame: the camera's bank, motes that show the lift, wakes, sounds and first hints.
// The sounds and particles are the server's, by name, and one that it lacks is passed over.
#pragma once

#include "client/play/figures/wing.hpp"
#include "client/play/frame_snapshot.hpp"
#include "client/play/notice.hpp"
#include "client/settings/settings.hpp"

#include <random>

namespace farvox::client {

// What the HUD shows under a glider.
struct FlightReadings {
    double speed = 0; // in blocks a second, as is the lift
    double lift = 0;
    std::optional<int32_t> height; // above the ground
};

// Banks the view with the wing, and widens it with speed.
CameraSetup in_flight(CameraSetup setup, const Wing& wing, const Settings& settings);

class TravelEffects {
public:
    // Adds this frame's sounds and bursts to `events`.
    void update(const Client& client, const FrameSnapshot& snapshot, TimePoint now, std::vector<ClientEvent>& events);

    // Each comes once in a stay.
    void show_hints(const FrameSnapshot& snapshot, const Bindings& keys, Notice& notice);

    const std::optional<FlightReadings>& flight() const { return flight_; }

private:
    struct Frame {
        double began_s = 0;
        double ended_s = 0;
        std::vector<ClientEvent>& events;

        // How many multiples of `period_s` it has passed.
        int beats(double period_s) const;
    };

    static void hear_wing(const Body& body, const Frame& frame);
    void show_air(const BlockSource& world, const FrameSnapshot& snapshot, const Frame& frame);
    static void stir_water(const Boater& rower, double stroke_s, const Frame& frame);

    std::optional<FlightReadings> flight_;
    double updated_s_ = 0;
    std::minstd_rand luck_;
    bool told_of_opening_ = false;
    bool told_of_steering_ = false;
    bool told_of_rowing_ = false;
};

} // namespace farvox::client
