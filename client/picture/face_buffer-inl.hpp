// What the rasteriser leaves for the shader: tiles of 4 by 4 pixels, and the lookup of a texel.
#if defined(FARVOX_FACE_BUFFER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_FACE_BUFFER_INL
#undef FARVOX_FACE_BUFFER_INL
#else
#define FARVOX_FACE_BUFFER_INL
#endif

#include "client/appearance/texture_layers.hpp"
#include "client/picture/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

constexpr int tile_pixels = 4;
static_assert(tile_pixels * tile_pixels == batch_size);

alignas(64) constexpr BatchFloats x_in_tile{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
alignas(64) constexpr BatchFloats y_in_tile{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

// Nearness is 1 / depth, which is linear across the picture.
struct alignas(64) NearnessTile {
    BatchFloats pixels;
};

// `across` and `along` are the place on the face, times the nearness. They mean nothing where there is no face.
struct alignas(64) FaceTile {
    BatchFloats across;
    BatchFloats along;
    std::array<int32_t, batch_size> faces; // places in the list of drawn surfaces; 0 for none
};

// The opaque faces, or one pane of translucent ones.
struct FaceBuffer {
    std::vector<NearnessTile> nearness;
    std::vector<FaceTile> tiles;
};

// The side of the mipmap for a block that spans so many pixels.
HWY_INLINE Floats mipmap_side(Floats pixels) {
    constexpr int32_t exponent_bits = 0x7f80'0000;
    const Floats wanted = at_most(at_least(pixels * 1.15F, 1), layer_side);
    return hn::And(wanted, hn::BitCast(floats, hn::Set(ints, exponent_bits)));
}

HWY_INLINE Floats mipmap_start(Floats side) {
    return hn::Floor(side * side * 0.3334F);
}

// In a square picture that repeats.
HWY_INLINE Floats texel_in(Floats side, Floats u, Floats v) {
    const Floats last = side - 1.0F;
    return hn::Min(hn::Floor(fraction(v) * side), last) * side + hn::Min(hn::Floor(fraction(u) * side), last);
}

HWY_INLINE Ints texels_at(const Rgba* texels, Ints places) {
    return hn::GatherIndex(ints, reinterpret_cast<const int32_t*>(texels), places);
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
