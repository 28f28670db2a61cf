// Decides when a piece of music starts, and in what mood. Mostly there is none.
#pragma once

#include "client/audio/composer.hpp"
#include "client/audio/sound_frame.hpp"
#include "common/synth/signal.hpp"

#include <optional>

namespace farvox::client {

class MusicSchedule {
public:
    explicit MusicSchedule(uint32_t seed) : random_(seed) {}

    // Once a frame. Gives the piece that is to start now.
    std::optional<Score> update(const SoundFrame& frame, bool is_playing);

    // Of the piece that is playing, from 1 down to 0. It fades when the player enters or leaves a world.
    float level() const { return level_; }

private:
    NoiseSource random_;
    bool is_in_world_ = false;
    bool is_fading_ = false;
    float level_ = 0;
    double silence_left_s_ = 1;
};

Mood mood_of(const SoundFrame& frame);

} // namespace farvox::client
