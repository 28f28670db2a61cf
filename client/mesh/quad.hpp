// The packed quad: what the mesher writes and the vertex shader pulls, bit by bit.
#pragma once

#include "common/voxel/block_state.hpp"

#include <array>
#include <cstdint>

namespace farvox::client {

// A face's width runs along its u axis and its height along its v axis. Both are indexed by the normal's axis.
constexpr std::array<int, 3> u_axis_of = {2, 0, 0};
constexpr std::array<int, 3> v_axis_of = {1, 2, 1};

// Sky, red, green and blue light, each from 0 to 15, in nibbles from the lowest up.
using PackedLight = uint16_t;

constexpr PackedLight full_sky_light = max_light;

// One RGBA32UI texel.
//
//     word 0   bits  0-4   x  }
//                    5-9   y  } the lowest cell that the quad covers, within its chunk
//                   10-14  z  }
//                   15-17  the Face that it points to, or 6 for a model quad
//                   18-22  width - 1   } for a model quad, these ten bits are
//                   23-27  height - 1  } the place of its face in its state's model
//                   28-31  tint, low four bits
//     word 1   bits  0-15  block state
//                   16-23  occlusion of corners 0 to 3, two bits each: 0 is open, 3 is darkest
//                   24-31  tint, high eight bits. The tint is an index into MeshTables::tints()
//     word 2   light of corner 0 (low half) and of corner 1, as PackedLight
//     word 3   light of corners 2 and 3
//
// The top of a cube of still liquid has its shore in place of occlusion: a bit for each opaque or cut-out cube beside
// it, at -x, +x, -z, +z, and then at (-x, -z), (+x, -z), (-x, +z) and (+x, +z).
//
// Corner c lies at cell + (c & 1) * width * u + (c >> 1) * height * v, and one cell further along the normal for an
// odd Face. Corners 0, 1, 3, 2 run counter-clockwise from the front for west, down and south, and clockwise for
// the other three. A model quad's corner c lies at cell + ModelFace::corners[c].
struct Quad {
    uint32_t place = 0;
    uint32_t surface = 0;
    uint64_t lights = 0;

    static constexpr int y_shift = 5;
    static constexpr int z_shift = 10;
    static constexpr int face_shift = 15;
    static constexpr int width_shift = 18;
    static constexpr int height_shift = 23;
    static constexpr int tint_low_shift = 28;
    static constexpr int occlusion_shift = 16;
    static constexpr int tint_high_shift = 24;

    // Multiplies a PackedLight into all four corners.
    static constexpr uint64_t all_corners = 0x0001'0001'0001'0001;

    constexpr int coordinate(int axis) const { return field(place, axis * y_shift, 5); }
    constexpr bool is_model() const { return field(place, face_shift, 3) == face_count; }
    constexpr Face face() const { return static_cast<Face>(field(place, face_shift, 3)); }
    constexpr int width() const { return field(place, width_shift, 5) + 1; }
    constexpr int height() const { return field(place, height_shift, 5) + 1; }
    constexpr int model_face() const { return field(place, width_shift, 10); }
    constexpr StateId state() const { return static_cast<StateId>(surface); }
    constexpr int occlusion(int corner) const { return field(surface, occlusion_shift + 2 * corner, 2); }

    constexpr int tint() const { return field(place, tint_low_shift, 4) | field(surface, tint_high_shift, 8) << 4; }

    constexpr PackedLight light(int corner) const { return static_cast<PackedLight>(lights >> (16 * corner)); }

    // Only for a quad whose tint is still zero.
    constexpr void set_tint(uint32_t index) {
        place |= index << tint_low_shift;
        surface |= (index >> 4) << tint_high_shift;
    }

    friend bool operator==(const Quad&, const Quad&) = default;

private:
    static constexpr int field(uint32_t word, int shift, int bits) {
        return static_cast<int>((word >> shift) & ((1U << bits) - 1));
    }
};

static_assert(sizeof(Quad) == 16);

} // namespace farvox::client
