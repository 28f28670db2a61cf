#include "server/sessions/mover.hpp"
#include "common/sim/movement/gliding.hpp"
#include "common/sim/movement/push.hpp"
#include "common/sim/movement/seats.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

// The most that a body may lag behind the clock, so nobody hovers by staying silent or saves up steps for a burst.
constexpr Duration longest_wait = std::chrono::milliseconds(250);

constexpr Duration longest_notice = std::chrono::milliseconds(700);
static_assert(longest_notice / tick_duration + 1 < mode_serials, "a serial must name one announcement");

class WithBarriers final : public BlockSource {
public:
    WithBarriers(const BlockSource& world, std::span<const Cuboid> barriers) : world_(world), barriers_(barriers) {}

    std::optional<StateId> block(BlockPos pos) const override { return world_.block(pos); }
    std::optional<int32_t> sky_height(BlockPos pos) const override { return world_.sky_height(pos); }
    std::span<const Cuboid> barriers() const override { return barriers_; }
    const BlockRegistry& registry() const override { return world_.registry(); }

private:
    const BlockSource& world_;
    std::span<const Cuboid> barriers_;
};

} // namespace

Mover::Mover(Entities& entities, Entity& entity, TimePoint now)
    : entities_(entities), entity_(entity), last_input_{.gaze = entity.gaze, .fly = entity.body.flying},
      stepped_until_(now) {
    queued_.reserve(limits::queued_inputs + limits::inputs_per_message);
}

void Mover::start_with(const Abilities& abilities) {
    abilities_ = abilities;
    if (entity_.body.flying && !abilities.may_fly) {
        entity_.body.flying = false;
        forgive_fall();
    }
    if (abilities.glider && !entity_.body.flying && entity_.body.velocity.y != 0) {
        entity_.body.gliding = true;
        entity_.gaze.pitch = last_input_.gaze.pitch = 0;
    }
}

void Mover::announce(const message::Mode& mode, const Abilities& abilities, TimePoint now) {
    announced_.push_back({abilities, mode.serial, now + longest_notice, mode.push});
}

void Mover::adopt_announced() {
    const auto newest = std::find_if(announced_.rbegin(), announced_.rend(), [&](const Announced& change) {
        return change.serial == last_input_.mode_serial || change.due <= stepped_until_;
    });
    if (newest != announced_.rend()) {
        abilities_ = newest->abilities;
        glm::dvec3 push(0);
        std::for_each(announced_.begin(), newest.base(), [&](const Announced& change) { push += change.push; });
        push_body(entity_.body, push);
        announced_.erase(announced_.begin(), newest.base());
    }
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

void Mover::advance(TimePoint now, const BlockSource& world, TimePoint until) {
    // If the server itself stalled, the time is lost to everyone alike.
    stepped_until_ = std::max(stepped_until_, now - 2 * longest_wait);

    for (; !has_stepped_until(std::min(now, until)); stepped_until_ += step_duration) {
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
    const auto most = static_cast<ptrdiff_t>(limits::queued_inputs) + (now - stepped_until_) / step_duration;
    if (std::ssize(queued_) > most) {
        queued_.erase(queued_.begin(), queued_.end() - most);
    }
}

void Mover::step(const BlockSource& world) {
    adopt_announced();
    const Body before = body();
    const WithBarriers barred(world, barriers_);
    step_player(entity_.body, last_input_, abilities_, mount_, barriers_.empty() ? world : barred);
    entity_.gaze = last_input_.gaze;
    entities_.moved(entity_);
    if (is_fall_forgiven_) {
        is_fall_forgiven_ = abilities_.may_fly || !(body().on_ground || body().swimming);
    } else {
        note_impact(before, world);
    }
}

// Shallow water breaks a fall too, and so does ground that was only there because nothing is loaded.
void Mover::note_impact(const Body& before, const BlockSource& world) {
    const double crash = body().gliding ? glm::distance(before.velocity, body().velocity) * glider_impact_share : 0;
    const double landing =
        body().on_ground && !body().gliding && !(body().riding && mount_.is_passenger) ? -before.velocity.y : 0;
    const double speed = fall_blocks(crash) > safe_fall_blocks ? crash : landing;
    const BlockPos feet = block_at(body().position);
    if (speed > 0 && world.block(feet.beside(Face::down)) && !world.state_at(feet).is_wet()) {
        landing_speed_ = std::max(landing_speed_, speed);
    }
}

void Mover::sit(const glm::dvec3& position) {
    entity_.body = {.position = position, .on_ground = true, .sitting = true};
    entities_.moved(entity_);
}

void Mover::lie(const glm::dvec3& position) {
    sit(position);
    entity_.body.lying = true;
}

void Mover::get_up(const BlockSource& world) {
    if (entity_.body.sitting) {
        step_seated(entity_.body, {.jump = true}, world);
        entities_.moved(entity_);
    }
}

void Mover::ride(const Entity& creature, const Mount& mount) {
    mount_ = mount;
    entity_.body = {.position = on_body_grid(creature.body.position),
                    .on_ground = creature.body.on_ground,
                    .riding = true,
                    .heading = mount.abilities.hull ? creature.gaze.yaw : uint16_t{0},
                    .shape = mount.shape};
    entities_.moved(entity_);
}

void Mover::carry_along(const Body& creature) {
    Body& body = entity_.body;
    body.position = on_body_grid(creature.position);
    body.velocity = creature.velocity;
    body.swimming = creature.swimming;
    body.on_ground = creature.on_ground;
    entities_.moved(entity_);
}

void Mover::dismount(const BlockSource& world) {
    if (entity_.body.riding) {
        get_off(entity_.body, entity_.gaze.yaw, world);
        entities_.moved(entity_);
    }
}

void Mover::teleport(const glm::dvec3& feet) {
    entity_.body = {.position = feet, .flying = entity_.body.flying};
    entities_.moved(entity_);
    ++teleports_;
    for (Announced& change : announced_) {
        change.push = glm::dvec3(0);
    }
}

} // namespace farvox::server
