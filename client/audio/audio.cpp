#include "client/audio/audio.hpp"

#include "client/audio/mixer.hpp"
#include "client/audio/music_schedule.hpp"
#include "client/audio/take_cache.hpp"
#include "common/base/log.hpp"

#include <random>

namespace farvox::client {
namespace {

// Opening a device holds up a frame, so the tries grow further apart.
constexpr double first_retry_s = 0.5;
constexpr double last_retry_s = 8;

} // namespace

struct Audio::Parts {
    std::unique_ptr<Mixer> mixer; // null from the loss of a device until another is open
    Soundscape soundscape;
    TakeCache takes;
    MusicSchedule music{std::random_device()()};
    double retry_s = first_retry_s;
    double waited_s = 0;
};

Audio::Audio() {
    if (Result<std::unique_ptr<Mixer>> mixer = Mixer::open()) {
        parts_ = std::make_unique<Parts>(Parts{.mixer = std::move(*mixer)});
    } else {
        log::info("{}; playing silently", mixer.error().message);
    }
}

Audio::~Audio() = default;

bool Audio::has_device() const {
    return parts_ && parts_->mixer;
}

void Audio::replace_lost_device(double seconds) {
    Parts& parts = *parts_;
    if (parts.mixer && parts.mixer->is_lost()) {
        log::info("the sound device is gone; looking for another");
        parts.mixer.reset();
        parts.retry_s = first_retry_s;
    }
    parts.waited_s = parts.mixer ? 0 : parts.waited_s + seconds;
    if (parts.waited_s < parts.retry_s) {
        return;
    }
    parts.waited_s = 0;
    parts.retry_s = std::min(2 * parts.retry_s, last_retry_s);
    if (Result<std::unique_ptr<Mixer>> mixer = Mixer::open()) {
        parts.mixer = std::move(*mixer);
    }
}

void Audio::update(const SoundFrame& frame) {
    if (parts_) {
        replace_lost_device(frame.seconds);
    }
    if (!has_device()) {
        return;
    }
    parts_->soundscape.update(frame);
    for (const Cue& cue : parts_->takes.update(parts_->soundscape.cues(), frame.seconds)) {
        parts_->mixer->play(cue, frame.volumes.of(cue.group));
    }
    for (size_t index = 0; index < ambience_count; ++index) {
        const auto ambience = static_cast<Ambience>(index);
        parts_->mixer->set_level(ambience,
                                 parts_->soundscape.level_of(ambience) * frame.volumes.of(SoundGroup::ambience));
    }
    conduct(frame);
}

void Audio::conduct(const SoundFrame& frame) {
    Mixer& mixer = *parts_->mixer;
    if (std::optional<Score> score = parts_->music.update(frame, mixer.is_playing_music())) {
        mixer.play_music(*std::move(score));
    } else if (!mixer.is_playing_music() || parts_->music.level() == 0) {
        mixer.stop_music();
    }
    mixer.set_music_volume(parts_->music.level() * frame.volumes.master * frame.volumes.music);
}

} // namespace farvox::client
