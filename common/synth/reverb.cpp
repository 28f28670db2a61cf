#include "common/synth/reverb.hpp"

namespace farvox {

Reverb::Reverb(float decay_s) {
    constexpr std::array<size_t, delay_count> prime_lengths{887, 1129, 1433, 1693, 2027, 2399, 2851, 3329};
    for (size_t index = 0; index < delay_count; ++index) {
        const float delay_s = static_cast<float>(prime_lengths[index]) * sample_s;
        delays_[index].samples.resize(prime_lengths[index]);
        delays_[index].gain = std::pow(0.001F, delay_s / decay_s) / std::sqrt(float{delay_count});
    }
}

std::array<float, 2> Reverb::echo(float input) {
    constexpr float treble_kept = 0.55F;
    constexpr float against_denormals = 1e-18F;
    std::array<float, delay_count> mixed{};
    for (size_t index = 0; index < delay_count; ++index) {
        Delay& delay = delays_[index];
        delay.low += (delay.samples[delay.next] - delay.low) * treble_kept;
        mixed[index] = delay.low * delay.gain;
    }
    for (size_t span = 1; span < delay_count; span *= 2) {
        for (size_t index = 0; index < delay_count; ++index) {
            if ((index & span) == 0) {
                const float first = mixed[index];
                mixed[index] += mixed[index + span];
                mixed[index + span] = first - mixed[index + span];
            }
        }
    }
    for (size_t index = 0; index < delay_count; ++index) {
        Delay& delay = delays_[index];
        delay.samples[delay.next] = mixed[index] + input + against_denormals;
        delay.next = delay.next + 1 == delay.samples.size() ? 0 : delay.next + 1;
    }
    return {mixed[1], mixed[2]};
}

} // namespace farvox
