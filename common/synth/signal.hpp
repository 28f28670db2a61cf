// The small parts that synthesis is made of: samples, noise, a sine and a filter.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace farvox {

constexpr int sample_rate_hz = 44100;
constexpr float sample_s = 1.0F / sample_rate_hz;

// Mono, from -1 to 1.
using Samples = std::vector<float>;

constexpr size_t samples_in(float seconds) {
    return static_cast<size_t>(seconds * sample_rate_hz);
}

inline float ratio_of_semitones(float semitones) {
    return std::exp2(semitones / 12);
}

// sin(2 pi turns) for turns from 0 to 1: two parabolas and a correction, good to a thousandth.
constexpr float sine_of_turns(float turns) {
    const float x = 1 - 2 * turns;
    const float parabola = 4 * x * (1 - (x < 0 ? -x : x));
    return parabola * (0.775F + 0.225F * (parabola < 0 ? -parabola : parabola));
}

// Xorshift. The same seed gives the same numbers.
class NoiseSource {
public:
    explicit NoiseSource(uint32_t seed) : state_(seed * 0x9e3779b1U | 1U) {}

    float between(float low, float high) {
        state_ ^= state_ << 13U;
        state_ ^= state_ >> 17U;
        state_ ^= state_ << 5U;
        return low + (high - low) * static_cast<float>(state_ >> 8U) / (1U << 24U);
    }

    float white() { return between(-1, 1); }

private:
    uint32_t state_;
};

struct Band {
    float centre_hz = 1000;
    float sharpness = 1; // the centre over the width
};

// A state-variable filter, which stays stable while it is retuned.
class BandPass {
public:
    explicit BandPass(Band band = {}) { tune(band); }

    void tune(Band band) {
        step_ = std::tan(std::numbers::pi_v<float> * std::min(band.centre_hz * sample_s, 0.45F));
        damping_ = 1 / band.sharpness;
        scale_ = 1 / (1 + step_ * (step_ + damping_));
        noise_gain_ = std::sqrt(damping_ / step_);
    }

    // The centre comes out as loud as it went in.
    float filter(float input) { return advance(input) * damping_; }

    // Noise comes out about equally loud from any band.
    float filter_noise(float input) { return advance(input) * noise_gain_; }

private:
    float advance(float input) {
        const float band = (band_state_ + step_ * (input - low_state_)) * scale_;
        band_state_ = 2 * band - band_state_;
        low_state_ += 2 * step_ * band;
        return band;
    }

    float step_ = 0;
    float damping_ = 0;
    float scale_ = 0;
    float noise_gain_ = 0;
    float band_state_ = 0;
    float low_state_ = 0;
};

} // namespace farvox
