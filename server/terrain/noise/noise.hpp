// Simplex noise over batches of points: vectorised, the same on every processor, and as exact far out as at the origin.
#pragma once

#include "server/terrain/land/area.hpp"
#include "server/terrain/noise/curves.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace farvox::server {

// One value for each point of a batch.
using Field = std::vector<float>;

// Blocks to sample. A point's value never depends on the others in its batch.
struct Points {
    // Noise works on whole vectors, so call pad() before it.
    std::vector<int32_t> x;
    std::vector<int32_t> y; // for NoiseVolume only
    std::vector<int32_t> z;

    // Small offsets, added to x and z, that bend a Noise.
    Field shift_x;
    Field shift_z;

    void add(int32_t at_x, int32_t at_z) {
        x.push_back(at_x);
        z.push_back(at_z);
    }

    // Repeats the last point up to a multiple of the widest vector, and clears the shifts.
    void pad();

    size_t size() const { return x.size(); }

    // The smallest that holds all the points, of which there must be one.
    Area area() const;

    // Rows of `width` points along X.
    static Points grid(int32_t first_x, int32_t first_z, int32_t spacing, int width);
};

// An octave maps blocks onto its skewed lattice with whole-number factors, in fixed point and modulo 2^32. That is
// exact at any distance. The price is that it repeats, after some 16 million blocks, in a direction of its own.
struct Octave {
    std::array<std::array<int32_t, 3>, 3> factors{}; // by lattice axis, then X, Y and Z
    std::array<uint32_t, 3> origin{};
    int fraction_bits = 0;
    uint32_t salt = 0;
    float amplitude = 1;

    // How a direction in the world maps onto the lattice before it is skewed.
    float wavelength = 1;
    Heading turn;
};

// The hillsides that gullies are cut into.
struct Slopes {
    Field x; // rise per block
    Field z;
    Field depth; // of the largest gullies
};

struct NoiseShape {
    float wavelength = 1; // of the first octave, in blocks; each further one has about half
    int octaves = 1;
    float gain = 0.5F; // each octave's amplitude over that of the one before
};

// Noise over X and Z. One octave has a standard deviation of 0.4 and seldom leaves [-1, 1].
class Noise {
public:
    Noise(uint64_t seed, NoiseShape shape);

    Field operator()(const Points& points) const;

    // Sharp crests at 1 and smooth valleys near 0, with the finer octaves strongest on the crests.
    Field ridged(const Points& points) const;

    // Adds ridges and gullies that run downhill. Each octave turns the slopes, so that the next branches off its sides.
    void erode(const Points& points, Slopes& slopes, Field& heights) const;

private:
    std::vector<Octave> octaves_;
};

// Noise over X, Y and Z, with features `flatness` times wider than they are high.
class NoiseVolume {
public:
    NoiseVolume(uint64_t seed, NoiseShape shape, float flatness);

    Field operator()(const Points& points) const;

private:
    std::vector<Octave> octaves_;
};

} // namespace farvox::server
