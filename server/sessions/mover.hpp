// Steps a player's entity by their inputs, and never faster than the clock.
#pragma once

#include "protocol/wire/server_messages.hpp"
#include "server/entities/entities.hpp"

#include <utility>
#include <vector>

namespace farvox::server {

class Mover {
public:
    Mover(Entities& entities, Entity& entity, TimePoint now);

    // Those that the welcome gives. Whoever left in the air with a glider comes back under it, flying level.
    void start_with(const Abilities& abilities);

    // The client is being told of these. They hold from the first input that it predicted with them, so that no step
    // is corrected, or after a short wait for a client that says nothing. A push comes just before that step.
    void announce(const message::Mode& mode, const Abilities& abilities, TimePoint now);

    // The boxes near the player that they cannot move into.
    void set_barriers(std::vector<Cuboid> barriers) { barriers_ = std::move(barriers); }

    // Inputs that were seen before are skipped. Those that were lost for good are passed over.
    void receive(const message::Inputs& inputs);

    // Takes the steps that both inputs and time allow, and steps with no input where those are long overdue.
    // It takes none that would end after `until`.
    void advance(TimePoint now, const BlockSource& world, TimePoint until = TimePoint::max());

    // The body's own time, which each step moves on: when the last input that has come will have been taken.
    TimePoint clock() const { return stepped_until_ + step_duration * static_cast<int>(queued_.size()); }
    bool has_stepped_until(TimePoint time) const { return stepped_until_ + step_duration > time; }

    void teleport(const glm::dvec3& feet);
    void sit(const glm::dvec3& position);
    void lie(const glm::dvec3& position);
    void get_up(const BlockSource& world); // if it sits or lies, and there is room
    void ride(const Entity& creature, const Mount& mount);
    void carry_along(const Body& creature); // a passenger
    void dismount(const BlockSource& world);
    uint16_t teleports() const { return teleports_; }

    // How far the longest fall since the last call was, if one ended.
    double take_fall() { return fall_blocks(std::exchange(landing_speed_, 0)); }

    // The fall that the body is in, or that losing flight starts, will not count.
    void forgive_fall() {
        landing_speed_ = 0;
        is_fall_forgiven_ = true;
    }

    // Downwards. After a landing it stays as it was until the fall is taken, so that leaving in between spares nobody.
    double fall_speed() const { return landing_speed_ > 0 ? landing_speed_ : -body().velocity.y; }

    const Body& body() const { return entity_.body; }
    Gaze gaze() const { return entity_.gaze; }

    // The body has had every input before this one.
    uint32_t next_input() const { return next_unseen_ - static_cast<uint32_t>(queued_.size()); }

private:
    struct Announced {
        Abilities abilities;
        uint8_t serial = 0;
        TimePoint due;
        glm::dvec3 push{0};
    };

    void adopt_announced();
    void step(const BlockSource& world);
    void note_impact(const Body& before, const BlockSource& world);

    Entities& entities_;
    Entity& entity_;
    Abilities abilities_;
    Mount mount_;
    std::vector<Cuboid> barriers_;
    std::vector<Announced> announced_; // oldest first
    Input last_input_;
    std::vector<Input> queued_; // oldest first, and never more than a few
    uint32_t next_unseen_ = 0;
    TimePoint stepped_until_;
    double landing_speed_ = 0;
    bool is_fall_forgiven_ = false;
    uint16_t teleports_ = 0;
};

} // namespace farvox::server
