#include "client/audio/synthesis.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farvox::client {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float inaudible_gain = 0.002F;
constexpr float fade_out_s = 0.02F;
constexpr float loop_overlap_s = 0.4F;

} // namespace

Synthesiser::Synthesiser(float seconds, uint32_t seed) : samples_(samples_in(seconds)), noise_(seed) {}

// `source` takes what is left of the decay, from 1 to 0.
template <typename Source>
void Synthesiser::add(Envelope envelope, Source source) {
    const float decay_per_sample = std::exp(-sample_s / envelope.decay_s);
    float rise = 0;
    float left = 1;
    for (size_t index = samples_in(envelope.start_s); index < samples_.size() && left > inaudible_gain; ++index) {
        rise = std::min(1.0F, rise + sample_s / envelope.attack_s);
        left *= rise < 1 ? 1 : decay_per_sample;
        samples_[index] += source(left) * rise * left * envelope.gain;
    }
}

void Synthesiser::add_noise(Band band, Envelope envelope) {
    BandPass pass(band);
    add(envelope, [&](float /*left*/) { return pass.filter_noise(random(-1, 1)); });
}

void Synthesiser::add_tone(float from_hz, float to_hz, Envelope envelope) {
    float turns = 0;
    add(envelope, [&](float left) {
        turns += (to_hz + (from_hz - to_hz) * left) * sample_s;
        turns -= std::floor(turns);
        return std::sin(2 * pi * turns);
    });
}

// The band is passed twice, or the hiss far above it would show.
void Synthesiser::add_bed(Band band, const std::function<float(float)>& swell) {
    constexpr size_t retune_samples = 64;
    BandPass first(band);
    BandPass second(band);
    const float level = std::sqrt(band.centre_hz * sample_s * pi / band.sharpness);
    float strength = 0;
    for (size_t index = 0; index < samples_.size(); ++index) {
        if (index % retune_samples == 0) {
            strength = swell(static_cast<float>(index) / static_cast<float>(samples_.size()));
            first.tune({band.centre_hz * (0.7F + 0.5F * strength), band.sharpness});
            second.tune({band.centre_hz * (0.7F + 0.5F * strength), band.sharpness});
        }
        samples_[index] += second.filter_noise(first.filter_noise(random(-1, 1)) * level) * strength;
    }
}

void Synthesiser::add_echo(float delay_s, float feedback) {
    const size_t delay = samples_in(delay_s);
    for (size_t index = delay; index < samples_.size(); ++index) {
        samples_[index] += samples_[index - delay] * feedback;
    }
}

Samples Synthesiser::finish(float peak) {
    const size_t fade = std::min(samples_in(fade_out_s), samples_.size());
    for (size_t index = 0; index < fade; ++index) {
        samples_[samples_.size() - 1 - index] *= static_cast<float>(index) / static_cast<float>(fade);
    }
    return normalised(peak);
}

// The two ends are unrelated noise, so it is their powers that must add up to one.
Samples Synthesiser::finish_loop(float peak) {
    const size_t overlap = samples_in(loop_overlap_s);
    const size_t length = samples_.size() - overlap;
    for (size_t index = 0; index < overlap; ++index) {
        const float share = static_cast<float>(index) / static_cast<float>(overlap);
        samples_[index] = samples_[index] * std::sqrt(share) + samples_[length + index] * std::sqrt(1 - share);
    }
    samples_.resize(length);
    return normalised(peak);
}

Samples Synthesiser::normalised(float peak) {
    float loudest = inaudible_gain;
    for (const float sample : samples_) {
        loudest = std::max(loudest, std::abs(sample));
    }
    for (float& sample : samples_) {
        sample *= peak / loudest;
    }
    return std::move(samples_);
}

Samples resample(const Samples& samples, double step) {
    Samples result(static_cast<size_t>(std::ceil(static_cast<double>(samples.size()) / step)));
    for (size_t index = 0; index < result.size(); ++index) {
        const double place = static_cast<double>(index) * step;
        const size_t before = std::min(static_cast<size_t>(place), samples.size() - 1);
        result[index] = std::lerp(samples[before], samples[std::min(before + 1, samples.size() - 1)],
                                  static_cast<float>(place - static_cast<double>(before)));
    }
    return result;
}

} // namespace farvox::client
