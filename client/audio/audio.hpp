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

    // Once a frame. After the device is lost, it opens whichever is then the default, as soon as there is one.
    void update(const SoundFrame& frame);

    bool has_device() const;

private:
    struct Parts;

    void replace_lost_device(double seconds);
    void conduct(const SoundFrame& frame);

    std::unique_ptr<Parts> parts_;
};

} // namespace farvox::client
