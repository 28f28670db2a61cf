// What reaches the speakers, by way of SDL's disk driver.
#pragma once

#include "client/audio/audio.hpp"
#include "common/base/files.hpp"
#include "common/base/limits.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/support/system.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstring>
#include <thread>

namespace farvox::client {

// Repeats the frame twenty times a second, and its events only once.
inline void play(Audio& audio, SoundFrame frame, int frames) {
    for (int count = 0; count < frames; ++count) {
        audio.update(frame);
        frame.events = {};
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

inline std::array<double, 2> loudness_in(const std::string& recording) {
    const std::string bytes = *read_file(recording, 16 * limits::mib);
    std::vector<int16_t> pcm(bytes.size() / sizeof(int16_t));
    std::memcpy(pcm.data(), bytes.data(), pcm.size() * sizeof(int16_t));
    std::array<double, 2> loudness{};
    for (size_t index = 0; index < pcm.size(); ++index) {
        loudness[index % 2] += std::abs(pcm[index]);
    }
    return loudness;
}

// Plays for ever longer, until the right speaker has had some sound. On Windows the file can be read only once closed.
inline std::array<double, 2> record(const SoundFrame& frame) {
    const TemporaryFolder folder;
    set_variable("SDL_AUDIODRIVER", "disk");
    set_variable("SDL_DISKAUDIOFILE", folder.file("sound.raw"));
    std::array<double, 2> loudness{};
    for (int frames = 8; frames <= 512 && loudness[1] < 1e5; frames *= 4) {
        auto audio = std::make_unique<Audio>();
        EXPECT_TRUE(audio->has_device());
        play(*audio, frame, frames);
        audio.reset();
        loudness = loudness_in(folder.file("sound.raw"));
    }
    return loudness;
}

} // namespace farvox::client
