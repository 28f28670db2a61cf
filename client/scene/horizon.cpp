#include "client/scene/horizon.hpp"

#include <cmath>
#include <limits>

namespace farvox::client {
namespace {

constexpr float full_turn = 4;
constexpr float unbounded = std::numeric_limits<float>::infinity();

// A column nearer than this many cells spans too wide an angle to be worth judging.
constexpr float min_distance = 1;

// From 0 to 4, and growing with the true angle, which is all that is needed of it.
float bearing(float x, float z) {
    const float turn = z / (std::abs(x) + std::abs(z));
    return x < 0 ? 3 - turn : 1 + turn;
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
    for (int tile = 0; tile < tile_count; ++tile) {
        const int tile_x = tile % tiles_per_side;
        const int tile_z = tile / tiles_per_side;
        const Square square{view.square.x + static_cast<float>(tile_x * tile_size),
                            view.square.z + static_cast<float>(tile_z * tile_size), tile_size};
        const float near = square.nearest();
        if (slabs[tile].empty() || near < min_distance) {
            continue;
        }

        // A ray crosses the tile somewhere between near and far, and must be within the slab wherever that is.
        const float far = square.farthest();
        const float bottom = static_cast<float>(slabs[tile].bottom) - view.eye_y;
        const float top = static_cast<float>(slabs[tile].top) - view.eye_y;
        const Slopes slab{bottom / (bottom > 0 ? near : far), top / (top > 0 ? far : near)};
        if (slab.low >= slab.high) {
            continue;
        }

        const Bearings bearings(square);
        block(static_cast<int>(bearings.first * (sector_count / full_turn)) + 1,
              static_cast<int>(bearings.last * (sector_count / full_turn)), slab);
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
