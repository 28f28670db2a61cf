// The echo of a room.
#pragma once

#include "common/synth/signal.hpp"

#include <array>

namespace farvox {

// A feedback delay network: eight delays of unrelated lengths feed each other through a Hadamard matrix, which keeps
// their energy. All the loss is in each delay's gain, and in a low-pass that lets the highs die first.
class Reverb {
public:
    // An echo falls by 60 dB in `decay_s`.
    explicit Reverb(float decay_s);

    // Gives only the echo, for the left ear and the right.
    std::array<float, 2> echo(float input);

private:
    struct Delay {
        Samples samples;
        size_t next = 0;
        float gain = 0;
        float low = 0;
    };

    static constexpr size_t delay_count = 8;

    std::array<Delay, delay_count> delays_;
};

} // namespace farvox
