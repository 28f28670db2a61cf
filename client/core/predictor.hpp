// Moves the player's own body at once, and replays the inputs that the server has yet to see after each snapshot.
#pragma once

#include "protocol/wire/server_messages.hpp"

#include <functional>
#include <vector>

namespace farvox::client {

class Predictor {
public:
    // Gives a step's input from the body and the input before.
    using Steering = std::function<Input(const Body&, const Input&)>;

    Predictor(const message::Welcome& welcome, TimePoint now);

    // Holds for every step until it is set again. A jump lasts one step at least, however briefly it was set.
    void set_input(const Input& input);
    const Input& input() const { return input_; }

    // While it is not null it sets the input of every step, however late whoever installed it may be.
    void set_steering(Steering steering) { steering_ = std::move(steering); }
    bool is_steered() const { return steering_ != nullptr; }

    // From the next step on. The inputs tell the server which step that is.
    void set_mode(const message::Mode& mode, const Abilities& abilities) {
        abilities_ = abilities;
        glider_ = mode.glider;
        mode_serial_ = mode.serial;
        push_ += mode.push;
    }

    // That the player may open, or no_item.
    ItemId glider() const { return glider_; }

    // It counts from the snapshot that has the body riding.
    void set_ride(const message::Ride& ride) {
        ride_ = ride;
        body_.shape = body_.riding ? ride.mount.shape : body_.shape;
    }

    // What the body rides, if it does.
    EntityId mount_id() const { return body_.riding ? ride_.entity : no_entity; }
    const Mount& mount() const { return ride_.mount; }

    // Takes the steps that are due.
    void advance(TimePoint now, const BlockSource& world);
    TimePoint stepped_at() const { return stepped_at_; }

    void reconcile(const message::Snapshot& snapshot, const BlockSource& world);

    // The newest inputs that the server has not confirmed. Each is sent many times, since any message may be lost.
    void take_inputs(message::Inputs& newest);
    size_t unsent_inputs() const { return unsent_; }

    const Body& body() const { return body_; }

    // As the last snapshot had it, and how many snapshots there have been.
    const Body& confirmed_body() const { return confirmed_body_; }
    uint64_t snapshots() const { return snapshots_; }

    // The number that the next step's input gets, which marks a moment on both sides.
    uint32_t next_input() const { return next_sequence_; }

    // Whether a snapshot shows the body after that input, and whether the server moved it elsewhere later still.
    bool has_confirmed(uint32_t input) const { return static_cast<int32_t>(confirmed_inputs_ - input) > 0; }
    bool was_teleported_after(uint32_t input) const { return static_cast<int32_t>(teleport_inputs_ - input) > 0; }

    void note_death() { ++deaths_; }
    uint64_t deaths() const { return deaths_; }

    // Where to draw the feet: between the last two steps, with corrections and stairs eased out.
    glm::dvec3 smooth_position(TimePoint now) const;

    // How often a snapshot has moved the body.
    uint64_t corrections() const { return corrections_; }

private:
    void step(const BlockSource& world);

    Abilities abilities_;
    ItemId glider_ = no_item;
    uint8_t mode_serial_ = 0;
    glm::dvec3 push_{0}; // for the next step
    message::Ride ride_{.mount = {player_shape, {}}};
    Body body_;
    Body confirmed_body_;
    uint64_t snapshots_ = 0;
    uint32_t confirmed_inputs_ = 0;
    uint32_t teleport_inputs_ = 0; // those that are known to have come before the last teleport
    uint16_t teleports_ = 0;
    uint64_t deaths_ = 0;
    Input input_;
    Steering steering_;
    bool jump_waiting_ = false;

    struct Step {
        Input input;
        Abilities abilities;
        Body before;
        glm::dvec3 push{0};
    };

    std::vector<Step> unconfirmed_; // oldest first; a deque would allocate as it crawls
    uint32_t next_sequence_ = 0;
    size_t unsent_ = 0;
    TimePoint stepped_at_;

    glm::dvec3 error_{0}; // added to the body's position for drawing, and fading
    glm::dvec3 drawn_before_;
    uint64_t corrections_ = 0;
};

} // namespace farvox::client
