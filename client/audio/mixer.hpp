// The sound device, through SDL2_mixer.
#pragma once

#include "client/audio/soundscape.hpp"
#include "common/base/result.hpp"

#include <future>
#include <map>
#include <memory>

namespace farvox::client {

// Each sound is synthesised when it is first heard, and kept. A loop would take several frames, so a thread makes it.
class Mixer {
public:
    static Result<std::unique_ptr<Mixer>> open();
    ~Mixer();

    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    // Dropped if every voice is busy.
    void play(const Cue& cue, float volume);

    void set_level(Ambience ambience, float level);

private:
    class Clip;

    Mixer();

    std::map<Sound, std::unique_ptr<Clip>> sounds_;
    std::array<std::unique_ptr<Clip>, ambience_count> loops_;
    std::array<std::future<Samples>, ambience_count> coming_loops_;
};

} // namespace farvox::client
