// Each note is made in three steps: its source plays along the pitch curve, that is scaled to a power of 1 so that all
// sources are equally loud, and the envelope shapes it. Curves are read once for each block of samples.

#include "common/synth/recipe_synthesis.hpp"

#include "common/base/assert.hpp"
#include "common/synth/reverb.hpp"

#include <span>

namespace farvox {
namespace {

constexpr size_t block_samples = 32;
constexpr float highest_hz = 0.42F * sample_rate_hz;
constexpr float shortest_attack_s = 0.001F;
constexpr float shortest_release_s = 0.004F;
constexpr float longest_echo_s = 1.5F;

// One sounding of a layer.
struct Note {
    float pitch = 1;
    float stretch = 1;
    float level = 1;
    float wander_semitones = 0; // no throat holds a pitch exactly
};

float value_at(const SoundCurve& curve, float share) {
    const float place = share * static_cast<float>(curve.size() - 1);
    const size_t before = std::min(static_cast<size_t>(place), curve.size() - 1);
    return std::lerp(curve[before], curve[std::min(before + 1, curve.size() - 1)], place - static_cast<float>(before));
}

float sine_at(float turns) {
    return sine_of_turns(turns - std::floor(turns));
}

// The phase of a vibration. In a rough one each cycle has a length and a strength of its own, and every other is weak.
class Oscillator {
public:
    Oscillator(float rough, NoiseSource& noise) : rough_(rough), noise_(noise) {}

    // Gives the step that it took.
    float advance(float hz) {
        const float step = std::min(hz * pace_, highest_hz) * sample_s;
        turns_ += step;
        if (turns_ >= 1) {
            turns_ -= 1;
            is_weak_ = !is_weak_;
            pace_ = 1 + 0.16F * rough_ * noise_.white();
            wanted_strength_ = 1 - rough_ * noise_.between(0, 0.45F) - (is_weak_ ? 0.5F * rough_ * rough_ : 0);
        }
        strength_ += (wanted_strength_ - strength_) * std::min(1.0F, 8 * step);
        return step;
    }

    float turns() const { return turns_; }
    float strength() const { return strength_; }

private:
    float rough_;
    NoiseSource& noise_;
    float turns_ = 0;
    float pace_ = 1;
    float strength_ = 1;
    float wanted_strength_ = 1;
    bool is_weak_ = false;
};

// A sawtooth and some breath, dulled, through the resonances of a mouth.
class VoiceSource {
public:
    VoiceSource(const SoundLayer& layer, const Note& note, NoiseSource& noise)
        : layer_(layer), pitch_(note.pitch), noise_(noise), folds_(layer.rough, noise) {}

    void play(std::span<float> block, float hz, float share) {
        const size_t formant_count = layer_.formants_hz.size();
        for (size_t index = 0; index < formant_count; ++index) {
            const float centre_hz = pitch_ * std::lerp(layer_.formants_hz[index], layer_.end_formants_hz[index], share);
            formants_[index].tune({centre_hz, centre_hz / std::max({80.0F, centre_hz / 9, 0.5F * hz})});
        }
        const float cutoff_hz = std::max(hz, 150.0F) * std::exp2(6 * layer_.bright);
        const float treble_kept = 1 - std::exp(-2 * std::numbers::pi_v<float> * cutoff_hz * sample_s);
        const float unshaped = formant_count == 0 ? 1 : 0.06F;
        for (float& sample : block) {
            const float step = folds_.advance(hz);
            dulled_ += (sawtooth(folds_.turns(), step) * folds_.strength() - dulled_) * treble_kept;
            air_ += (noise_.white() - air_) * 0.35F;
            const float throat = std::lerp(dulled_, 3 * air_ * (1.2F - folds_.turns()), layer_.breath);
            sample = throat * unshaped;
            for (size_t index = 0; index < formant_count; ++index) {
                sample += formants_[index].filter(throat) * (index == 1 ? -1.0F : 1.0F);
            }
        }
    }

private:
    // Its step is rounded over two samples (PolyBLEP), or it would alias.
    static float sawtooth(float turns, float step) {
        const float after = std::max(0.0F, 1 - turns / step);
        const float before = std::max(0.0F, 1 - (1 - turns) / step);
        return 2 * turns - 1 + after * after - before * before;
    }

    const SoundLayer& layer_;
    float pitch_;
    NoiseSource& noise_;
    Oscillator folds_;
    std::array<BandPass, limits::sound_formants> formants_;
    float dulled_ = 0;
    float air_ = 0;
};

// A sine and its overtones. Those of a note that decays die sooner than it does.
class ToneSource {
public:
    ToneSource(const SoundLayer& layer, const Note& /*note*/, NoiseSource& noise)
        : layer_(layer), decays_(layer.decay_s > 0 ? layer.length_s / std::max(layer.decay_s, shortest_attack_s) : 0),
          root_(layer.rough, noise) {}

