// The bounds on recipes for sounds, which keep a server from making a game work or ring for long.
#pragma once

#include <cstddef>

namespace farvox::limits {

constexpr size_t sound_recipes = 2048;
constexpr size_t sound_layers = 8;
constexpr size_t sound_curve_points = 8;
constexpr size_t sound_formants = 3;
constexpr size_t sound_overtones = 6;
constexpr int sound_repeats = 32;
constexpr int sound_likeness_depth = 8;
constexpr float synthesised_seconds = 4;  // without the room's echo
constexpr float sound_layer_seconds = 32; // of all layers and their repeats together
constexpr size_t ambient_blocks = 16;
constexpr float shortest_ambient_seconds = 1; // between two plays, on average
constexpr float longest_ambient_seconds = 3600;
constexpr float lowest_sound_hz = 20;
constexpr float highest_sound_hz = 12'000;

} // namespace farvox::limits
