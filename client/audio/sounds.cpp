#include "client/audio/sounds.hpp"

#include <cmath>
#include <numbers>

namespace farvox::client {
namespace {

constexpr float loop_s = 9;

// How a material answers a blow: a thud, a spray of grains, and a ring.
struct Timbre {
    float thud_hz;
    float thud_gain;
    Band grain;
    int grains;
    float spread_s; // over which the grains fall
    float grain_decay_s;
    float ring_hz;
    float ring_gain;
    float ring_decay_s;
};

// By Material.
constexpr std::array<Timbre, 10> timbres{{
    {140, 0.7F, {1900, 1.6F}, 4, 0.03F, 0.010F, 820, 0.25F, 0.012F}, // stone
    {90, 1.0F, {650, 1.0F}, 9, 0.07F, 0.016F, 0, 0, 0},              // soil
    {80, 0.3F, {3000, 0.7F}, 30, 0.13F, 0.012F, 0, 0, 0},            // sand
    {170, 0.7F, {1100, 2.0F}, 2, 0.01F, 0.008F, 310, 1.0F, 0.030F},  // wood
    {100, 0.15F, {4600, 1.2F}, 22, 0.15F, 0.006F, 0, 0, 0},          // plant
    {220, 0.3F, {5200, 5.0F}, 2, 0.01F, 0.006F, 2100, 0.7F, 0.055F}, // glass
    {70, 0.5F, {1300, 3.0F}, 26, 0.14F, 0.005F, 0, 0, 0},            // snow
    {120, 0.2F, {1100, 0.9F}, 8, 0.16F, 0.045F, 0, 0, 0},            // liquid
    {160, 0.5F, {3400, 3.0F}, 2, 0.01F, 0.006F, 940, 0.8F, 0.090F},  // metal
    {75, 0.8F, {480, 0.8F}, 6, 0.06F, 0.022F, 0, 0, 0},              // cloth
}};

struct Blow {
    float start_s = 0;
    float pitch = 1;
    float length = 1;
    float gain = 1;
};

// A bubble's note rises as it nears the surface.
void add_bubbles(Synthesiser& synth, int count, float within_s, float around_hz, float gain) {
    for (int bubble = 0; bubble < count; ++bubble) {
        const float hz = around_hz * synth.random(0.6F, 1.6F);
        synth.add_tone(hz, 1.7F * hz, {synth.random(0, within_s), 0.004F, 0.022F, gain * synth.random(0.3F, 1)});
    }
}

void add_blow(Synthesiser& synth, Material material, Blow blow) {
    const Timbre& timbre = timbres[static_cast<size_t>(material)];
    const float pitch = blow.pitch * synth.random(0.9F, 1.1F);
    synth.add_tone(1.5F * timbre.thud_hz * pitch, 0.7F * timbre.thud_hz * pitch,
                   {blow.start_s, 0.003F, 0.03F * blow.length, timbre.thud_gain * blow.gain});

    for (int grain = 0; grain < timbre.grains; ++grain) {
        const float late = grain == 0 ? 0 : synth.random(0, 1);
        synth.add_noise({timbre.grain.centre_hz * pitch * synth.random(0.75F, 1.3F), timbre.grain.sharpness},
                        {blow.start_s + late * timbre.spread_s * blow.length, 0.002F, timbre.grain_decay_s,
                         blow.gain * (1 - 0.8F * late)});
    }

    // The overtones of a struck bar.
    for (const float overtone : {1.0F, 2.76F, 5.4F}) {
        const float hz = timbre.ring_hz * pitch * overtone;
        if (timbre.ring_gain > 0) {
            synth.add_tone(hz, hz,
                           {blow.start_s, 0.001F, timbre.ring_decay_s * blow.length / std::sqrt(overtone),
                            timbre.ring_gain * blow.gain / overtone});
        }
    }
    if (material == Material::liquid) {
        add_bubbles(synth, 5, 0.2F * blow.length, 650 * pitch, 0.5F * blow.gain);
    }
}

// One heavy blow, then the pieces falling.
void add_crumbling(Synthesiser& synth, Material material) {
    add_blow(synth, material, {.pitch = 0.8F, .length = 1.5F});
    for (int piece = 1; piece <= 6; ++piece) {
        const float late = static_cast<float>(piece) / 6;
        add_blow(synth, material,
                 {0.24F * late + synth.random(-0.02F, 0.02F), synth.random(0.9F, 1.7F), 0.7F, 0.6F - 0.5F * late});
    }
}

void add_creak(Synthesiser& synth) {
    const float pitch = synth.random(0.9F, 1.1F);
    for (int slip = 0; slip < 22; ++slip) {
        const float late = static_cast<float>(slip) / 22;
        synth.add_noise({(700 + 500 * late) * pitch, 9}, {0.2F * std::sqrt(late), 0.001F, 0.005F, 0.5F});
    }
    add_blow(synth, Material::wood, {.start_s = 0.22F, .pitch = 0.7F, .length = 1.4F});
}

// The vowel of a short grunt: the harmonics of a falling voice, loudest near one formant.
void add_grunt(Synthesiser& synth) {
    const float voice_hz = synth.random(170, 200);
    for (int harmonic = 1; harmonic <= 8; ++harmonic) {
        const float hz = voice_hz * static_cast<float>(harmonic);
        synth.add_tone(hz, 0.65F * hz, {0.01F, 0.02F, 0.06F, 1 / (1 + std::abs(hz - 500) / 180)});
    }
    add_blow(synth, Material::soil, {});
}

// Single drops, all through a loop.
void add_patter(Synthesiser& synth, int drops, Band band) {
    for (int drop = 0; drop < drops; ++drop) {
        synth.add_noise({band.centre_hz * synth.random(0.6F, 1.6F), band.sharpness},
                        {synth.random(0, loop_s), 0.001F, 0.006F, synth.random(0.2F, 1.2F)});
    }
}

// From 0 to 1 and back, `cycles` times as `share` goes from 0 to 1.
float wave(float share, float cycles) {
    return 0.5F - 0.5F * std::cos(2 * std::numbers::pi_v<float> * share * cycles);
}

Samples synthesise_by_material(Synthesiser synth, Sound sound) {
    switch (sound.kind) {
    case SoundKind::step:
        add_blow(synth, sound.material, {});
        add_blow(synth, sound.material, {.start_s = synth.random(0.04F, 0.07F), .pitch = 1.2F, .gain = 0.35F});
        return synth.finish(0.2F);
    case SoundKind::landing:
        add_blow(synth, sound.material, {.pitch = 0.7F, .length = 1.6F});
        return synth.finish(0.4F);
    case SoundKind::strike:
        add_blow(synth, sound.material, {.pitch = 1.25F, .length = 0.8F});
        return synth.finish(0.3F);
    case SoundKind::place:
        add_blow(synth, sound.material, {.pitch = 0.9F, .length = 1.2F});
        return synth.finish(0.5F);
    default:
        add_crumbling(synth, sound.material);
        return synth.finish(0.55F);
    }
}

} // namespace

Samples synthesise(Sound sound) {
    const uint32_t seed =
        static_cast<uint32_t>(sound.kind) << 16U | static_cast<uint32_t>(sound.material) << 8U | sound.take;
    const bool lingers = sound.kind == SoundKind::drip || sound.kind == SoundKind::splash;
    Synthesiser synth(lingers ? 1.5F : 0.55F, seed);

    switch (sound.kind) {
    case SoundKind::splash:
        synth.add_noise({900, 0.7F}, {0, 0.02F, 0.12F, 1});
        synth.add_noise({3200, 0.8F}, {0.05F, 0.06F, 0.2F, 0.4F});
        add_bubbles(synth, 16, 0.7F, 600, 0.5F);
        return synth.finish(0.5F);
    case SoundKind::toggle:
        add_creak(synth);
        return synth.finish(0.45F);
    case SoundKind::hurt:
        add_grunt(synth);
        return synth.finish(0.6F);
    case SoundKind::pickup:
        synth.add_tone(synth.random(480, 620), 1500, {0, 0.004F, 0.035F, 1});
        return synth.finish(0.25F);
    case SoundKind::eat:
        for (const float start_s : {0.0F, 0.16F, 0.32F}) {
            add_blow(synth, Material::snow, {start_s, 1.3F, 0.6F, 1 - start_s});
        }
        return synth.finish(0.35F);
    case SoundKind::click:
        add_blow(synth, Material::wood, {.pitch = 2.6F, .length = 0.3F});
        return synth.finish(0.2F);
    case SoundKind::drip:
        add_bubbles(synth, 1, 0, 1100, 1);
        synth.add_echo(0.047F, 0.4F);
        synth.add_echo(0.21F, 0.35F);
        return synth.finish(0.2F);
    default:
        return synthesise_by_material(std::move(synth), sound);
    }
}

Samples synthesise(Ambience ambience) {
    Synthesiser synth(loop_s, static_cast<uint32_t>(ambience));
    switch (ambience) {
    case Ambience::wind:
        synth.add_bed({380, 0.8F}, [](float t) { return 0.45F + 0.35F * wave(t, 1) + 0.2F * wave(t, 3); });
        synth.add_bed({950, 5}, [](float t) { return 0.1F + 0.3F * wave(t, 2) * wave(t, 1); });
        break;
    case Ambience::shore:
        synth.add_bed({520, 0.5F}, [](float t) { return 0.25F + 0.75F * wave(t, 2); });
        synth.add_bed({2800, 0.5F}, [](float t) { return 0.05F + 0.3F * wave(t - 0.1F, 2); });
        add_bubbles(synth, 40, loop_s, 800, 0.3F);
        break;
    case Ambience::underwater:
        synth.add_bed({130, 0.8F}, [](float t) { return 0.7F + 0.3F * wave(t, 3); });
        add_bubbles(synth, 24, loop_s, 330, 0.6F);
        break;
    case Ambience::cave:
        synth.add_bed({75, 3}, [](float t) { return 0.6F + 0.4F * wave(t, 1); });
        synth.add_bed({210, 9}, [](float t) { return 0.2F + 0.4F * wave(t, 2); });
        break;
    case Ambience::rain:
        synth.add_bed({4200, 0.5F}, [](float t) { return 0.5F + 0.08F * wave(t, 3); });
        synth.add_bed({1100, 0.5F}, [](float t) { return 0.3F + 0.08F * wave(t, 2); });
        add_patter(synth, 900, {3000, 4});
        break;
    case Ambience::rain_on_roof:
        synth.add_bed({330, 0.7F}, [](float t) { return 0.45F + 0.1F * wave(t, 2); });
        add_patter(synth, 600, {520, 3});
        break;
    }
    return synth.finish_loop(0.35F);
}

} // namespace farvox::client
