#include "tests/unit/client/audio/recording.hpp"

namespace farvox::client {
namespace {

TEST(Audio, ALostDeviceIsReplacedOnceThereIsAnother) {
    const TemporaryFolder folder;
    set_variable("SDL_AUDIODRIVER", "disk");
    set_variable("SDL_DISKAUDIOFILE", "/dev/full"); // the driver takes a failed write for an unplugged device
    Audio audio;
    ASSERT_TRUE(audio.has_device());
    set_variable("SDL_DISKAUDIOFILE", folder.file("later/sound.raw"));
    for (int attempt = 0; attempt < 1000 && audio.has_device(); ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        audio.update({});
    }
    audio.update({.seconds = 10, .volumes = {.music = 0}});
    ASSERT_FALSE(audio.has_device());

    std::filesystem::create_directory(folder.file("later"));
    audio.update({.seconds = 10, .volumes = {.music = 0}});
    ASSERT_TRUE(audio.has_device());
    const std::array events{SoundEvent{SoundEvent::Kind::dig, {3, 0, 0}, Material::stone}};
    const auto heard = [&] { return loudness_in(folder.file("later/sound.raw"))[1]; };
    for (int attempt = 0; attempt < 100 && heard() < 1e5; ++attempt) {
        play(audio, {.events = events}, 4);
    }
    EXPECT_GE(heard(), 1e5);
}

} // namespace
} // namespace farvox::client
