#include "client/mesh/corner_light.hpp"

#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Faces are lit this many at a time, in loops with no branches, which the compiler vectorises.
constexpr size_t faces_at_once = 64;

using LightLanes = std::array<PackedLight, faces_at_once>;

// The sum of up to four lights, a byte for each channel.
struct LightSum {
    uint16_t sky_and_green = 0;
    uint16_t red_and_blue = 0;
    uint16_t lit_cells = 0;

    void add(PackedLight light) {
        sky_and_green += light & 0x0f0fU;
        red_and_blue += (light >> 4U) & 0x0f0fU;
        lit_cells += std::min<uint16_t>(light, 1);
    }

    PackedLight mean() const {
        const uint16_t share = lit_cells == 4 ? 64 : lit_cells == 3 ? 85 : lit_cells == 2 ? 128 : 256; // of 256
        const auto part = [&](uint16_t sum) { return static_cast<uint16_t>(sum * share + 128) >> 8U; };
        return static_cast<PackedLight>(part(sky_and_green & 0xffU) | part(red_and_blue & 0xffU) << 4U |
                                        part(sky_and_green >> 8U) << 8U | part(red_and_blue >> 8U) << 12U);
    }
};

constexpr int padded_step(Face side) {
    return padded_index(step_of(side, 0), step_of(side, 1), step_of(side, 2)) - padded_index(0, 0, 0);
}

// A corner takes no light from behind a barrier, or the top of a wall would be as bright as the slab that lies on it.
PackedLight corner_among_barriers(const ChunkLight& light, int front, Face u, Face v) {
    const auto beyond = [&](int cell, Face side) {
        return (light.closed[cell] & face_bit(side)) != 0 ? PackedLight{0} : light.field[cell + padded_step(side)];
    };
    const PackedLight along_u = beyond(front, u);
    const PackedLight along_v = beyond(front, v);
    LightSum sum;
    sum.add(light.field[front]);
    sum.add(along_u);
    sum.add(along_v);
    sum.add((along_u != 0 ? beyond(front + padded_step(u), v) : 0) |
            (along_v != 0 ? beyond(front + padded_step(v), u) : 0));
    return sum.mean();
}

// Lights again the faces that have a barrier among the cells before them.
template <int Axis>
void mind_barriers(const ChunkLight& light, std::span<const uint16_t> fronts, uint64_t* lights) {
    constexpr std::array us{all_faces[2 * u_axis_of[Axis]], all_faces[2 * u_axis_of[Axis] + 1]};
    constexpr std::array vs{all_faces[2 * v_axis_of[Axis]], all_faces[2 * v_axis_of[Axis] + 1]};
    constexpr FaceMask in_plane = face_bit(us[0]) | face_bit(us[1]) | face_bit(vs[0]) | face_bit(vs[1]);
    for (size_t n = 0; n < fronts.size(); ++n) {
        const auto beside = [&](Face side) { return light.closed[fronts[n] + padded_step(side)]; };
        if (((beside(us[0]) | beside(us[1]) | beside(vs[0]) | beside(vs[1])) & in_plane) == 0) {
            continue;
        }
        lights[n] = 0;
        for (size_t corner = 0; corner < 4; ++corner) {
            lights[n] |= uint64_t{corner_among_barriers(light, fronts[n], us[corner % 2], vs[corner / 2])}
                         << (16 * corner);
        }
    }
}

template <int Axis>
void light_some_faces(const ChunkLight& light, std::span<const uint16_t> fronts, uint64_t* __restrict lights) {
    constexpr int u = Axis == 0 ? padded_size : 1;
    constexpr int v = Axis == 1 ? padded_size : padded_area;
    constexpr size_t lanes_in_vector = 16;

    // The 3 by 3 cells before each face. The last face is repeated to fill a vector.
    alignas(64) std::array<std::array<LightLanes, 3>, 3> cells; // NOLINT(*-member-init): written before it is read
    const size_t count = (fronts.size() + lanes_in_vector - 1) / lanes_in_vector * lanes_in_vector;
    for (size_t n = 0; n < count; ++n) {
        const PackedLight* centre = &light.field[fronts[std::min(n, fronts.size() - 1)]];
        for (int place = 0; place < 9; ++place) {
            cells[place / 3][place % 3][n] = centre[(place % 3 - 1) * u + (place / 3 - 1) * v];
        }
    }

    alignas(64) std::array<LightLanes, 4> corners; // NOLINT(*-member-init): likewise
    for (size_t corner = 0; corner < corners.size(); ++corner) {
        const size_t column = corner % 2 * 2;
        const size_t row = corner / 2 * 2;
        for (size_t n = 0; n < count; ++n) {
            const PackedLight along_u = cells[1][column][n];
            const PackedLight along_v = cells[row][1][n];
            const PackedLight diagonal = cells[row][column][n];
            LightSum sum;
            sum.add(cells[1][1][n]);
            sum.add(along_u);
            sum.add(along_v);
            sum.add((along_u | along_v) != 0 ? diagonal : 0); // light does not squeeze between two solid cells
            corners[corner][n] = sum.mean();
        }
    }

    for (size_t n = 0; n < fronts.size(); ++n) {
        const uint32_t low = corners[0][n] | uint32_t{corners[1][n]} << 16U;
        const uint32_t high = corners[2][n] | uint32_t{corners[3][n]} << 16U;
        lights[n] = low | uint64_t{high} << 32U;
    }
    if (!light.closed.empty()) {
        mind_barriers<Axis>(light, fronts, lights);
    }
}

} // namespace

void find_corner_lights(const ChunkLight& light, std::span<const uint16_t> fronts, int axis, uint64_t* lights) {
    vectorised([&] {
        for (size_t first = 0; first < fronts.size(); first += faces_at_once) {
            const std::span some = fronts.subspan(first, std::min(faces_at_once, fronts.size() - first));
            if (axis == 0) {
                light_some_faces<0>(light, some, lights + first);
            } else if (axis == 1) {
                light_some_faces<1>(light, some, lights + first);
            } else {
                light_some_faces<2>(light, some, lights + first);
            }
        }
    });
}

} // namespace farvox::client
