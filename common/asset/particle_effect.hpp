// How one sort of particle looks and moves, and the plain form in which that travels.
#pragma once

#include "common/asset/pixels.hpp"

#include <glm/vec3.hpp>

#include <string>

namespace farvox {

// Lengths are in blocks, and times in seconds. A particle is a square that faces the camera, and meets nothing.
struct ParticleEffect {
    static constexpr float shortest_life_s = 0.05F;

    std::string texture; // empty for a plain square
    Rgba colour{255, 255, 255};
    Rgba end_colour{255, 255, 255};
    float size = 0.15F;
    float end_size = 0;
    float lifetime_s = 1; // each lives from three quarters of this to all of it
    bool glows = false;

    int count = 12; // of a burst
    float rate = 4; // a second, from a block

    glm::vec3 offset{0}; // from where it is emitted
    glm::vec3 spread{0}; // at random, up to this far either way from there
    glm::vec3 velocity{0};
    glm::vec3 velocity_spread{0};
    float gravity = 0;
    float drag = 0; // its speed falls by a factor of e in 1 / drag seconds

    bool operator==(const ParticleEffect&) const = default;
};

Bytes encode_particle_effect(const ParticleEffect& effect);

// Safe on any input.
Result<ParticleEffect> decode_particle_effect(ByteView bytes);

} // namespace farvox
