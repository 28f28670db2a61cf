// What an opaque quad above level 0 keeps where one of level 0 has its corners' occlusion and light.
#pragma once

#include "client/mesh/quad.hpp"
#include "common/voxel/far_detail.hpp"

#include <algorithm>
#include <array>

namespace farvox::client {

// shaders/lib/far_quad.glsl reads it.
//
//     word 1   bits 16-19  the ground's slope along X } places in `slopes`, or 15 in both for a face
//                   20-23  and along Z                } that is lit as it points
//     word 2   bits  0-24  five offsets in eighths of a cell, each plus 16: of the low and the high edge along u,
//                          of the same along v, and of the face along its axis
//                   25-28  sky light
//                   29-31  the share of the second state, in eighths
//     word 3   bits  0-15  the second state
//                   16-27  red, green and blue light
//                   28     it is a lamp: a point at its first corner, drawn as a square that faces the camera
//                   29     that lamp is a window
struct FarLook {
    static constexpr int offset_bits = 5;
    static constexpr int offset_bias = 16;
    static constexpr uint8_t no_slope = 0xFF;

    // In eighths of a cell for every two cells. They are finer where the ground is nearly level.
    static constexpr std::array<int, 15> slopes{-48, -26, -16, -10, -6, -4, -2, 0, 2, 4, 6, 10, 16, 26, 48};

    enum Edge : uint8_t { low_u, high_u, low_v, high_v, plane };

    std::array<int, 5> offsets{}; // by Edge
    uint8_t slope = no_slope;
    PackedLight light = full_sky_light;
    FarMix mix{};
    bool is_lamp = false;
    bool is_window = false;

    static constexpr int offset_shift(Edge edge) { return edge * offset_bits; }

    static constexpr int offset_of(const Quad& quad, Edge edge) {
        return static_cast<int>(quad.lights >> offset_shift(edge) & ((1U << offset_bits) - 1)) - offset_bias;
    }

    static constexpr StateId second_state_of(const Quad& quad) { return static_cast<StateId>(quad.lights >> 32U); }
    static constexpr int block_light_of(const Quad& quad) { return static_cast<int>(quad.lights >> 48U & 0xFFFU); }

    constexpr void write_to(Quad& quad) const {
        uint32_t low = (light & 15U) << 25U | uint32_t{mix.share} << 29U;
        for (size_t edge = 0; edge < offsets.size(); ++edge) {
            low |= static_cast<uint32_t>(std::clamp(offsets[edge], -offset_bias, offset_bias - 1) + offset_bias)
                   << (edge * offset_bits);
        }
        const uint32_t high = mix.state | static_cast<uint32_t>(light >> 4U) << 16U | uint32_t{is_lamp} << 28U |
                              uint32_t{is_window} << 29U;
        quad.surface |= uint32_t{slope} << Quad::occlusion_shift;
        quad.lights = uint64_t{high} << 32U | low;
    }
};

} // namespace farvox::client
