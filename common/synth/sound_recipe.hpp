// A sound as a few numbers, from which the game synthesises it, and the plain form in which those travel.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/synth/limits.hpp"

#include <array>
#include <map>

namespace farvox {

// Each has a volume of its own in the player's settings.
enum class SoundGroup : uint8_t { world, creatures, ambience, interface };

constexpr std::array<std::string_view, 4> sound_group_names{"world", "creatures", "ambience", "interface"};

// Its points are spread evenly over a note. It is never empty.
using SoundCurve = std::vector<float>;

struct Wobble {
    float hz = 0;
    float depth = 0;

    bool operator==(const Wobble&) const = default;
};

struct SoundRepeat {
    int count = 1;
    float every_s = 0.1F;
    float pitch = 1;  // a factor from each note to the next
    float level = 1;  // likewise
    float jitter = 0; // of each note's start, pitch and level

    bool operator==(const SoundRepeat&) const = default;
};

// One note, or a run of them. docs/modding/sounds.md explains each field.
struct SoundLayer {
    enum class Source : uint8_t { voice, tone, noise };

    Source source = Source::tone;
    SoundCurve hz{440};
    SoundCurve level{1};
    float start_s = 0;
    float length_s = 0.3F;
    float attack_s = 0.01F;
    float release_s = 0.05F;
    float decay_s = 0; // 0 holds the note
    Wobble vibrato;    // in semitones
    Wobble tremolo;
    SoundRepeat repeat;

    float rough = 0;
    float bright = 0.5F;
    float breath = 0;
    std::vector<float> formants_hz;
    std::vector<float> end_formants_hz; // as many
    std::vector<float> overtones;       // as ratios
    float width_octaves = 1;
    float grains_per_s = 0;

    bool operator==(const SoundLayer&) const = default;
};

enum class PartOfDay : uint8_t { dawn, day, dusk, night };

constexpr std::array<std::string_view, 4> part_of_day_names{"dawn", "day", "dusk", "night"};

// `time_of_day` is 0 at midnight and 0.5 at noon.
PartOfDay part_of_day(double time_of_day);

// When the game plays a sound by itself, from blocks near the player.
struct AmbientRule {
    static constexpr uint8_t all_day = 0b1111;

    std::vector<std::string> blocks; // none for a sound that it does not
    uint8_t parts_of_day = all_day;  // a bit for each
    float every_s = 10;              // on average, among many such blocks

    bool operator==(const AmbientRule&) const = default;
};

struct SoundRecipe {
    std::vector<SoundLayer> layers;
    SoundGroup group = SoundGroup::world;
    float volume = 0.7F;
    float pitch = 1;
    float stretch = 1;
    float room = 0;
    float vary = 0.5F;
    AmbientRule ambient;

    // Until its last note ends.
    float seconds() const;

    // Of all its notes together, which is what it costs to make.
    float layer_seconds() const;

    bool operator==(const SoundRecipe&) const = default;
};

// A number's key in a data file, and its bounds both there and in the plain form.
template <typename Owner>
struct SoundNumber {
    std::string_view key;
    float Owner::*member;
    float least;
    float most;
};

constexpr std::array<SoundNumber<SoundRecipe>, 5> recipe_numbers{{
    {"volume", &SoundRecipe::volume, 0, 1},
    {"pitch", &SoundRecipe::pitch, 0.25F, 4},
    {"stretch", &SoundRecipe::stretch, 0.25F, 4},
    {"room", &SoundRecipe::room, 0, 1},
    {"vary", &SoundRecipe::vary, 0, 1},
}};

constexpr std::array<SoundNumber<SoundLayer>, 10> layer_numbers{{
    {"at", &SoundLayer::start_s, 0, limits::synthesised_seconds},
    {"length", &SoundLayer::length_s, 0.005F, limits::synthesised_seconds},
    {"attack", &SoundLayer::attack_s, 0, limits::synthesised_seconds},
    {"release", &SoundLayer::release_s, 0, limits::synthesised_seconds},
    {"decay", &SoundLayer::decay_s, 0, limits::synthesised_seconds},
    {"rough", &SoundLayer::rough, 0, 1},
    {"bright", &SoundLayer::bright, 0, 1},
    {"breath", &SoundLayer::breath, 0, 1},
    {"width", &SoundLayer::width_octaves, 0.05F, 4},
    {"grains", &SoundLayer::grains_per_s, 0, 400},
}};

constexpr std::array<SoundNumber<SoundRepeat>, 4> repeat_numbers{{
    {"every", &SoundRepeat::every_s, 0.005F, limits::synthesised_seconds},
    {"pitch", &SoundRepeat::pitch, 0.25F, 4},
    {"level", &SoundRepeat::level, 0, 2},
    {"jitter", &SoundRepeat::jitter, 0, 1},
}};

constexpr float fastest_wobble_hz = 200;
constexpr float deepest_vibrato_semitones = 12;
constexpr float lowest_overtone = 0.25F;
constexpr float highest_overtone = 32;

using SoundRecipes = std::map<std::string, SoundRecipe, std::less<>>;

// A server sends all of these end to end, as one zstd frame: its bank.
Bytes encode_sound_recipe(std::string_view name, const SoundRecipe& recipe);

// Both are safe on any input. The first takes any number of recipes, end to end.
Result<SoundRecipes> decode_sound_recipes(ByteView bytes);
Result<SoundRecipes> decode_sound_bank(ByteView frame);

} // namespace farvox
