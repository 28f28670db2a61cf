// A piece is a small song: two bars of introduction, four phrases of four bars in the form A A' B A', and a last chord.
// Every phrase is built from one motif. It is stated in the first bar, answered by a held note in the second, repeated
// on another chord in the third, and brought to a cadence in the fourth. A ends open and A' on the tonic, while B turns
// the motif upside down over other chords. Pitches are degrees of a mode, so nothing can be out of key, and a note on
// a strong beat is moved to the nearest tone of its chord.

#include "client/audio/composer.hpp"

#include "common/synth/signal.hpp"

#include <array>
#include <span>

namespace farvox::client {
namespace {

constexpr int degrees_per_octave = 7;
constexpr int semitones_per_octave = 12;
constexpr int perfect_fifth = 7;

// By the degree of the major scale on which each starts.
enum class Mode : uint8_t { ionian, dorian, phrygian, lydian, mixolydian, aeolian };

struct Manner {
    std::array<Mode, 2> modes;
    float beats_per_minute;
    int lowest_tonic;
    std::array<Instrument, 2> leads; // of the A phrases, and of B
    float plucking;                  // the share of the harp's pattern that is played
    float pad;                       // its strength
    float resting;                   // the chance that a weak note of the motif is left out
};

// By Mood.
constexpr std::array<Manner, mood_count> manners{{
    {{Mode::ionian, Mode::mixolydian}, 68, 62, {Instrument::flute, Instrument::thumb_piano}, 1, 0.8F, 0},
    {{Mode::ionian, Mode::lydian}, 74, 64, {Instrument::thumb_piano, Instrument::flute}, 0.9F, 0.4F, 0},
    {{Mode::dorian, Mode::mixolydian}, 60, 60, {Instrument::flute, Instrument::harp}, 0.7F, 0.8F, 0.1F},
    {{Mode::aeolian, Mode::dorian}, 54, 65, {Instrument::bell, Instrument::thumb_piano}, 0.4F, 1, 0.25F},
    {{Mode::phrygian, Mode::aeolian}, 46, 55, {Instrument::bell, Instrument::harp}, 0, 1, 0.5F},
}};

// The degree of each bar's root. A phrase's last chord comes from its cadence.
using Progression = std::array<int, 3>;
constexpr std::array<Progression, 5> openings{{{0, 3, 5}, {0, 5, 3}, {0, 2, 3}, {0, 6, 3}, {0, 4, 5}}};
constexpr std::array<Progression, 4> bridges{{{3, 0, 1}, {5, 2, 3}, {3, 4, 5}, {5, 3, 1}}};

// The beats on which a motif's notes start; a negative one ends the list.
using Rhythm = std::array<float, 5>;
constexpr std::array<Rhythm, 5> rhythms_in_four{
    {{0, 1, 2, 3, -1}, {0, 1.5F, 2, 3, -1}, {0, 1, 1.5F, 2, -1}, {0, 2, 3, 3.5F, -1}, {0, 0.5F, 1, 2, 3}}};
constexpr std::array<Rhythm, 3> rhythms_in_three{{{0, 1.5F, 2, -1, -1}, {0, 1, 2, 2.5F, -1}, {0, 0.5F, 1, 2, -1}}};

// In degrees above the chord's root, one for each half beat.
constexpr int rest = -1;
using Figure = std::array<int, 8>;
constexpr std::array<Figure, 3> harp_figures{
    {{0, rest, 4, rest, 9, rest, 7, rest}, {0, 4, 7, rest, 9, rest, rest, rest}, {0, rest, 4, 7, 9, rest, 4, rest}}};

struct MotifNote {
    float beat = 0;
    int degrees = 0; // above the motif's first note
};

enum class Cadence : bool { open, closed };

int within_octave(int degree) {
    return (degree % degrees_per_octave + degrees_per_octave) % degrees_per_octave;
}

bool is_chord_tone(int degree, int chord) {
    const int above = within_octave(degree - chord);
    return above == 0 || above == 2 || above == 4;
}

int nearest_chord_tone(int degree, int chord) {
    return is_chord_tone(degree, chord) ? degree : degree + (is_chord_tone(degree - 1, chord) ? -1 : 1);
}

class Composer {
public:
    Composer(Mood mood, uint32_t seed)
        : manner_(manners[static_cast<size_t>(mood)]), random_(seed * mood_count + static_cast<uint32_t>(mood)) {
        mode_ = one_of(manner_.modes);
        score_.tonic = manner_.lowest_tonic + below(5);
        beats_per_bar_ = below(3) == 0 ? 3 : 4;
        beat_s_ = 60 / manner_.beats_per_minute * random_.between(0.94F, 1.08F);
        figure_ = one_of(harp_figures);
    }

    Score compose() {
        const std::vector<MotifNote> motif = invent_motif();
        std::vector<MotifNote> inverted = motif;
        for (MotifNote& note : inverted) {
            note.degrees = -note.degrees;
        }
        const Progression opening = one_of(openings);
        const int first_degree = 2 + 2 * below(2);

        accompany(0);
        accompany(chord_on(opening[1]));
        add_phrase(motif, opening, first_degree, Cadence::open, manner_.leads[0]);
        add_phrase(motif, opening, first_degree, Cadence::closed, manner_.leads[0]);
        add_phrase(inverted, one_of(bridges), first_degree + 2, Cadence::open, manner_.leads[1]);
        add_phrase(motif, opening, first_degree, Cadence::closed, manner_.leads[0]);
        for (float beat = 0; const int degree : {-7, -3, 0, 2}) {
            add_note(Instrument::harp, degree, beat, 2, 0.4F);
            beat += 0.25F;
        }
        std::ranges::stable_sort(score_.notes, {}, &MusicNote::start_s);
        return std::move(score_);
    }

private:
    int below(size_t count) { return static_cast<int>(random_.between(0, static_cast<float>(count) - 0.001F)); }

