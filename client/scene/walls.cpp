#include "client/scene/walls.hpp"

#include "common/voxel/coords.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <tuple>

namespace farvox::client {
namespace {

constexpr int least_width = 4;
constexpr int least_height = 3;
constexpr int walls_per_plane = 4;
constexpr size_t walls_per_chunk = 24;

// For each height, a bit for each cell along the wall.
using Plane = std::array<uint32_t, chunk_size>;

uint32_t bits_from(int first, int count) {
    return static_cast<uint32_t>(((uint64_t{1} << count) - 1) << first);
}

bool has_run(uint32_t row) {
    static_assert(least_width == 4);
    row &= row >> 2U;
    return (row & row >> 1U) != 0;
}

// Its area is 0 if there is none of the least size.
Wall largest_in(const Plane& plane) {
    Wall best;
    for (int bottom = 0; bottom + least_height <= chunk_size; ++bottom) {
        uint32_t common = plane[bottom] & plane[bottom + 1];
        for (int top = bottom + least_height; top <= chunk_size && has_run(common &= plane[top - 1]); ++top) {
            for (uint32_t rest = common; rest != 0;) {
                const int first = std::countr_zero(rest);
                const int width = std::countr_one(rest >> first);
                rest &= ~bits_from(first, width);
                if (width >= least_width && width * (top - bottom) > best.area()) {
                    best = {.first = static_cast<uint8_t>(first),
                            .end = static_cast<uint8_t>(first + width),
                            .bottom = bottom,
                            .top = top};
                }
            }
        }
    }
    return best;
}

void add_walls(std::span<const Quad> quads, Face face, int32_t base, std::vector<Wall>& walls) {
    const int axis = axis_of(face);
    std::array<Plane, chunk_size> planes{};
    uint32_t wide_enough = 0;
    for (const Quad& quad : quads) {
        Plane& plane = planes[quad.coordinate(axis)];
        const uint32_t row = bits_from(quad.coordinate(u_axis_of[axis]), quad.width());
        for (int y = quad.coordinate(1); y < quad.coordinate(1) + quad.height(); ++y) {
            plane[y] |= row;
            wide_enough |= uint32_t{has_run(plane[y])} << quad.coordinate(axis);
        }
    }

    for (; wide_enough != 0; wide_enough &= wide_enough - 1) {
        const int cell = std::countr_zero(wide_enough);
        for (int count = 0; count < walls_per_plane; ++count) {
            const Wall found = largest_in(planes[cell]);
            if (found.area() == 0) {
                break;
            }
            for (int y = found.bottom; y < found.top; ++y) {
                planes[cell][y] &= ~bits_from(found.first, found.end - found.first);
            }
            const auto plane = static_cast<uint8_t>(cell + (step_of(face, axis) > 0 ? 1 : 0));
            walls.push_back({face, plane, found.first, found.end, base + found.bottom, base + found.top});
        }
    }
}

} // namespace

std::vector<Wall> find_walls(const ChunkMesh& mesh, int32_t y) {
    std::vector<Wall> walls;
    for (const Face face : skirt_faces) {
        if (const auto quads = mesh.range(QuadRange::opaque + static_cast<int>(face)); !quads.empty()) {
            add_walls(quads, face, y * chunk_size, walls);
        }
    }
    std::ranges::sort(walls, std::greater(), &Wall::area);
    walls.resize(std::min(walls.size(), walls_per_chunk));
    return walls;
}

void join_walls(std::vector<Wall>& walls) {
    std::ranges::sort(walls, {}, [](const Wall& wall) { return std::tuple(wall.face, wall.plane, wall.bottom); });
    for (auto lower = walls.begin(); lower != walls.end(); ++lower) {
        for (auto upper = lower + 1; upper != walls.end() && upper->face == lower->face && upper->plane == lower->plane;
             ++upper) {
            if (upper->bottom != lower->top) {
                continue;
            }
            if (upper->first >= lower->first && upper->end <= lower->end) {
                upper->bottom = lower->bottom;
            } else if (upper->first <= lower->first && upper->end >= lower->end) {
                lower->top = upper->top;
            }
        }
    }
}

} // namespace farvox::client
