#include "client/scene/horizon.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace farvox::client {
namespace {

constexpr float full_turn = 4;
constexpr float unbounded = std::numeric_limits<float>::infinity();

// A column nearer than this many cells spans too wide an angle to be worth judging.
constexpr float min_distance = 1;

// Nearer than this, the camera's near plane may cut a wall. Further away, few are wide enough to matter.
constexpr float min_wall_distance = 0.2F;
constexpr float max_wall_distance = 160;

// From these distances on, in cells, a tile is hardly wider than a sector, so they are judged by fours and then whole.
constexpr float pairs_from = 384;
constexpr float whole_from = 768;

// From 0 to 4, and growing with the true angle, which is all that is needed of it.
float bearing(float x, float z) {
    const float turn = z / (std::abs(x) + std::abs(z));
    return x < 0 ? 3 - turn : 1 + turn;
}

// The direction of a bearing, at some length.
glm::vec2 direction_of(float bearing) {
    const float turn = bearing >= full_turn ? bearing - full_turn : bearing;
    const float z = turn <= 2 ? turn - 1 : 3 - turn;
    return {(1 - std::abs(z)) * (turn <= 2 ? 1.0F : -1.0F), z};
}

// The slopes that are surely between two heights above the eye, at whatever distance from `near` to `far`.
Horizon::Slopes slopes_within(float bottom, float top, float near, float far) {
    return {bottom / (bottom > 0 ? near : far), top / (top > 0 ? far : near)};
}

// What is solid in all of `side` by `side` tiles.
Slab common_slab(const std::array<Slab, tile_count>& slabs, int tile_x, int tile_z, int side) {
    Slab common = slabs[tile_z * tiles_per_side + tile_x];
    for (int z = tile_z; z < tile_z + side; ++z) {
        for (int x = tile_x; x < tile_x + side; ++x) {
            const Slab& slab = slabs[z * tiles_per_side + x];
            common = {std::max(common.bottom, slab.bottom), std::min(common.top, slab.top)};
        }
    }
    return common;
}

// A square on the ground, in cells from the eye.
struct Square {
    float x;
    float z;
    float size;

    float nearest() const { return length(std::max({x, -x - size, 0.0F}), std::max({z, -z - size, 0.0F})); }
    float farthest() const { return length(std::max(-x, x + size), std::max(-z, z + size)); }

    static float length(float a, float b) { return std::sqrt(a * a + b * b); }
};

// The bearings of a square that does not hold the eye. `last` may pass a full turn.
struct Bearings {
    float first;
    float last;

    // Which two corners are outermost follows from the sides of the eye on which the square lies.
    explicit Bearings(const Square& square) {
        const float x0 = square.x;
        const float z0 = square.z;
        const float x1 = x0 + square.size;
        const float z1 = z0 + square.size;
        const bool east = x0 > 0;
        const bool west = x1 < 0;
        const bool south = z0 > 0;
        const bool north = z1 < 0;
        first = bearing(south || (!north && west) ? x1 : x0, west || (!east && north) ? z1 : z0);
        last = bearing(north || (!south && west) ? x1 : x0, east || (!west && north) ? z1 : z0);
        last += last < first ? full_turn : 0;
    }
};

// The eye and a column's corner, in cells of that column's level.
struct ColumnView {
    Square square;
    float eye_y;

    ColumnView(ColumnKey key, const glm::dvec3& eye) {
        const glm::dvec3 cells = eye / static_cast<double>(1 << key.level);
        square = {static_cast<float>(static_cast<double>(key.x) * chunk_size - cells.x),
                  static_cast<float>(static_cast<double>(key.z) * chunk_size - cells.z), chunk_size};
        eye_y = static_cast<float>(cells.y);
    }
};

} // namespace

bool Horizon::Shadow::hides(int32_t bottom, int32_t top) const {
    const float low = static_cast<float>(bottom) - eye_y_;
    const float high = static_cast<float>(top) - eye_y_;
    return low >= blocked_.low * (low > 0 ? far_ : near_) && high <= blocked_.high * (high > 0 ? near_ : far_);
}

void Horizon::reset(const glm::dvec3& eye) {
    eye_ = eye;
    constexpr SectorGroup::Lanes zero{};
    groups_.fill({zero + unbounded, zero - unbounded});
}

Horizon::Shadow Horizon::shadow_on(ColumnKey key) const {
    const ColumnView view(key, eye_);
    const float near = view.square.nearest();
    if (near < min_distance) {
        return {};
    }

    const Bearings bearings(view.square);
    Slopes blocked{-unbounded, unbounded};
    const auto last = static_cast<int>(bearings.last * (sector_count / full_turn));
    for (auto sector = static_cast<int>(bearings.first * (sector_count / full_turn)); sector <= last; ++sector) {
        const SectorGroup& group = groups_[sector / sectors_per_group % group_count];
        const int lane = sector % sectors_per_group;
        blocked = {std::max(blocked.low, float{group.low[lane]}), std::min(blocked.high, float{group.high[lane]})};
    }
    return {blocked, near, view.square.farthest(), view.eye_y};
}

