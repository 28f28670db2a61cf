// The sound device, through SDL2_mixer.
#pragma once

#include "client/audio/limits.hpp"
#include "client/audio/performer.hpp"
#include "client/audio/soundscape.hpp"
#include "common/base/result.hpp"

#include <atomic>
#include <future>
#include <map>
#include <memory>

union SDL_Event;

namespace farvox::client {

// Each sound is synthesised when it is first heard, and kept. A loop would take several frames, so a thread makes it.
// A recording, or a sound at another pitch, is converted for each time that it plays.
class Mixer {
public:
    static Result<std::unique_ptr<Mixer>> open();
    ~Mixer();

    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    // Dropped if every voice is busy.
    void play(const Cue& cue, float volume);

    void set_level(Ambience ambience, float level);

    // In place of any other piece.
    void play_music(Score score);
    void stop_music();
    void set_music_volume(float volume);
    bool is_playing_music() const { return performer_ && !performer_->is_over(); }

    // Whether the device has gone, as when it is unplugged or the sound server ends. It never comes back.
    bool is_lost() const { return is_lost_; }

private:
    class Clip;

    Mixer();

    static int watch(void* mixer, SDL_Event* event);

    bool is_open_ = false;
    std::atomic<bool> is_lost_ = false; // set on the device's thread
    std::map<Sound, std::unique_ptr<Clip>> sounds_;
    std::array<std::unique_ptr<Clip>, limits::recorded_voices> converted_; // by voice
    std::array<std::unique_ptr<Clip>, ambience_count> loops_;
    std::array<std::future<Samples>, ambience_count> coming_loops_;
    std::unique_ptr<Performer> performer_; // the device's thread plays it
};

} // namespace farvox::client
