// The pieces that sounds are made of: filtered noise, ringing tones and their envelopes.
#pragma once

#include "common/synth/signal.hpp"

#include <functional>

namespace farvox::client {

// Reads `step` of the samples for each one that it gives, along straight lines between them.
Samples resample(const Samples& samples, double step);

// Rises in a straight line, then dies away.
struct Envelope {
    float start_s = 0;
    float attack_s = 0.002F;
    float decay_s = 0.05F; // in which it falls to 1/e
    float gain = 1;
};

// Layers are added to a silent stretch. The same seed and calls give the same samples.
class Synthesiser {
public:
    Synthesiser(float seconds, uint32_t seed);

    float random(float low, float high) { return noise_.between(low, high); }

    void add_noise(Band band, Envelope envelope);

    // The pitch glides from one frequency towards the other as the tone dies.
    void add_tone(float from_hz, float to_hz, Envelope envelope);

    // Noise through the whole stretch. `swell` takes the share of it that has passed, and scales the gain and, less,
    // the pitch.
    void add_bed(Band band, const std::function<float(float)>& swell);

    void add_echo(float delay_s, float feedback);

    // Each of these ends the work, and gives the sound with its loudest sample at `peak`. A loop is a little shorter
    // than the stretch, because its end is blended into its start.
    Samples finish(float peak);
    Samples finish_loop(float peak);

private:
    template <typename Source>
    void add(Envelope envelope, Source source);

    Samples normalised(float peak);

    Samples samples_;
    NoiseSource noise_;
};

} // namespace farvox::client
