#include "server/sessions/mover.hpp"

namespace farvox::server {
namespace {

// The most that a body may lag behind the clock, so nobody hovers by staying silent or saves up steps for a burst.
constexpr Duration longest_wait = std::chrono::milliseconds(250);

} // namespace

Mover::Mover(Entities& entities, Entity& entity, const Abilities& abilities, TimePoint now)
    : entities_(entities), entity_(entity), abilities_(abilities),
      last_input_{.gaze = entity.gaze, .fly = entity.body.flying}, stepped_until_(now) {
    queued_.reserve(limits::queued_inputs + limits::inputs_per_message);
}

void Mover::receive(const message::Inputs& inputs) {
    uint32_t sequence = inputs.first_sequence;
    for (const Input& input : inputs.inputs) {
        if (static_cast<int32_t>(sequence - next_unseen_) >= 0) {
            queued_.push_back(input);
            next_unseen_ = sequence + 1;
        }
        ++sequence;
    }
}

void Mover::advance(TimePoint now, const BlockSource& world) {
    // If the server itself stalled, the time is lost to everyone alike.
    stepped_until_ = std::max(stepped_until_, now - 2 * longest_wait);

    for (; stepped_until_ + step_duration <= now; stepped_until_ += step_duration) {
        if (!queued_.empty()) {
            last_input_ = queued_.front();
            queued_.erase(queued_.begin());
        } else if (now - stepped_until_ > longest_wait) {
            last_input_ = last_input_.idle();
        } else {
            break;
        }
        step(world);
    }

    // A queue that stayed would be lag for good.
    if (queued_.size() > limits::queued_inputs) {
        queued_.erase(queued_.begin(), queued_.end() - limits::queued_inputs);
    }
}

void Mover::step(const BlockSource& world) {
    Body& body = entity_.body;
    const double speed = -body.velocity.y;
    step_body(body, last_input_, abilities_, world);
    entity_.gaze = last_input_.gaze;
    entities_.moved(entity_);

    // Shallow water breaks a fall too, and so does ground that was only there because nothing is loaded.
    const BlockPos feet = block_at(body.position);
    if (body.on_ground && speed > 0 && world.block(feet.beside(Face::down)) &&
        world.registry()[world.block(feet).value_or(air)].shape != Shape::liquid) {
        landing_speed_ = std::max(landing_speed_, speed);
    }
}

void Mover::teleport(const glm::dvec3& feet) {
    entity_.body = {.position = feet, .flying = entity_.body.flying};
    entities_.moved(entity_);
    ++teleports_;
}

} // namespace farvox::server
