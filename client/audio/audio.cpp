#include "client/audio/audio.hpp"

#include "client/audio/mixer.hpp"
#include "common/base/log.hpp"

namespace farvox::client {

struct Audio::Parts {
    std::unique_ptr<Mixer> mixer;
    Soundscape soundscape;
};

Audio::Audio() {
    if (Result<std::unique_ptr<Mixer>> mixer = Mixer::open()) {
        parts_ = std::make_unique<Parts>(Parts{.mixer = std::move(*mixer)});
    } else {
        log::info("{}; playing silently", mixer.error().message);
    }
}

Audio::~Audio() = default;

void Audio::update(const SoundFrame& frame) {
    if (!parts_) {
        return;
    }
    parts_->soundscape.update(frame);
    for (const Cue& cue : parts_->soundscape.cues()) {
        parts_->mixer->play(cue, frame.volume);
    }
    for (size_t index = 0; index < ambience_count; ++index) {
        const auto ambience = static_cast<Ambience>(index);
        parts_->mixer->set_level(ambience, parts_->soundscape.level_of(ambience) * frame.volume);
    }
}

} // namespace farvox::client
