#include "common/asset/particle_effect.hpp"

#include "common/asset/limits.hpp"
#include "common/asset/plain_form.hpp"

namespace farvox {

Bytes encode_particle_effect(const ParticleEffect& effect) {
    PlainWriter out;
    out.name(effect.texture);
    for (const Rgba colour : {effect.colour, effect.end_colour}) {
        out.raw(std::array{colour.r, colour.g, colour.b});
    }
    out.number(effect.size);
    out.number(effect.end_size);
    out.number(effect.lifetime_s);
    out.byte(effect.glows ? 1 : 0);
    out.count(effect.count);
    out.number(effect.rate);
    for (const glm::vec3& triple : {effect.offset, effect.spread, effect.velocity, effect.velocity_spread}) {
        out.numbers(triple);
    }
    out.number(effect.gravity);
    out.number(effect.drag);
    return std::move(out.bytes);
}

Result<ParticleEffect> decode_particle_effect(ByteView bytes) {
    constexpr float reach = limits::particle_reach_blocks;
    PlainReader in(bytes);
    const auto colour = [&] { return Rgba{in.byte(), in.byte(), in.byte()}; };
    ParticleEffect effect{.texture = in.name(),
                          .colour = colour(),
                          .end_colour = colour(),
                          .size = in.number(0, limits::particle_size_blocks),
                          .end_size = in.number(0, limits::particle_size_blocks),
                          .lifetime_s = in.number(ParticleEffect::shortest_life_s, limits::particle_seconds),
                          .glows = in.byte() != 0,
                          .count = static_cast<int>(in.integer(1, limits::particles_per_burst)),
                          .rate = in.number(0, limits::particles_per_second),
                          .offset = in.numbers<3>(-reach, reach),
                          .spread = in.numbers<3>(-reach, reach),
                          .velocity = in.numbers<3>(-reach, reach),
                          .velocity_spread = in.numbers<3>(-reach, reach),
                          .gravity = in.number(-reach, reach),
                          .drag = in.number(0, reach)};
    return in.finish(std::move(effect));
}

} // namespace farvox
