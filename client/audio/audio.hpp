// The game's sound: what a frame should sound like, played on the sound device.
#pragma once

#include "client/audio/sound_frame.hpp"

#include <memory>

namespace farvox::client {

// One at a time, and end it before SDL_Quit.
class Audio {
public:
    // With no sound device it says so in the log, and stays silent.
    Audio();
    ~Audio();

    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;

    // Once a frame.
    void update(const SoundFrame& frame);

    bool has_device() const { return parts_ != nullptr; }

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace farvox::client
