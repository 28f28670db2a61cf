// Plays a score, a buffer at a time, so that a piece takes no memory and no time before it starts.
#pragma once

#include "client/audio/composer.hpp"
#include "common/synth/reverb.hpp"

#include <atomic>
#include <span>

namespace farvox::client {

// `play` belongs to the device's thread, and allocates nothing. Any thread may call the rest.
class Performer {
public:
    explicit Performer(Score score) : score_(std::move(score)) {}

    // Fills it with the next samples, left and right in turn.
    void play(std::span<int16_t> stereo);

    // From 0 to 1. It glides there.
    void set_volume(float volume) { wanted_volume_ = volume; }

    // Once the last note and its echo have died away.
    bool is_over() const { return is_over_; }

private:
    static constexpr size_t partials = 4;
    static constexpr size_t block_frames = 128;
    static constexpr size_t most_voices = 24;
    static constexpr float hall_decay_s = 3.2F;

    struct Voice {
        const MusicNote* note = nullptr; // null while it is free
        std::array<float, partials> turns{};
        std::array<float, partials> gains{};
    };

    using Block = std::array<std::array<float, 2>, block_frames>;

    void start_notes(float until_s);
    void play_voice(Voice& voice, std::span<std::array<float, 2>> block, float end_s);

    Score score_;
    size_t next_note_ = 0;
    size_t frames_played_ = 0;
    float last_heard_s_ = 0;
    float volume_ = 0;
    std::array<Voice, most_voices> voices_;
    Reverb hall_{hall_decay_s};
    std::atomic<float> wanted_volume_ = 0;
    std::atomic<bool> is_over_ = false;
};

} // namespace farvox::client
