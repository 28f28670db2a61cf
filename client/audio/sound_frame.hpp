// What the player could hear in one frame.
#pragma once

#include "common/asset/recording.hpp"
#include "common/synth/sound_recipe.hpp"
#include "common/voxel/block_state.hpp"

#include <glm/vec3.hpp>

#include <functional>
#include <map>
#include <span>

namespace farvox::client {

using Recordings = std::map<std::string, std::shared_ptr<const Recording>, std::less<>>;

using SoundRecipePtr = std::shared_ptr<const SoundRecipe>;
using SoundBank = std::map<std::string, SoundRecipePtr, std::less<>>;

// Each from 0 to 1. The others are shares of `master`.
struct Volumes {
    float master = 1;
    float music = 1;
    std::array<float, sound_group_names.size()> groups{1, 1, 1, 1};

    float of(SoundGroup group) const { return master * groups[static_cast<size_t>(group)]; }

    bool operator==(const Volumes&) const = default;
};

// Something that happened once.
struct SoundEvent {
    enum class Kind : uint8_t {
        // At `position`, and by `name` if there is such a sound, or else by `material`.
        dig,    // the block broke
        strike, // one blow of many while digging
        place,

        // At `position`.
        toggle,
        hurt,
        named, // a recording, a recipe or one of built_in_sounds

        // In the player's own head.
        pickup,
        eat,
        click,
        named_in_head,
    };

    Kind kind = Kind::click;
    glm::dvec3 position{0};
    Material material = Material::stone;
    std::string name;
    float volume = 1;
    float pitch = 1;

    // Of the kinds that a block has.
    static SoundEvent of_block(Kind kind, BlockPos pos, const BlockState& block);
};

// A player, this one included, or a creature. Steps, landings and splashes follow from how the feet move.
struct Walker {
    uint64_t id = 0;
    glm::dvec3 feet{0};
    bool sneaking = false;
    float loudness = 1;
};

// Each from 0 to 1.
struct WeatherSound {
    float rain = 0;
    float rain_on_roof = 0;
    float gale = 0;
};

struct SoundFrame {
    double seconds = 0; // since the last frame
    Volumes volumes;

    double time_of_day = 0.5; // 0 is midnight
    glm::dvec3 ear{0};
    float yaw_degrees = 0;
    int sky_light = max_light; // at the ear: wind under the open sky, a cave's hum without it
    WeatherSound weather;

    std::span<const Walker> walkers;
    std::span<const SoundEvent> events;
    const Recordings* recordings = nullptr; // the server's
    const SoundBank* recipes = nullptr;     // likewise; a recording of the same name comes first

    // Null where nothing is loaded. It is asked about a few blocks for each near walker, and a few dozen more. Leave it
    // empty outside a world: then only events and the title's music sound.
    std::function<const BlockState*(BlockPos)> block_at;
};

} // namespace farvox::client
