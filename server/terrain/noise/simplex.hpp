// The inner loops of the noise, compiled for each instruction set and chosen at run time.
#pragma once

#include "server/terrain/noise/noise.hpp"

namespace farvox::server {

constexpr size_t widest_vector_floats = 16;

// Each adds the octave's value at every point to `sum`.
void add_simplex_2d(const Octave& octave, const Points& points, float* sum);
void add_simplex_3d(const Octave& octave, const Points& points, float* sum);

// Adds one octave of Noise::erode to `heights`, and its own slope to `slopes`.
void add_gullies(const Octave& octave, const Points& points, Slopes& slopes, float* heights);

// Each is one octave at one point.
struct NoiseSamples {
    uint64_t flat = 0;
    uint64_t solid = 0;
};

// By the calling thread, since it began.
NoiseSamples noise_samples_so_far();

} // namespace farvox::server
