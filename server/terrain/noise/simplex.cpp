#include "server/terrain/noise/simplex.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/terrain/noise/simplex.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

// No MulAdd here: it rounds once on some targets and twice on others.

HWY_BEFORE_NAMESPACE();
namespace farvox::server::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, widest_vector_floats> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
constexpr hn::RebindToUnsigned<decltype(floats)> words;

using Floats = hn::Vec<decltype(floats)>;
using Words = hn::Vec<decltype(words)>;
using Mask = hn::Mask<decltype(floats)>;

constexpr std::array<uint32_t, 3> axis_primes{501125321, 1136930381, 1720413743};
constexpr uint32_t hash_prime = 0x27d4eb2d;

// Gradients are whole signed words. These bring one octave's standard deviation to 0.4.
constexpr float scale_2d = 90.0F * 0x1p-31F;
constexpr float scale_3d = 95.0F * 0x1p-31F;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Floats signed_value(Words bits) {
    return hn::ConvertTo(floats, hn::BitCast(integers, bits));
}

HWY_INLINE Words load(const int32_t* values) {
    return hn::BitCast(words, hn::LoadU(integers, values));
}

HWY_INLINE Words times(Words values, int32_t factor) {
    return hn::Mul(values, hn::Set(words, static_cast<uint32_t>(factor)));
}

// Where points lie along one axis of the lattice: between which two planes, as hashes, and how far past the first.
struct Span {
    Words low;
    Words high;
    Floats fraction;

    HWY_INLINE Words pick(Mask take_high) const { return hn::IfThenElse(hn::RebindMask(words, take_high), high, low); }
};

HWY_INLINE Span span_of(const Octave& octave, size_t axis, Words offset) {
    const uint32_t one = 1U << octave.fraction_bits;
    const Words position = hn::Add(offset, hn::Set(words, octave.origin[axis]));
    const Words next = hn::Add(position, hn::Set(words, one));
    const Words prime = hn::Set(words, axis_primes[axis]);
    return {hn::Mul(hn::ShiftRightSame(position, octave.fraction_bits), prime),
            hn::Mul(hn::ShiftRightSame(next, octave.fraction_bits), prime),
            signed_value(hn::And(position, hn::Set(words, one - 1))) * all(1 / static_cast<float>(one))};
}

HWY_INLINE Words hash_of(const Octave& octave, Words corner) {
    return hn::Mul(hn::Xor(corner, hn::Set(words, octave.salt)), hn::Set(words, hash_prime));
}

HWY_INLINE Floats falloff(Floats distance_squared) {
    const Floats t = hn::Max(all(0.5F) - distance_squared, hn::Zero(floats));
    return (t * t) * (t * t);
}

HWY_INLINE Floats corner_3d(Words hash, Floats x, Floats y, Floats z) {
    const Floats slope =
        signed_value(hash) * x + signed_value(hn::ShiftLeft<7>(hash)) * y + signed_value(hn::ShiftLeft<14>(hash)) * z;
    return falloff(x * x + y * y + z * z) * slope;
}

HWY_INLINE Floats one_if(Mask condition) {
    return hn::IfThenElseZero(condition, all(1));
}

// A corner of the triangle around each point, and the way from it to the point.
struct Corner {
    Words hash;
    Floats x;
    Floats y;
};

HWY_INLINE std::array<Corner, 3> triangle_of(const Octave& octave, const Span& u, const Span& v) {
    constexpr float unskew = 0.21132487F; // (3 - sqrt 3) / 6
    const Floats skew = (u.fraction + v.fraction) * all(unskew);
    const Floats x = u.fraction - skew;
    const Floats y = v.fraction - skew;
    const Mask u_first = hn::Gt(u.fraction, v.fraction);
    const Mask v_first = hn::Not(u_first);
    return {{{hash_of(octave, hn::Xor(u.low, v.low)), x, y},
             {hash_of(octave, hn::Xor(u.pick(u_first), v.pick(v_first))), x - one_if(u_first) + all(unskew),
              y - one_if(v_first) + all(unskew)},
             {hash_of(octave, hn::Xor(u.high, v.high)), x + all(2 * unskew - 1), y + all(2 * unskew - 1)}}};
}