    template <typename Choices>
    typename Choices::value_type one_of(const Choices& choices) {
        return choices[below(choices.size())];
    }

    int semitones_of(int degree) const {
        constexpr std::array major{0, 2, 4, 5, 7, 9, 11};
        const int in_major = degree + static_cast<int>(mode_);
        const int octaves = (in_major - within_octave(in_major)) / degrees_per_octave;
        return octaves * semitones_per_octave + major[within_octave(in_major)] - major[static_cast<size_t>(mode_)];
    }

    // Each mode has one diminished chord. The chord a third below stands in for it.
    int chord_on(int degree) const {
        return semitones_of(degree + 4) - semitones_of(degree) == perfect_fifth ? degree : within_octave(degree - 2);
    }

    // Mostly steps, and it turns back after a leap or when it strays.
    std::vector<MotifNote> invent_motif() {
        std::vector<MotifNote> motif;
        int degrees = 0;
        int direction = below(2) == 0 ? 1 : -1;
        for (const float beat : beats_per_bar_ == 3 ? one_of(rhythms_in_three) : one_of(rhythms_in_four)) {
            if (beat >= 0 && (is_strong(beat) || random_.between(0, 1) >= manner_.resting)) {
                motif.push_back({beat, degrees});
                const bool leaps = below(4) == 0;
                degrees += direction * (leaps ? 2 : 1);
                direction = leaps || std::abs(degrees) >= 3 || below(4) == 0 ? -direction : direction;
                degrees = std::clamp(degrees, -3, 3);
            }
        }
        return motif;
    }

    bool is_strong(float beat) const { return beat == 0 || (beats_per_bar_ == 4 && beat == 2); }

    void add_phrase(std::span<const MotifNote> motif, const Progression& roots, int first_degree, Cadence cadence,
                    Instrument lead) {
        const bool closes = cadence == Cadence::closed;
        int degree = state_motif(motif, chord_on(roots[0]), first_degree, lead);
        hold_note(chord_on(roots[1]), degree + (degree > first_degree ? -1 : 1), lead);
        degree = state_motif(motif, chord_on(closes ? 4 : roots[2]), first_degree + (closes ? -2 : 1), lead);
        if (closes) {
            hold_note(0, degree > 3 ? degrees_per_octave : 0, lead);
        } else {
            hold_note(chord_on(4), degree - 1, lead);
        }
    }

    // Gives the degree on which it ends.
    int state_motif(std::span<const MotifNote> motif, int chord, int first_degree, Instrument lead) {
        int degree = 0;
        for (size_t index = 0; index < motif.size(); ++index) {
            const float beat = motif[index].beat;
            const float end = index + 1 < motif.size() ? motif[index + 1].beat : static_cast<float>(beats_per_bar_);
            degree = nearest_chord_tone(first_degree, chord) + motif[index].degrees;
            degree = is_strong(beat) ? nearest_chord_tone(degree, chord) : degree;
            add_note(lead, degree, beat, end - beat, is_strong(beat) ? 1 : 0.8F).is_melody = true;
        }
        accompany(chord);
        return degree;
    }

    // It leaves the bar's last beat for a breath.
    void hold_note(int chord, int degree, Instrument lead) {
        add_note(lead, nearest_chord_tone(degree, chord), 0, static_cast<float>(beats_per_bar_ - 1), 0.9F).is_melody =
            true;
        accompany(chord);
    }

    // Ends the bar.
    void accompany(int chord) {
        const int root = chord - degrees_per_octave * (chord > 1 ? 2 : 1);
        for (int half = 0; half < 2 * beats_per_bar_; ++half) {
            const bool is_played = manner_.plucking > (half == 0 ? 0 : random_.between(0, 1));
            if (figure_[half] != rest && is_played) {
                add_note(Instrument::harp, root + figure_[half], static_cast<float>(half) / 2, 1,
                         half == 0 ? 0.55F : 0.36F);
            }
        }
        for (const int above : {0, 4, 9}) {
            add_note(Instrument::pad, root + above, 0, static_cast<float>(beats_per_bar_), manner_.pad);
        }
        ++bar_;
    }

    // Nobody plays exactly in time, or twice with the same strength.
    MusicNote& add_note(Instrument instrument, int degree, float beat, float beats, float strength) {
        const float start_s = (static_cast<float>(bar_ * beats_per_bar_) + beat) * beat_s_ + random_.between(0, 0.025F);
        return score_.notes.emplace_back(MusicNote{start_s, beats * beat_s_, score_.tonic + semitones_of(degree),
                                                   strength * random_.between(0.85F, 1), instrument});
    }

    const Manner& manner_;
    NoiseSource random_;
    Mode mode_ = Mode::ionian;
    int beats_per_bar_ = 4;
    float beat_s_ = 1;
    Figure figure_{};
    int bar_ = 0;
    Score score_;
};

} // namespace

Score compose(Mood mood, uint32_t seed) {
    return Composer(mood, seed).compose();
}

} // namespace farvox::client
