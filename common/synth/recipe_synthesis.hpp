// Turns a recipe into samples.
#pragma once

#include "common/asset/recording.hpp"
#include "common/synth/signal.hpp"
#include "common/synth/sound_recipe.hpp"

namespace farvox {

// The loudness and the highest sample of a recipe whose volume is 1. It reaches one of them, and passes neither.
constexpr float full_loudness = 0.2F;
constexpr float full_peak = 0.85F;

// Takes differ a little, by the recipe's `vary`; take 0 has the pitch and the pace as written. The recipe must be
// within the bounds that decode_sound_recipes holds it to.
SoundTake synthesise(const SoundRecipe& recipe, uint32_t take);

// The RMS of the loudest tenth of a second, with the bass weighted down as the ear does.
float loudness_of(const Samples& samples);

} // namespace farvox