HWY_INLINE Floats corner_2d(const Corner& corner) {
    const auto& [hash, x, y] = corner;
    return falloff(x * x + y * y) * (signed_value(hash) * x + signed_value(hn::ShiftLeft<11>(hash)) * y);
}

// 1 at whole numbers and -1 half way between them.
HWY_INLINE Floats zigzag(Floats phase) {
    return hn::Abs((phase - hn::Floor(phase)) * all(4) - all(2)) - all(1);
}

// Parallel ridges, one of which passes near each corner, blended by nearness.
struct Stripes {
    Floats weight;
    Floats height;
    Floats rise; // towards `across`, smoothed so that it never jumps
};

HWY_INLINE void add_stripes(const Corner& corner, Floats across_x, Floats across_y, Stripes& sum) {
    constexpr float jitter = 0.25F * 0x1p-31F;
    const auto& [hash, x, y] = corner;
    const Floats nearness = hn::Max(all(0.5F) - (x * x + y * y), hn::Zero(floats));
    const Floats weight = nearness * nearness;
    const Floats phase = (x + signed_value(hash) * all(jitter)) * across_x +
                         (y + signed_value(hn::ShiftLeft<11>(hash)) * all(jitter)) * across_y;
    sum = {sum.weight + weight, sum.height + weight * zigzag(phase), sum.rise + weight * zigzag(phase + all(0.25F))};
}

// The corner of a tetrahedron that is reached by `steps` steps, along the axes that the masks name.
HWY_INLINE Floats stepped_corner(const Octave& octave, const std::array<Span, 3>& spans,
                                 const std::array<Mask, 3>& stepped, float steps) {
    constexpr float unskew = 1.0F / 6;
    const auto& [u, v, w] = spans;
    const Floats skew = (u.fraction + v.fraction + w.fraction) * all(unskew) - all(steps * unskew);
    const Words corner = hn::Xor(hn::Xor(u.pick(stepped[0]), v.pick(stepped[1])), w.pick(stepped[2]));
    return corner_3d(hash_of(octave, corner), u.fraction - skew - one_if(stepped[0]),
                     v.fraction - skew - one_if(stepped[1]), w.fraction - skew - one_if(stepped[2]));
}

HWY_INLINE Floats simplex_3d(const Octave& octave, const std::array<Span, 3>& spans) {
    const Mask uv = hn::Ge(spans[0].fraction, spans[1].fraction);
    const Mask vw = hn::Ge(spans[1].fraction, spans[2].fraction);
    const Mask uw = hn::Ge(spans[0].fraction, spans[2].fraction);
    const Mask yes = hn::Eq(all(0), all(0));
    const Mask no = hn::Not(yes);

    // The path through the cell takes the axes in the order of their fractions.
    const std::array largest{hn::And(uv, uw), hn::AndNot(uv, vw), hn::Not(hn::Or(uw, vw))};
    const std::array two_largest{hn::Or(uv, uw), hn::Or(hn::Not(uv), vw), hn::Not(hn::And(uw, vw))};
    return stepped_corner(octave, spans, {no, no, no}, 0) + stepped_corner(octave, spans, largest, 1) +
           stepped_corner(octave, spans, two_largest, 2) + stepped_corner(octave, spans, {yes, yes, yes}, 3);
}

HWY_INLINE Span flat_span(const Octave& octave, size_t axis, const Points& points, size_t at) {
    const std::array<int32_t, 3>& factors = octave.factors[axis];
    const Floats shift = hn::LoadU(floats, &points.shift_x[at]) * all(static_cast<float>(factors[0])) +
                         hn::LoadU(floats, &points.shift_z[at]) * all(static_cast<float>(factors[2]));
    const Words block = hn::Add(times(load(&points.x[at]), factors[0]), times(load(&points.z[at]), factors[2]));
    return span_of(octave, axis, hn::Add(block, hn::BitCast(words, hn::ConvertTo(integers, shift))));
}

