#include "client/mesh/corner_light.hpp"

#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Faces are lit this many at a time, in loops with no branches, which the compiler vectorises.
constexpr size_t faces_at_once = 64;

using LightLanes = std::array<PackedLight, faces_at_once>;

// A choice made with a mask, which the compiler keeps in 16-bit lanes and never turns into a branch.
constexpr uint16_t only_if(bool condition, uint16_t value) {
    return value & static_cast<uint16_t>(-int{condition});
}

// The sum of up to four lights, a byte for each channel.
struct LightSum {
    uint16_t sky_and_green = 0;
    uint16_t red_and_blue = 0;
    int16_t lit_cells = 0;

    void add(PackedLight light) {
        sky_and_green += light & 0x0f0fU;
        red_and_blue += (light >> 4U) & 0x0f0fU;
        lit_cells += only_if(light != 0, 1);
    }

    PackedLight mean() const {
        // Of 256: all, a half, a third or a quarter.
        const auto share = static_cast<uint16_t>(256 - only_if(lit_cells > 1, 256 - 128) -
                                                 only_if(lit_cells > 2, 128 - 85) - only_if(lit_cells > 3, 85 - 64));
        const auto part = [&](uint16_t sum) { return static_cast<uint16_t>(sum * share + 128) >> 8U; };
        return static_cast<PackedLight>(part(sky_and_green & 0xffU) | part(red_and_blue & 0xffU) << 4U |
                                        part(sky_and_green >> 8U) << 8U | part(red_and_blue >> 8U) << 12U);
    }
};

// Of the sides of the cell before a face, and of the cells beside that along u and along v.
struct ClosedLanes {
    LightLanes centre;
    std::array<LightLanes, 2> along_u;
    std::array<LightLanes, 2> along_v;
};

// Faces whose cells are put together in a register, since a store for each cell would take longer than the loads.
class FaceGroup {
public:
    static constexpr size_t size = 8;

    // Past the end of `fronts` the last face is repeated.
    FaceGroup(std::span<const uint16_t> fronts, size_t first) : first_(first) {
        for (size_t n = 0; n < size; ++n) {
            fronts_[n] = fronts[std::min(first + n, fronts.size() - 1)];
        }
    }

    // Fills the group's lanes with what `field` holds at `offset` from each face's front.
    template <typename Field>
    void gather(const Field& field, ptrdiff_t offset, LightLanes& lanes) const {
        using Values [[gnu::vector_size(size * sizeof(uint16_t))]] = uint16_t;
        const auto at = [&](size_t n) -> uint16_t { return field[fronts_[n] + offset]; };
        const Values values{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
        std::memcpy(&lanes[first_], &values, sizeof(values));
    }

private:
    size_t first_;
    std::array<ptrdiff_t, size> fronts_{};
};

// What comes of `light` through a cell's side.
constexpr PackedLight through(uint16_t closed_sides, FaceMask side, PackedLight light) {
    return only_if(static_cast<uint16_t>(closed_sides & side) == 0, light);
}

// A corner takes no light from behind a barrier, or the top of a wall would be as bright as the slab that lies on it.
template <int Axis, bool HasBarriers>
void light_some_faces(const ChunkLight& light, std::span<const uint16_t> fronts, uint64_t* __restrict lights) {
    constexpr int u = Axis == 0 ? padded_size : 1;
    constexpr int v = Axis == 1 ? padded_size : padded_area;
    constexpr size_t lanes_in_vector = 16;

    // The 3 by 3 cells before each face.
    alignas(64) std::array<std::array<LightLanes, 3>, 3> cells; // NOLINT(*-member-init): written before it is read
    alignas(64) ClosedLanes closed; // NOLINT(*-member-init): likewise, where it is read at all
    const size_t count = (fronts.size() + lanes_in_vector - 1) / lanes_in_vector * lanes_in_vector;
    for (size_t first = 0; first < count; first += FaceGroup::size) {
        const FaceGroup group(fronts, first);
#pragma GCC unroll 9
        for (int place = 0; place < 9; ++place) {
            group.gather(light.field, (place % 3 - 1) * u + (place / 3 - 1) * v, cells[place / 3][place % 3]);
        }
        if constexpr (HasBarriers) {
            group.gather(light.closed, 0, closed.centre);
            group.gather(light.closed, -u, closed.along_u[0]);
            group.gather(light.closed, u, closed.along_u[1]);
            group.gather(light.closed, -v, closed.along_v[0]);
            group.gather(light.closed, v, closed.along_v[1]);
        }
    }

    // One loop for all four corners, which share their cells.
    alignas(64) std::array<LightLanes, 4> corners; // NOLINT(*-member-init): likewise
    for (size_t n = 0; n < count; ++n) {
#pragma GCC unroll 4
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            const size_t column = corner % 2 * 2;
            const size_t row = corner / 2 * 2;
            PackedLight along_u = cells[1][column][n];
            PackedLight along_v = cells[row][1][n];
            PackedLight past_u = cells[row][column][n]; // the diagonal, by way of either
            PackedLight past_v = past_u;
            if constexpr (HasBarriers) {
                const FaceMask u_side = face_bit(all_faces[size_t{2} * u_axis_of[Axis] + corner % 2]);
                const FaceMask v_side = face_bit(all_faces[size_t{2} * v_axis_of[Axis] + corner / 2]);
                along_u = through(closed.centre[n], u_side, along_u);
                along_v = through(closed.centre[n], v_side, along_v);
                past_u = through(closed.along_u[corner % 2][n], v_side, past_u);
                past_v = through(closed.along_v[corner / 2][n], u_side, past_v);
            }
            LightSum sum;
            sum.add(cells[1][1][n]);
            sum.add(along_u);
            sum.add(along_v);
            sum.add(only_if(along_u != 0, past_u) | only_if(along_v != 0, past_v)); // never between two solid cells
            corners[corner][n] = sum.mean();
        }
    }

    for (size_t n = 0; n < fronts.size(); ++n) {
        const uint32_t low = corners[0][n] | uint32_t{corners[1][n]} << 16U;
        const uint32_t high = corners[2][n] | uint32_t{corners[3][n]} << 16U;
        lights[n] = low | uint64_t{high} << 32U;
    }
}

template <bool HasBarriers>
void light_faces(const ChunkLight& light, std::span<const uint16_t> fronts, int axis, uint64_t* lights) {
    vectorised([&] {
        for (size_t first = 0; first < fronts.size(); first += faces_at_once) {
            const std::span some = fronts.subspan(first, std::min(faces_at_once, fronts.size() - first));
            if (axis == 0) {
                light_some_faces<0, HasBarriers>(light, some, lights + first);
            } else if (axis == 1) {
                light_some_faces<1, HasBarriers>(light, some, lights + first);
            } else {
                light_some_faces<2, HasBarriers>(light, some, lights + first);
            }
        }
    });
}

} // namespace

void find_corner_lights(const ChunkLight& light, std::span<const uint16_t> fronts, int axis, uint64_t* lights) {
    if (light.closed.empty()) {
        light_faces<false>(light, fronts, axis, lights);
    } else {
        light_faces<true>(light, fronts, axis, lights);
    }
}

} // namespace farvox::client