    void play(std::span<float> block, float hz, float share) {
        std::array<float, limits::sound_overtones> gains{};
        for (size_t index = 0; index < layer_.overtones.size(); ++index) {
            const auto rank = static_cast<float>(index + 1);
            const float left = std::exp(-std::min(0.3F * rank * decays_ * share, 30.0F));
            gains[index] = hz * layer_.overtones[index] < highest_hz ? left / (1 + 0.6F * rank) : 0;
        }
        for (float& sample : block) {
            const float step = root_.advance(hz);
            sample = sine_of_turns(root_.turns());
            for (size_t index = 0; index < layer_.overtones.size(); ++index) {
                turns_[index] += step * layer_.overtones[index];
                turns_[index] -= static_cast<float>(static_cast<int>(turns_[index]));
                sample += sine_of_turns(turns_[index]) * gains[index];
            }
            sample *= root_.strength();
        }
    }

private:
    const SoundLayer& layer_;
    float decays_; // in the note's length
    Oscillator root_;
    std::array<float, limits::sound_overtones> turns_{};
};

// The band is passed twice, or the hiss far above it would show.
class NoiseBandSource {
public:
    NoiseBandSource(const SoundLayer& layer, const Note& /*note*/, NoiseSource& noise)
        : sharpness_(0.32F / std::sinh(layer.width_octaves * std::numbers::ln2_v<float> / 2)), noise_(noise) {}

