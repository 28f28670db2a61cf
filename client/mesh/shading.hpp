// The light at the four corners of one cell's face.
#pragma once

#include "client/mesh/light_field.hpp"

#include <algorithm>

namespace farvox {

// The mean of those that are not dark. Solid cells are dark, and shading by them is the job of the occlusion.
inline PackedLight mean_light(PackedLight a, PackedLight b, PackedLight c, PackedLight d) {
    static constexpr std::array<uint16_t, 5> shares{0, 256, 128, 85, 64}; // of 256, by count
    constexpr uint64_t lanes = Quad::all_corners;                         // 16 bits for each channel
    constexpr uint64_t nibbles = lanes * max_light;

    const auto spread = [](uint64_t light) {
        light = (light | light << 24U) & 0x0000'00ff'0000'00ff;
        return (light | light << 12U) & nibbles;
    };
    const int count = int{a != 0} + int{b != 0} + int{c != 0} + int{d != 0};
    const uint64_t sum = spread(a) + spread(b) + spread(c) + spread(d);
    const uint64_t mean = ((sum * shares[count] + lanes * 128) >> 8U) & nibbles;
    const uint64_t pairs = mean | mean >> 12U;
    return static_cast<PackedLight>((pairs & 0xffU) | (pairs >> 24U & 0xff00U));
}

// As in a Quad, of a face whose normal lies along `axis`. `front` is the padded_index() of the cell before it.
inline uint64_t corner_lights(const LightField& field, int front, int axis) {
    const int u = axis == 0 ? padded_size : 1;
    const int v = axis == 1 ? padded_size : padded_area;
    const PackedLight* centre = &field[front];

    // Most faces lie in even light, where every cell about is as bright as the middle one or is solid.
    unsigned any_bits = 0;
    unsigned dimmest_less_one = ~0U;
    for (int n = 0; n < 9; ++n) {
        const unsigned light = centre[(n % 3 - 1) * u + (n / 3 - 1) * v];
        any_bits |= light;
        dimmest_less_one = std::min(dimmest_less_one, light - 1);
    }
    if (any_bits == *centre && dimmest_less_one == any_bits - 1) {
        return *centre * Quad::all_corners;
    }

    uint64_t lights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int du = (corner & 1) != 0 ? u : -u;
        const int dv = (corner & 2) != 0 ? v : -v;

        // Light does not squeeze between two solid cells that meet at an edge.
        const PackedLight diagonal = (centre[du] | centre[dv]) != 0 ? centre[du + dv] : PackedLight{0};
        lights |= uint64_t{mean_light(*centre, centre[du], centre[dv], diagonal)} << (16 * corner);
    }
    return lights;
}

} // namespace farvox
