#include "client/audio/mixer.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr int stereo = 2;
constexpr int buffer_samples = 1024;

// The loops take the first channels.
constexpr int first_voice = ambience_count;
constexpr int channel_count = first_voice + limits::sound_voices;

int scaled(float share, int full) {
    return static_cast<int>(std::lround(std::clamp(share, 0.0F, 1.0F) * static_cast<float>(full)));
}

Samples samples_of(const Cue& cue) {
    if (cue.recorded == nullptr) {
        return resample(synthesise(cue.sound), cue.pitch);
    }
    Samples samples(cue.recorded->samples.size());
    std::ranges::transform(cue.recorded->samples, samples.begin(),
                           [](int16_t sample) { return static_cast<float>(sample) / -INT16_MIN; });
    return resample(samples, double{cue.pitch} * cue.recorded->rate_hz / sample_rate_hz);
}

} // namespace

// Samples in the device's format.
class Mixer::Clip {
public:
    // A loop's right ear hears it from another point, so that it seems to come from all around.
    Clip(const Samples& samples, size_t right_offset) {
        pcm_.reserve(samples.size() * stereo);
        for (size_t index = 0; index < samples.size(); ++index) {
            pcm_.push_back(static_cast<int16_t>(samples[index] * INT16_MAX));
            pcm_.push_back(static_cast<int16_t>(samples[(index + right_offset) % samples.size()] * INT16_MAX));
        }
        chunk_.reset(Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(pcm_.data()), pcm_.size() * sizeof(int16_t)));
    }

    Mix_Chunk* chunk() const { return chunk_.get(); }

private:
    std::vector<int16_t> pcm_;
    std::unique_ptr<Mix_Chunk, decltype(&Mix_FreeChunk)> chunk_{nullptr, &Mix_FreeChunk};
};

Result<std::unique_ptr<Mixer>> Mixer::open() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return fail("no sound: {}", SDL_GetError());
    }
    std::unique_ptr<Mixer> mixer(new Mixer());

    // No change of format is allowed, so SDL converts to whatever the device wants.
    if (Mix_OpenAudioDevice(sample_rate_hz, AUDIO_S16SYS, stereo, buffer_samples, nullptr, 0) != 0) {
        return fail("no sound: {}", Mix_GetError());
    }
    mixer->is_open_ = true;
    Mix_AllocateChannels(channel_count);
    return mixer;
}

Mixer::Mixer() {
    SDL_AddEventWatch(watch, this);
}

// SDL reports the removal only of a device that is open, and the game opens one.
int Mixer::watch(void* mixer, SDL_Event* event) {
    if (event->type == SDL_AUDIODEVICEREMOVED) {
        static_cast<Mixer*>(mixer)->is_lost_ = true;
    }
    return 0;
}

// Freeing a clip stops it, and needs the device to be open.
Mixer::~Mixer() {
    stop_music();
    sounds_.clear();
    converted_ = {};
    loops_ = {};
    if (is_open_) {
        Mix_CloseAudio();
        Mix_Quit();
    }
    SDL_DelEventWatch(watch, this);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Mixer::play(const Cue& cue, float volume) {
    const bool is_converted = cue.recorded != nullptr || cue.pitch != 1;
    const int end = first_voice + (is_converted ? limits::recorded_voices : limits::sound_voices);
    int channel = first_voice;
    while (channel < end && Mix_Playing(channel) != 0) {
        ++channel;
    }
    if (channel == end || volume <= 0) {
        return;
    }
    std::unique_ptr<Clip>& clip = is_converted ? converted_[channel - first_voice] : sounds_[cue.sound];
    if (!clip || is_converted) {
        clip = std::make_unique<Clip>(samples_of(cue), 0);
    }
    Mix_Volume(channel, scaled(cue.gain * volume, MIX_MAX_VOLUME));
    Mix_SetPanning(channel, scaled(1 - cue.side, UINT8_MAX), scaled(1 + cue.side, UINT8_MAX));
    Mix_PlayChannel(channel, clip->chunk(), 0);
}

void Mixer::play_music(Score score) {
    stop_music();
    performer_ = std::make_unique<Performer>(std::move(score));
    const auto fill = [](void* performer, Uint8* bytes, int size) {
        static_cast<Performer*>(performer)->play({reinterpret_cast<int16_t*>(bytes), size / sizeof(int16_t)});
    };
    Mix_HookMusic(fill, performer_.get());
}

// Unhooking waits for the device's thread to leave the performer.
void Mixer::stop_music() {
    if (performer_) {
        Mix_HookMusic(nullptr, nullptr);
        performer_.reset();
    }
}

void Mixer::set_music_volume(float volume) {
    if (performer_) {
        performer_->set_volume(volume);
    }
}

void Mixer::set_level(Ambience ambience, float level) {
    constexpr size_t right_offset_samples = sample_rate_hz / 3;
    constexpr int forever = -1;
    const auto channel = static_cast<int>(ambience);
    const int volume = scaled(level, MIX_MAX_VOLUME);

    Mix_Volume(channel, volume);
    if (loops_[channel] || volume == 0) {
        return;
    }
    std::future<Samples>& coming = coming_loops_[channel];
    if (!coming.valid()) {
        coming = std::async(std::launch::async, [ambience] { return synthesise(ambience); });
    } else if (coming.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        loops_[channel] = std::make_unique<Clip>(coming.get(), right_offset_samples);
        Mix_PlayChannel(channel, loops_[channel]->chunk(), forever);
    }
}

} // namespace farvox::client