    void play(std::span<float> block, float hz, float /*share*/) {
        first_.tune({hz, sharpness_});
        second_.tune({hz, sharpness_});
        for (float& sample : block) {
            sample = second_.filter(first_.filter_noise(noise_.white()));
        }
    }

private:
    float sharpness_;
    NoiseSource& noise_;
    BandPass first_;
    BandPass second_;
};

template <typename Source>
void play_along_curve(Samples& samples, const SoundLayer& layer, const Note& note, NoiseSource& noise) {
    Source source(layer, note, noise);
    const float wander_hz = noise.between(1.5F, 3.5F);
    const float wander_turns = noise.between(0, 1);
    for (size_t first = 0; first < samples.size(); first += block_samples) {
        const float time_s = static_cast<float>(first) * sample_s;
        const float share = static_cast<float>(first) / static_cast<float>(samples.size());
        const float bend = layer.vibrato.depth * sine_at(time_s * layer.vibrato.hz) +
                           note.wander_semitones * sine_at(time_s * wander_hz + wander_turns);
        const float hz = value_at(layer.hz, share) * note.pitch * ratio_of_semitones(bend);
        source.play(std::span(samples).subspan(first, std::min(block_samples, samples.size() - first)),
                    std::clamp(hz, limits::lowest_sound_hz, highest_hz), share);
    }
}

void scale_to_unit_power(Samples& samples) {
    double energy = 1e-12;
    for (const float sample : samples) {
        energy += sample * sample;
    }
    const auto gain = static_cast<float>(std::sqrt(static_cast<double>(samples.size()) / energy));
    for (float& sample : samples) {
        sample *= gain;
    }
}

// Lets it through only in short bursts, at random times. Most are faint.
void break_into_grains(Samples& samples, float grains_per_s, NoiseSource& noise) {
    const float kept = std::exp(-sample_s / 0.004F);
    float burst = 2;
    float gain = 0;
    for (float& sample : samples) {
        if (noise.between(0, 1) < grains_per_s * sample_s) {
            const float size = noise.between(0.4F, 1);
            burst = std::max(burst, 3 * size * size);
        }
        burst = burst * kept + 1e-9F;
        gain += (burst - gain) * 0.15F;
        sample *= gain;
    }
}

// `time_s` is of the layer as written, before it is stretched.
float envelope_at(const SoundLayer& layer, const Note& note, float time_s) {
    const float attack_s = std::max(layer.attack_s, shortest_attack_s / note.stretch);
    const float release_s = std::max(layer.release_s, shortest_release_s / note.stretch);
    const float rise = std::min(1.0F, time_s / attack_s);
    const float fall = std::clamp((layer.length_s - time_s) / release_s, 0.0F, 1.0F);
    const float decays = layer.decay_s > 0 ? std::max(0.0F, time_s - attack_s) / layer.decay_s : 0;
    const float dip = 0.5F - 0.5F * sine_at(time_s * note.stretch * layer.tremolo.hz + 0.25F);
    return note.level * value_at(layer.level, std::min(1.0F, time_s / layer.length_s)) * rise * fall * fall *
           (3 - 2 * fall) * std::exp(-std::min(decays, 30.0F)) * (1 - layer.tremolo.depth * dip);
}

Samples play_note(const SoundLayer& layer, const Note& note, NoiseSource& noise) {
    Samples samples(samples_in(layer.length_s * note.stretch) + 1);
    switch (layer.source) {
    case SoundLayer::Source::voice:
        play_along_curve<VoiceSource>(samples, layer, note, noise);
        break;
    case SoundLayer::Source::tone:
        play_along_curve<ToneSource>(samples, layer, note, noise);
        break;
    case SoundLayer::Source::noise:
        play_along_curve<NoiseBandSource>(samples, layer, note, noise);
        break;
    }
    scale_to_unit_power(samples);
    if (layer.grains_per_s > 0) {
        break_into_grains(samples, layer.grains_per_s, noise);
    }
    float gain = 0;
    for (size_t first = 0; first < samples.size(); first += block_samples) {
        const size_t end = std::min(first + block_samples, samples.size());
        const float next = envelope_at(layer, note, static_cast<float>(end) * sample_s / note.stretch);
        const float slope = (next - gain) / static_cast<float>(end - first);
        for (size_t index = first; index < end; ++index, gain += slope) {
            samples[index] *= gain;
        }
        gain = next;
    }
    return samples;
}

void add_layer(Samples& mix, const SoundLayer& layer, const Note& first, NoiseSource& noise) {
    const SoundRepeat& repeat = layer.repeat;
    for (int count = 0; count < repeat.count; ++count) {
        const auto steps = static_cast<float>(count);
        Note note = first;
        note.pitch *= std::pow(repeat.pitch, steps) * ratio_of_semitones(3 * repeat.jitter * noise.white());
        note.pitch = std::clamp(note.pitch, 1 / 64.0F, 64.0F);
        note.level = std::pow(repeat.level, steps) * (1 - repeat.jitter * noise.between(0, 0.5F));
        const float late = count > 0 ? 0.45F * repeat.jitter * noise.white() : 0;
        const size_t start = samples_in((layer.start_s + (steps + late) * repeat.every_s) * note.stretch);

        const Samples samples = play_note(layer, note, noise);
        mix.resize(std::max(mix.size(), start + samples.size()));
        for (size_t index = 0; index < samples.size(); ++index) {
            mix[start + index] += samples[index];
        }
    }
}

void add_room(Samples& mix, float room) {
    const float echo_s = longest_echo_s * (0.3F + 0.7F * room);
    Reverb reverb(1.3F * echo_s);
    mix.resize(mix.size() + samples_in(echo_s));
    for (float& sample : mix) {
        sample += 0.45F * room * reverb.echo(sample)[0];
    }
}

// Takes out what lies below hearing, and brings the end to rest.
void clean(Samples& mix) {
    constexpr float rumble_kept = 2 * std::numbers::pi_v<float> * 15 * sample_s;
    const size_t fade = std::min(samples_in(shortest_release_s), mix.size());
    float rumble = 0;
    for (size_t index = 0; index < mix.size(); ++index) {
        rumble += (mix[index] - rumble) * rumble_kept + 1e-18F;
        const size_t left = std::min(mix.size() - 1 - index, fade);
        mix[index] = (mix[index] - rumble) * static_cast<float>(left) / static_cast<float>(fade);
    }
}

SoundTake normalised(const Samples& mix, float volume) {
    constexpr float silence = 1e-6F;
    float peak = silence;
    for (const float sample : mix) {
        peak = std::max(peak, std::abs(sample));
    }
    const float gain = volume * std::min(full_loudness / std::max(loudness_of(mix), silence), full_peak / peak);
    SoundTake take{sample_rate_hz, std::vector<int16_t>(mix.size())};
    std::ranges::transform(mix, take.samples.begin(),
                           [&](float sample) { return static_cast<int16_t>(sample * gain * INT16_MAX); });
    return take;
}

} // namespace

SoundTake synthesise(const SoundRecipe& recipe, uint32_t take) {
    FARVOX_ASSERT(!recipe.layers.empty() && recipe.seconds() <= limits::synthesised_seconds);
    NoiseSource noise(take + 0x5eed);
    const float vary = take == 0 ? 0 : recipe.vary;
    const float pitch = recipe.pitch * ratio_of_semitones(1.5F * vary * noise.white());
    const float stretch = recipe.stretch * (1 + 0.15F * vary * noise.white());

    Samples mix;
    for (const SoundLayer& layer : recipe.layers) {
        const float wander = layer.source == SoundLayer::Source::voice ? 0.5F * recipe.vary : 0;
        add_layer(mix, layer, {.pitch = pitch, .stretch = stretch, .wander_semitones = wander}, noise);
    }
    if (recipe.room > 0) {
        add_room(mix, recipe.room);
    }
    clean(mix);
    return normalised(mix, recipe.volume);
}

// A high-pass at 150 Hz, and a shelf that adds up to 4 dB above 1,500 Hz.
float loudness_of(const Samples& samples) {
    constexpr size_t window = samples_in(0.1F);
    constexpr float radians_per_hz = 2 * std::numbers::pi_v<float> * sample_s;
    std::vector<float> powers(samples.size());
    float bass = 0;
    float middle = 0;
    double energy = 0;
    double most = 0;
    for (size_t index = 0; index < samples.size(); ++index) {
        bass += (samples[index] - bass) * 150 * radians_per_hz + 1e-18F;
        middle += (samples[index] - middle) * 1500 * radians_per_hz + 1e-18F;
        const double weighted = samples[index] - bass + 0.6F * (samples[index] - middle);
        powers[index] = static_cast<float>(weighted * weighted);
        energy += powers[index] - (index >= window ? powers[index - window] : 0);
        most = std::max(most, energy);
    }
    return static_cast<float>(std::sqrt(most / window));
}

} // namespace farvox
