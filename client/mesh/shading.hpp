// The ambient occlusion and the light at the four corners of one cell's face.
#pragma once

#include "client/mesh/light_field.hpp"
#include "client/mesh/quad.hpp"

namespace farvox {

namespace shading {

// By the 3 by 3 cells in front of a face, u fastest: two bits for each corner.
constexpr auto occlusion_table = [] {
    std::array<uint8_t, 512> table{};
    for (unsigned cells = 0; cells < table.size(); ++cells) {
        for (unsigned corner = 0; corner < 4; ++corner) {
            const unsigned u = 2 * (corner & 1U);
            const unsigned v = 2 * (corner >> 1U);
            const unsigned sides = ((cells >> (3 + u)) & 1U) + ((cells >> (3 * v + 1)) & 1U);
            const unsigned darkness = sides == 2 ? 3 : sides + ((cells >> (3 * v + u)) & 1U);
            table[cells] |= darkness << (2 * corner);
        }
    }
    return table;
}();

// The mean of those that are not dark. Solid cells are dark, and shading by them is the job of the occlusion.
inline PackedLight mean_light(const std::array<PackedLight, 4>& lights) {
    constexpr uint64_t lanes = Quad::all_corners;
    constexpr std::array<uint64_t, 5> shares{0, 256, 128, 85, 64}; // of 256, by count

    uint64_t sum = 0; // 16 bits for each channel
    int count = 0;
    for (const uint64_t light : lights) {
        sum += (light | light << 12U | light << 24U | light << 36U) & (lanes * max_light);
        count += light != 0 ? 1 : 0;
    }
    const uint64_t mean = ((sum * shares[count] + lanes * 128) >> 8U) & (lanes * max_light);
    return static_cast<PackedLight>(mean | mean >> 12U | mean >> 24U | mean >> 36U);
}

} // namespace shading

// Of a face whose normal lies along `axis` and whose front is the cell at `front` from `cell`, as in a Quad.
inline uint32_t corner_occlusion(const CellMask& occluders, LocalPos cell, Offset front, int axis) {
    uint32_t cells = 0;
    for (int n = 0; n < 9; ++n) {
        const Offset by = front + Offset::along(u_axis_of[axis], n % 3 - 1) + Offset::along(v_axis_of[axis], n / 3 - 1);
        cells |= ((occluders.row(cell.y, cell.z, by) >> cell.x) & 1U) << n;
    }
    return shading::occlusion_table[cells];
}

// Likewise, with `front` a padded_index().
inline uint64_t corner_lights(const LightField& field, int front, int axis) {
    const int u = padded_strides[u_axis_of[axis]];
    const int v = padded_strides[v_axis_of[axis]];
    const PackedLight centre = field[front];

    uint64_t lights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int du = (corner & 1) != 0 ? u : -u;
        const int dv = (corner & 2) != 0 ? v : -v;
        const PackedLight beside = field[front + du];
        const PackedLight above = field[front + dv];

        // Light does not squeeze between two solid cells that meet at an edge.
        const PackedLight diagonal = (beside | above) != 0 ? field[front + du + dv] : PackedLight{0};
        lights |= uint64_t{shading::mean_light({centre, beside, above, diagonal})} << (16 * corner);
    }
    return lights;
}

} // namespace farvox
