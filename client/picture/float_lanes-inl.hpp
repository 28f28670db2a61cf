// Arithmetic on vectors of floats as a shader writes it. It uses only operations that IEEE 754 fixes: no fused
// multiply-add, and no estimate of a reciprocal.
#if defined(FARVOX_FLOAT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_FLOAT_LANES_INL
#undef FARVOX_FLOAT_LANES_INL
#else
#define FARVOX_FLOAT_LANES_INL
#endif

#include "client/picture/face_mesh.hpp"
#include "common/voxel/vector_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, batch_size> floats;
constexpr hn::CappedTag<int32_t, batch_size> ints;
constexpr int float_lanes = hn::MaxLanes(floats);

using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Chosen = hn::Mask<hn::CappedTag<float, batch_size>>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}
HWY_INLINE Floats operator+(Floats a, float b) {
    return a + all(b);
}
HWY_INLINE Floats operator+(float a, Floats b) {
    return all(a) + b;
}
HWY_INLINE Floats operator-(Floats a, float b) {
    return a - all(b);
}
HWY_INLINE Floats operator-(float a, Floats b) {
    return all(a) - b;
}
HWY_INLINE Floats operator*(Floats a, float b) {
    return a * all(b);
}
HWY_INLINE Floats operator*(float a, Floats b) {
    return all(a) * b;
}
HWY_INLINE Floats operator/(float a, Floats b) {
    return all(a) / b;
}

HWY_INLINE Floats at_least(Floats value, float least) {
    return hn::Max(value, all(least));
}
HWY_INLINE Floats at_most(Floats value, float most) {
    return hn::Min(value, all(most));
}
HWY_INLINE Floats saturate(Floats value) {
    return at_most(at_least(value, 0), 1);
}
HWY_INLINE Floats square(Floats value) {
    return value * value;
}
HWY_INLINE Floats fraction(Floats value) {
    return value - hn::Floor(value);
}
HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}
HWY_INLINE bool any(Chosen chosen) {
    return !hn::AllFalse(floats, chosen);
}
HWY_INLINE uint32_t bits_of(Chosen chosen) {
    return static_cast<uint32_t>(farvox::HWY_NAMESPACE::bits_of(floats, chosen));
}

// Close to e^-x, for x of 0 or more.
HWY_INLINE Floats decay(Floats x) {
    return 1.0F / square(square(square(square(1.0F + at_most(x, 64) * (1.0F / 16)))));
}

// Unsigned, of a word in each lane.
template <int Shift, int Bits>
HWY_INLINE Floats field_of(Ints words) {
    return hn::ConvertTo(floats, hn::And(hn::ShiftRight<Shift>(words), hn::Set(ints, (1 << Bits) - 1)));
}

template <int Shift, int Bits>
HWY_INLINE Floats signed_field_of(Ints words) {
    return hn::ConvertTo(floats, hn::ShiftRight<32 - Bits>(hn::ShiftLeft<32 - Shift - Bits>(words)));
}

// A direction, a place or a colour in each lane. Always give it an initialiser: for Arm, GCC cannot compile its
// implicit constructor.
struct Triple {
    Floats x;
    Floats y;
    Floats z;
};

HWY_INLINE Triple all(const glm::vec3& value) {
    return {all(value.x), all(value.y), all(value.z)};
}
HWY_INLINE Triple thrice(Floats value) {
    return {value, value, value};
}

HWY_INLINE Triple load(const std::array<BatchFloats, 3>& parts, int lane) {
    return {hn::Load(floats, &parts[0][lane]), hn::Load(floats, &parts[1][lane]), hn::Load(floats, &parts[2][lane])};
}

HWY_INLINE void store(const Triple& value, std::array<BatchFloats, 3>& parts, int lane) {
    hn::Store(value.x, floats, &parts[0][lane]);
    hn::Store(value.y, floats, &parts[1][lane]);
    hn::Store(value.z, floats, &parts[2][lane]);
}

HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Triple operator-(const Triple& a, const Triple& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Triple operator*(const Triple& a, const Triple& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Triple operator*(const Triple& a, Floats b) {
    return a * thrice(b);
}
HWY_INLINE Triple operator*(const Triple& a, float b) {
    return a * all(b);
}
HWY_INLINE Triple operator*(const glm::vec3& a, Floats b) {
    return all(a) * b;
}
HWY_INLINE Triple operator*(const glm::mat3& turn, const Triple& a) {
    return turn[0] * a.x + turn[1] * a.y + turn[2] * a.z;
}

HWY_INLINE Floats dot(const Triple& a, const Triple& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Floats dot(const Triple& a, const glm::vec3& b) {
    return dot(a, all(b));
}
HWY_INLINE Floats largest(const Triple& a) {
    return hn::Max(a.x, hn::Max(a.y, a.z));
}
HWY_INLINE Floats smallest(const Triple& a) {
    return hn::Min(a.x, hn::Min(a.y, a.z));
}
HWY_INLINE Triple mix(const Triple& from, const Triple& to, Floats share) {
    return from + (to - from) * share;
}
HWY_INLINE Triple decay(const Triple& a) {
    return {decay(a.x), decay(a.y), decay(a.z)};
}

HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Triple lesser(const Triple& a, const Triple& b) {
    return {hn::Min(a.x, b.x), hn::Min(a.y, b.y), hn::Min(a.z, b.z)};
}
HWY_INLINE Triple greater(const Triple& a, const Triple& b) {
    return {hn::Max(a.x, b.x), hn::Max(a.y, b.y), hn::Max(a.z, b.z)};
}

HWY_INLINE Triple choose(Chosen chosen, const Triple& yes, const Triple& no) {
    return {hn::IfThenElse(chosen, yes.x, no.x), hn::IfThenElse(chosen, yes.y, no.y),
            hn::IfThenElse(chosen, yes.z, no.z)};
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
