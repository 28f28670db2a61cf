// The particles that are in the air: those of bursts, and those that the blocks nearby give off.
#pragma once

#include "client/play/effects/block_emitters.hpp"
#include "client/render/frame_input.hpp"
#include "common/asset/particle_effect.hpp"
#include "protocol/wire/entity_messages.hpp"

#include <functional>
#include <random>

namespace farvox::client {

using ParticleEffectPtr = std::shared_ptr<const ParticleEffect>;
using ParticleEffects = std::map<std::string, ParticleEffectPtr, std::less<>>;

// They are bounded in number, and blocks leave a quarter of that to bursts.
class Particles {
public:
    struct Surroundings {
        const ParticleEffects& effects;
        const ColumnMap& columns;
        const BlockRegistry& blocks;
        glm::dvec3 camera{0};
        std::function<ThingLight(BlockPos)> light_at;
    };

    // One whose effect has not come is passed over.
    void burst(const message::EmitParticles& burst, const Surroundings& around);

    void update(const Surroundings& around, TimePoint now);

    // Valid until the next call of either.
    std::span<const DrawnParticle> drawn() const { return drawn_; }

private:
    struct Particle {
        ParticleEffectPtr effect;
        glm::dvec3 position{0};
        glm::vec3 velocity{0};
        float age_s = 0;
        float lifetime_s = 0;
        ThingLight light;
    };

    float random_share() { return std::uniform_real_distribution<float>()(luck_); }
    void emit(const ParticleEffectPtr& effect, const glm::dvec3& from, const glm::vec3& velocity, int count,
              const Surroundings& around);
    void emit_from_blocks(const Surroundings& around, float seconds);

    std::vector<Particle> particles_;
    std::vector<DrawnParticle> drawn_;
    BlockEmitters emitters_;
    std::minstd_rand luck_;
    TimePoint updated_at_;
};

} // namespace farvox::client