void Horizon::add(ColumnKey key, const std::array<Slab, tile_count>& slabs) {
    const ColumnView view(key, eye_);
    const float distance = view.square.nearest();
    const int side = 1 << (int{distance >= pairs_from} + int{distance >= whole_from});
    const int per_row = tiles_per_side / side;
    for (int part = 0; part < per_row * per_row; ++part) {
        const int tile_x = part % per_row * side;
        const int tile_z = part / per_row * side;
        const Slab solid = common_slab(slabs, tile_x, tile_z, side);
        const Square square{view.square.x + static_cast<float>(tile_x * tile_size),
                            view.square.z + static_cast<float>(tile_z * tile_size),
                            static_cast<float>(side * tile_size)};
        const float near = square.nearest();
        if (solid.empty() || near < min_distance) {
            continue;
        }

        // A ray crosses the tile somewhere between near and far, and must be within the slab wherever that is.
        const Slopes slab = slopes_within(static_cast<float>(solid.bottom) - view.eye_y,
                                          static_cast<float>(solid.top) - view.eye_y, near, square.farthest());
        if (slab.low >= slab.high) {
            continue;
        }

        const Bearings bearings(square);
        block(static_cast<int>(bearings.first * (sector_count / full_turn)) + 1,
              static_cast<int>(bearings.last * (sector_count / full_turn)), slab);
    }
}

// A wall is flat, so its distance is known in each sector, and it blocks nearly all that it covers.
void Horizon::add(ColumnKey key, std::span<const Wall> walls) {
    constexpr float sectors_per_unit = sector_count / full_turn;
    const ColumnView view(key, eye_);
    if (view.square.nearest() > max_wall_distance) {
        return;
    }
    const glm::vec2 origin(view.square.x, view.square.z);
    for (const Wall& wall : walls) {
        const int across = axis_of(wall.face) == 0 ? 0 : 1;
        const float plane = origin[across] + static_cast<float>(wall.plane);
        if (-plane * static_cast<float>(step_of(wall.face, axis_of(wall.face))) < min_wall_distance) {
            continue;
        }
        const auto bearing_at = [&](uint8_t cell) {
            const float along = origin[1 - across] + static_cast<float>(cell);
            return across == 0 ? bearing(plane, along) : bearing(along, plane);
        };
        const auto distance_at = [&](int sector) {
            const glm::vec2 direction = direction_of(static_cast<float>(sector) / sectors_per_unit);
            return glm::length(direction) * plane / direction[across];
        };

        // It spans less than half a turn, so a wider span is the way round that passes north.
        const float one = bearing_at(wall.first);
        const float other = bearing_at(wall.end);
        const bool wraps = std::abs(one - other) > full_turn / 2;
        const float first = wraps ? std::max(one, other) : std::min(one, other);
        const float last = wraps ? std::min(one, other) + full_turn : std::max(one, other);
        const auto end = static_cast<int>(last * sectors_per_unit);
        for (int sector = static_cast<int>(first * sectors_per_unit) + 1; sector < end; ++sector) {
            const float before = distance_at(sector);
            const float after = distance_at(sector + 1);
            block_by_wall(sector, slopes_within(static_cast<float>(wall.bottom) - view.eye_y,
                                                static_cast<float>(wall.top) - view.eye_y, std::min(before, after),
                                                std::max(before, after)));
        }
    }
}

// One that does not touch what is blocked takes its place only if it is the first to block the view straight ahead.
void Horizon::block_by_wall(int sector, Slopes wall) {
    SectorGroup& group = groups_[sector / sectors_per_group % group_count];
    const int lane = sector % sectors_per_group;
    const Slopes blocked{group.low[lane], group.high[lane]};
    if (wall.low <= blocked.high && wall.high >= blocked.low && wall.low < wall.high) {
        group.low[lane] = std::min(wall.low, blocked.low);
        group.high[lane] = std::max(wall.high, blocked.high);
    } else if (wall.low < 0 && wall.high > 0) {
        group.low[lane] = wall.low;
        group.high[lane] = wall.high;
    }
}

// A sector keeps one range of slopes. Of two that do not touch, the higher is the more useful.
void Horizon::block(int first_sector, int end_sector, Slopes slab) {
    using Sectors = int __attribute__((vector_size(sectors_per_group * sizeof(int))));
    constexpr Sectors lanes{0, 1, 2, 3};

    for (int index = first_sector / sectors_per_group; index * sectors_per_group < end_sector; ++index) {
        const Sectors sectors = lanes + index * sectors_per_group;
        const Sectors inside = (sectors >= first_sector) & (sectors < end_sector);
        auto& [low, high] = groups_[index % group_count];
        const Sectors takes_low = (slab.low > high) | ((slab.high >= low) & (slab.low < low));
        low = (inside & takes_low) != 0 ? SectorGroup::Lanes{} + slab.low : low;
        high = (inside & (slab.high > high)) != 0 ? SectorGroup::Lanes{} + slab.high : high;
    }
}

} // namespace farvox::client
