// A sound as samples, and the plain form in which it travels.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

#include <array>

namespace farvox {

// The game makes these itself, so they can be played by name with no file behind them.
constexpr std::array<std::string_view, 7> built_in_sounds{"splash", "door", "hurt", "pickup", "eat", "click", "drip"};

struct SoundTake {
    uint32_t rate_hz = 0;
    std::vector<int16_t> samples; // one channel, and never empty

    double seconds() const { return static_cast<double>(samples.size()) / rate_hz; }

    bool operator==(const SoundTake&) const = default;
};

// Its takes are played in turn, so that a run of steps does not sound like a machine. There is at least one.
struct Recording {
    std::vector<SoundTake> takes;

    double seconds() const;

    bool operator==(const Recording&) const = default;
};

Bytes encode_recording(const Recording& recording);

// Safe on any input.
Result<Recording> decode_recording(ByteView bytes);

} // namespace farvox
