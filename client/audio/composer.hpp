// Writes a short piece of music from a mood and a seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace farvox::client {

enum class Mood : uint8_t { title, day, dusk, night, cave };

constexpr size_t mood_count = 5;

enum class Instrument : uint8_t { harp, thumb_piano, bell, flute, pad };

struct MusicNote {
    float start_s = 0;
    float length_s = 0; // for which it is held; what is struck rings on
    int pitch = 0;      // as MIDI numbers it: 69 is the A at 440 Hz
    float strength = 1;
    Instrument instrument = Instrument::harp;
    bool is_melody = false;

    bool operator==(const MusicNote&) const = default;
};

struct Score {
    int tonic = 0;
    std::vector<MusicNote> notes; // in the order of their starts

    bool operator==(const Score&) const = default;
};

// About a minute or two. The same mood and seed give the same score.
Score compose(Mood mood, uint32_t seed);

} // namespace farvox::client
