// Steps a player's entity by their inputs, and never faster than the clock.
#pragma once

#include "protocol/wire/server_messages.hpp"
#include "server/entities/entities.hpp"

#include <utility>
#include <vector>

namespace farvox::server {

class Mover {
public:
    Mover(Entities& entities, Entity& entity, const Abilities& abilities, TimePoint now);

    // Inputs that were seen before are skipped. Those that were lost for good are passed over.
    void receive(const message::Inputs& inputs);

    // Takes the steps that both inputs and time allow, and steps with no input where those are long overdue.
    void advance(TimePoint now, const BlockSource& world);

    void teleport(const glm::dvec3& feet);
    uint16_t teleports() const { return teleports_; }

    // How far the longest fall since the last call was, if one ended.
    double take_fall() { return fall_blocks(std::exchange(landing_speed_, 0)); }

    // Downwards. After a landing it stays as it was until the fall is taken, so that leaving in between spares nobody.
    double fall_speed() const { return landing_speed_ > 0 ? landing_speed_ : -body().velocity.y; }

    const Body& body() const { return entity_.body; }
    Gaze gaze() const { return entity_.gaze; }

    // The body has had every input before this one.
    uint32_t next_input() const { return next_unseen_ - static_cast<uint32_t>(queued_.size()); }

private:
    void step(const BlockSource& world);

    Entities& entities_;
    Entity& entity_;
    Abilities abilities_;
    Input last_input_;
    std::vector<Input> queued_; // oldest first, and never more than a few
    uint32_t next_unseen_ = 0;
    TimePoint stepped_until_;
    double landing_speed_ = 0;
    uint16_t teleports_ = 0;
};

} // namespace farvox::server
