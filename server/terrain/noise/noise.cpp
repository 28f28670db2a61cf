#include "server/terrain/noise/noise.hpp"

#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/noise/simplex.hpp"

namespace farvox::server {
namespace {

// A block is at least this many steps of an octave's fixed point, so rounding its factors bends it by under 1%.
constexpr float steps_per_block = 128;

// Not quite 2, so that the octaves' lattices never line up.
constexpr float lacunarity = 2.07F;

using Axes = std::array<std::array<float, 3>, 3>;

Octave make_octave(Dice& dice, float wavelength, const Axes& axes, float skew) {
    Octave octave;
    float scale = 1 / wavelength;
    for (; scale < steps_per_block; scale *= 2) {
        ++octave.fraction_bits;
    }

    for (size_t axis = 0; axis < 3; ++axis) {
        for (size_t part = 0; part < 3; ++part) {
            const float sum = axes[0][part] + axes[1][part] + axes[2][part];
            octave.factors[axis][part] = nearest_integer((axes[axis][part] + skew * sum) * scale);
        }
        octave.origin[axis] = static_cast<uint32_t>(dice.bits());
    }
    octave.salt = static_cast<uint32_t>(dice.bits());
    return octave;
}

// Each octave is turned about Y by an angle of its own. A flatness of 0 leaves Y out.
std::vector<Octave> make_octaves(uint64_t seed, NoiseShape shape, float flatness) {
    constexpr float skew_2d = 0.36602540F; // (sqrt 3 - 1) / 2
    constexpr float skew_3d = 1.0F / 3;

    Dice dice(seed);
    std::vector<Octave> octaves;
    float amplitude = 1;
    for (int count = 0; count < shape.octaves; ++count) {
        const Heading turn = heading_at(dice.unit());
        const Axes axes{{{turn.x, 0, turn.z}, {-turn.z, 0, turn.x}, {0, flatness, 0}}};
        octaves.push_back(make_octave(dice, shape.wavelength, axes, flatness > 0 ? skew_3d : skew_2d));
        octaves.back().amplitude = amplitude;
        octaves.back().wavelength = shape.wavelength;
        octaves.back().turn = turn;
        amplitude *= shape.gain;
        shape.wavelength /= lacunarity;
    }
    return octaves;
}

} // namespace

void Points::pad() {
    const size_t padded = (size() + widest_vector_floats - 1) / widest_vector_floats * widest_vector_floats;
    for (std::vector<int32_t>* axis : {&x, &y, &z}) {
        if (!axis->empty()) {
            axis->resize(padded, axis->back());
        }
    }
    shift_x.assign(padded, 0);
    shift_z.assign(padded, 0);
}

Area Points::area() const {
    Area area{x[0], z[0], x[0], z[0]};
    for (size_t at = 0; at < size(); ++at) {
        area.min_x = x[at] < area.min_x ? x[at] : area.min_x;
        area.min_z = z[at] < area.min_z ? z[at] : area.min_z;
        area.max_x = x[at] > area.max_x ? x[at] : area.max_x;
        area.max_z = z[at] > area.max_z ? z[at] : area.max_z;
    }
    return area;
}

Points Points::grid(int32_t first_x, int32_t first_z, int32_t spacing, int width) {
    const size_t count = static_cast<size_t>(width) * width;
    Points points;
    for (std::vector<int32_t>* axis : {&points.x, &points.z}) {
        axis->reserve(count + widest_vector_floats);
        axis->resize(count);
    }
    for (int row = 0; row < width; ++row) {
        for (int column = 0; column < width; ++column) {
            points.x[row * width + column] = first_x + column * spacing;
            points.z[row * width + column] = first_z + row * spacing;
        }
    }
    return points;
}

Noise::Noise(uint64_t seed, NoiseShape shape) : octaves_(make_octaves(seed, shape, 0)) {}

Field Noise::operator()(const Points& points) const {
    Field sum(points.size());
    for (const Octave& octave : octaves_) {
        add_simplex_2d(octave, points, sum.data());
    }
    return sum;
}

// Folding an octave at 0 makes a sharp crest. Each octave is weighted by the crest of the one before, so detail gathers
// on the ridges and the valleys stay smooth.
Field Noise::ridged(const Points& points) const {
    constexpr float least_weight = 0.25F;
    constexpr float crest_weight = 1.5F;

    float total = 0;
    for (const Octave& octave : octaves_) {
        total += octave.amplitude;
    }

    Field sum(points.size());
    Field weights(points.size(), 1);
    Field values(points.size());
    for (Octave octave : octaves_) {
        const float share = octave.amplitude / total;
        octave.amplitude = 1;
        add_simplex_2d(octave, points, values.data());
        for (size_t at = 0; at < sum.size(); ++at) {
            const float crest = squared(limited(1 - std::abs(values[at]), 0, 1)) * weights[at];
            sum[at] += crest * share;
            weights[at] = limited(crest * crest_weight, least_weight, 1);
            values[at] = 0;
        }
    }
    return sum;
}

void Noise::erode(const Points& points, Slopes& slopes, Field& heights) const {
    for (const Octave& octave : octaves_) {
        add_gullies(octave, points, slopes, heights.data());
    }
}

NoiseVolume::NoiseVolume(uint64_t seed, NoiseShape shape, float flatness)
    : octaves_(make_octaves(seed, shape, flatness)) {}

Field NoiseVolume::operator()(const Points& points) const {
    Field sum(points.size());
    for (const Octave& octave : octaves_) {
        add_simplex_3d(octave, points, sum.data());
    }
    return sum;
}

} // namespace farvox::server