HWY_INLINE Span solid_span(const Octave& octave, size_t axis, const Points& points, size_t at) {
    const std::array<int32_t, 3>& factors = octave.factors[axis];
    const Words flat = hn::Add(times(load(&points.x[at]), factors[0]), times(load(&points.z[at]), factors[2]));
    return span_of(octave, axis, hn::Add(flat, times(load(&points.y[at]), factors[1])));
}

// The octave comes by value, so that the stores cannot change it and its constants stay in registers.
void add_2d(const Octave octave, const Points& points, float* HWY_RESTRICT sum) {
    const size_t count = points.size();
    for (size_t at = 0; at < count; at += hn::Lanes(floats)) {
        const auto corners = triangle_of(octave, flat_span(octave, 0, points, at), flat_span(octave, 1, points, at));
        const Floats value = corner_2d(corners[0]) + corner_2d(corners[1]) + corner_2d(corners[2]);
        hn::StoreU(hn::LoadU(floats, sum + at) + value * all(scale_2d * octave.amplitude), floats, sum + at);
    }
}

void cut_gullies(const Octave octave, const Points& points, Slopes& slopes, float* HWY_RESTRICT heights) {
    constexpr float stripes_per_cell = 1.25F;
    constexpr float level_slope = 0.22F; // below this the stripes widen and fade, for no way is downhill

    for (size_t at = 0; at < points.size(); at += hn::Lanes(floats)) {
        const Floats slope_x = hn::LoadU(floats, &slopes.x[at]);
        const Floats slope_z = hn::LoadU(floats, &slopes.z[at]);
        const Floats scale =
            all(stripes_per_cell) / hn::Sqrt(slope_x * slope_x + slope_z * slope_z + all(level_slope * level_slope));
        const Floats across_x = hn::Neg(slope_z) * scale;
        const Floats across_z = slope_x * scale;

        Stripes sum{all(0), all(0), all(0)};
        for (const Corner& corner :
             triangle_of(octave, flat_span(octave, 0, points, at), flat_span(octave, 1, points, at))) {
            add_stripes(corner, across_x * all(octave.turn.x) + across_z * all(octave.turn.z),
                        across_z * all(octave.turn.x) - across_x * all(octave.turn.z), sum);
        }

        const Floats depth = hn::LoadU(floats, &slopes.depth[at]) * all(octave.amplitude) / sum.weight;
        const Floats rise = sum.rise * depth * all(4 / octave.wavelength);
        hn::StoreU(hn::LoadU(floats, heights + at) + sum.height * depth, floats, heights + at);
        hn::StoreU(slope_x + across_x * rise, floats, &slopes.x[at]);
        hn::StoreU(slope_z + across_z * rise, floats, &slopes.z[at]);
    }
}

void add_3d(const Octave octave, const Points& points, float* HWY_RESTRICT sum) {
    const size_t count = points.size();
    for (size_t at = 0; at < count; at += hn::Lanes(floats)) {
        const Floats value = simplex_3d(octave, {solid_span(octave, 0, points, at), solid_span(octave, 1, points, at),
                                                 solid_span(octave, 2, points, at)});
        hn::StoreU(hn::LoadU(floats, sum + at) + value * all(scale_3d * octave.amplitude), floats, sum + at);
    }
}

} // namespace
} // namespace farvox::server::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox::server {

namespace {

thread_local NoiseSamples samples_taken;

} // namespace

HWY_EXPORT(add_2d);
HWY_EXPORT(add_3d);
HWY_EXPORT(cut_gullies);

void add_simplex_2d(const Octave& octave, const Points& points, float* sum) {
    samples_taken.flat += points.size();
    HWY_DYNAMIC_DISPATCH(add_2d)(octave, points, sum);
}

void add_simplex_3d(const Octave& octave, const Points& points, float* sum) {
    samples_taken.solid += points.size();
    HWY_DYNAMIC_DISPATCH(add_3d)(octave, points, sum);
}

void add_gullies(const Octave& octave, const Points& points, Slopes& slopes, float* heights) {
    samples_taken.flat += points.size();
    HWY_DYNAMIC_DISPATCH(cut_gullies)(octave, points, slopes, heights);
}

NoiseSamples noise_samples_so_far() {
    return samples_taken;
}

} // namespace farvox::server
#endif
