#include "client/play/effects/particles.hpp"

#include "client/play/limits.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::client {
namespace {

constexpr float shortest_life_share = 0.75F;

// After a longer frame, particles are slow rather than gone.
constexpr double longest_particle_step_s = 0.25;

// The middle of the top of a block's highest box, so that it turns with the block.
glm::dvec3 top_of(BlockPos pos, const BlockState& state) {
    const auto highest = std::ranges::max_element(state.boxes, {}, [](const Box& box) { return box.max[1]; });
    const Box box = highest == state.boxes.end() ? Box() : *highest;
    return corner_of(pos) +
           glm::dvec3((box.min[0] + box.max[0]) / 2.0, box.max[1], (box.min[2] + box.max[2]) / 2.0) / double{box_units};
}

Rgb blend_colours(Rgba from, Rgba to, float share) {
    const glm::vec<3, uint8_t> mixed =
        glm::round(glm::mix(glm::vec3(from.r, from.g, from.b), glm::vec3(to.r, to.g, to.b), share));
    return {mixed.r, mixed.g, mixed.b};
}

} // namespace

void Particles::emit(const ParticleEffectPtr& effect, const glm::dvec3& from, const glm::vec3& velocity, int count,
                     const Surroundings& around) {
    const auto either_way = [&] { return 2.0F * glm::vec3{random_share(), random_share(), random_share()} - 1.0F; };
    const ThingLight light = effect->glows ? ThingLight() : around.light_at(block_at(from));
    for (; count > 0 && particles_.size() < limits::particles; --count) {
        particles_.push_back({.effect = effect,
                              .position = from + glm::dvec3(effect->offset + effect->spread * either_way()),
                              .velocity = velocity + effect->velocity + effect->velocity_spread * either_way(),
                              .lifetime_s = effect->lifetime_s * std::lerp(shortest_life_share, 1.0F, random_share()),
                              .light = light});
    }
}

void Particles::burst(const message::EmitParticles& burst, const Surroundings& around) {
    if (const auto found = around.effects.find(burst.name); found != around.effects.end()) {
        emit(found->second, burst.position, burst.velocity, burst.count > 0 ? burst.count : found->second->count,
             around);
    }
}

// Each frame starts with another emitter, so that all get their share where there is too little room.
void Particles::emit_from_blocks(const Surroundings& around, float seconds) {
    const std::span<const BlockEmitter> emitters = emitters_.update(around.columns, around.blocks, around.camera);
    const size_t start = luck_();
    for (size_t n = 0; n < emitters.size() && particles_.size() < limits::block_particles; ++n) {
        const auto [pos, id] = emitters[(start + n) % emitters.size()];
        if (glm::distance(corner_of(pos), around.camera) > limits::emitter_blocks) {
            continue;
        }
        const BlockState& state = around.blocks[id];
        const auto found = around.effects.find(state.effects->particles);
        const int count =
            found == around.effects.end() ? 0 : static_cast<int>(found->second->rate * seconds + random_share());
        if (count > 0) {
            emit(found->second, top_of(pos, state), glm::vec3(0), count, around);
        }
    }
}

void Particles::update(const Surroundings& around, TimePoint now) {
    const auto seconds =
        static_cast<float>(std::clamp(to_seconds(now - std::exchange(updated_at_, now)), 0.0, longest_particle_step_s));
    for (Particle& particle : particles_) {
        particle.age_s += seconds;
        particle.velocity.y -= particle.effect->gravity * seconds;
        particle.velocity *= std::exp(-particle.effect->drag * seconds);
        particle.position += particle.velocity * seconds;
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age_s >= particle.lifetime_s; });
    if (!around.effects.empty()) {
        particles_.reserve(limits::particles);
        drawn_.reserve(limits::particles);
        emit_from_blocks(around, seconds);
    }

    drawn_.clear();
    for (const Particle& particle : particles_) {
        const ParticleEffect& effect = *particle.effect;
        const float share = particle.age_s / particle.lifetime_s;
        drawn_.push_back({.position = particle.position,
                          .size = std::lerp(effect.size, effect.end_size, share),
                          .colour = blend_colours(effect.colour, effect.end_colour, share),
                          .texture = effect.texture,
                          .glows = effect.glows,
                          .light = particle.light});
    }
}

} // namespace farvox::client
