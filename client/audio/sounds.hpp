// Every sound of the game, and how it is synthesised. There are no sound files.
#pragma once

#include "client/audio/synthesis.hpp"
#include "common/voxel/block_state.hpp"

namespace farvox::client {

enum class SoundKind : uint8_t { step, landing, strike, dig, place, splash, toggle, hurt, pickup, eat, click, drip };

// Each sound comes in this many takes, so that a run of steps does not sound like a machine.
constexpr uint8_t takes_per_sound = 4;

struct Sound {
    SoundKind kind = SoundKind::click;
    Material material = Material::stone; // matters up to SoundKind::place
    uint8_t take = 0;

    auto operator<=>(const Sound&) const = default;
};

// What plays in a loop, louder or softer with the surroundings.
enum class Ambience : uint8_t { wind, shore, underwater, cave, rain, rain_on_roof };

constexpr size_t ambience_count = 6;

Samples synthesise(Sound sound);
Samples synthesise(Ambience ambience);

} // namespace farvox::client
