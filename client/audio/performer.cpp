// An instrument is a few sines, each of which dies at its own rate. Their gains are worked out once for each block, and
// followed along straight lines within it.

#include "client/audio/performer.hpp"

#include <utility>

namespace farvox::client {
namespace {

constexpr float music_gain = 0.075F;
constexpr float hall_share = 0.3F;
constexpr float faintest_partial = 0.0008F;
constexpr float volume_lag_s = 0.1F;

struct Partial {
    float ratio;
    float gain;
    float decay_s; // to 1/e
};

struct InstrumentSound {
    std::array<Partial, 4> partials;
    float attack_s;
    float release_s; // to 1/e, after the note is let go
    float vibrato;   // a share of the frequency
};

constexpr float held = 30;

// By Instrument. Partials that are slightly out of tune with each other beat, which warms them.
constexpr std::array<InstrumentSound, 5> instrument_sounds{{
    {{{{1, 1, 1.1F}, {2, 0.45F, 0.55F}, {3.003F, 0.2F, 0.3F}, {4.01F, 0.09F, 0.16F}}}, 0.006F, 1.2F, 0},
    {{{{1, 1, 0.8F}, {2.002F, 0.14F, 0.4F}, {3, 0.06F, 0.2F}, {6.27F, 0.12F, 0.045F}}}, 0.004F, 1.5F, 0},
    {{{{1, 0.75F, 1.5F}, {1.002F, 0.2F, 1.8F}, {3.01F, 0.16F, 0.5F}, {4.07F, 0.1F, 0.25F}}}, 0.005F, 2, 0},
    {{{{1, 0.6F, 5}, {2, 0.15F, 4}, {3, 0.07F, 3}, {4, 0.015F, 2}}}, 0.11F, 0.09F, 0.0035F},
    {{{{1, 0.13F, held}, {1.003F, 0.06F, held}, {1.997F, 0.06F, held}, {3.002F, 0.02F, held}}}, 1.2F, 0.35F, 0},
}};

} // namespace

void Performer::play(std::span<int16_t> stereo) {
    while (stereo.size() >= 2) {
        Block room{};
        const std::span block = std::span(room).first(std::min(block_frames, stereo.size() / 2));
        frames_played_ += block.size();
        const float end_s = static_cast<float>(frames_played_) * sample_s;
        start_notes(end_s);
        for (Voice& voice : voices_) {
            if (voice.note != nullptr) {
                play_voice(voice, block, end_s);
            }
        }
        const float wanted = wanted_volume_;
        for (const std::array<float, 2>& dry : block) {
            volume_ += std::clamp(wanted - volume_, -sample_s / volume_lag_s, sample_s / volume_lag_s);
            const std::array<float, 2> echo = hall_.echo((dry[0] + dry[1]) / 2);
            for (size_t ear = 0; ear < 2; ++ear) {
                const float sample = (dry[ear] + hall_share * echo[ear]) * music_gain * volume_;
                stereo[ear] = static_cast<int16_t>(std::clamp(sample, -1.0F, 1.0F) * INT16_MAX);
            }
            stereo = stereo.subspan(2);
        }
        is_over_ = next_note_ == score_.notes.size() && end_s > last_heard_s_ + hall_decay_s;
    }
}

// A note for which no voice is free is left out.
void Performer::start_notes(float until_s) {
    for (; next_note_ < score_.notes.size() && score_.notes[next_note_].start_s < until_s; ++next_note_) {
        if (auto* free = std::ranges::find(voices_, nullptr, &Voice::note); free != voices_.end()) {
            *free = {&score_.notes[next_note_]};
        }
    }
}

// Low notes sit to the left, as on a keyboard.
void Performer::play_voice(Voice& voice, std::span<std::array<float, 2>> block, float end_s) {
    constexpr int concert_a = 69;
    constexpr float vibrato_hz = 4.8F;
    const MusicNote& note = *voice.note;
    const InstrumentSound& sound = instrument_sounds[static_cast<size_t>(note.instrument)];
    const float age_s = end_s - note.start_s;
    const float rise = std::min(1.0F, age_s / sound.attack_s);
    const float left = std::exp(-std::max(0.0F, age_s - note.length_s) / sound.release_s);
    const float wobble = sound.vibrato * std::min(1.0F, age_s) * sine_of_turns(std::fmod(age_s * vibrato_hz, 1.0F));
    const float hz = 440 * ratio_of_semitones(static_cast<float>(note.pitch - concert_a)) * (1 + wobble);
    const float side = std::clamp(static_cast<float>(note.pitch - score_.tonic) / 40, -0.4F, 0.4F);

    bool is_sounding = rise < 1;
    for (size_t index = 0; index < partials; ++index) {
        const Partial& partial = sound.partials[index];
        float next = note.strength * partial.gain * rise * left * std::exp(-age_s / partial.decay_s);
        next = next < faintest_partial && rise == 1 ? 0 : next;
        float gain = std::exchange(voice.gains[index], next);
        if (gain == 0 && next == 0) {
            continue;
        }
        is_sounding = true;
        const float slope = (next - gain) / static_cast<float>(block.size());
        const float step = hz * partial.ratio * sample_s;
        float turns = voice.turns[index];
        for (std::array<float, 2>& frame : block) {
            turns += turns + step >= 1 ? step - 1 : step;
            const float sample = sine_of_turns(turns) * gain;
            frame[0] += sample * (1 - side);
            frame[1] += sample * (1 + side);
            gain += slope;
        }
        voice.turns[index] = turns;
    }
    voice.note = is_sounding ? voice.note : nullptr;
    last_heard_s_ = end_s;
}

} // namespace farvox::client
