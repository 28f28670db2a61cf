// Finds what lies behind terrain, by sweeping from near to far with the slopes that are blocked in each direction.
#pragma once

#include "client/scene/column_meshes.hpp"

namespace farvox::client {

// It never hides what could be seen: an occluder counts only for the directions and slopes that it certainly blocks.
class Horizon {
public:
    // Rises over distance along the ground, from the eye. Empty when `low` is above `high`.
    struct Slopes {
        float low = 1;
        float high = -1;
    };

    // What is blocked in all the directions of one column.
    class Shadow {
    public:
        Shadow() = default;
        Shadow(Slopes blocked, float near, float far, float eye_y)
            : blocked_(blocked), near_(near), far_(far), eye_y_(eye_y) {}

        // Heights are in cells of the column's level.
        bool hides(int32_t bottom, int32_t top) const;

    private:
        Slopes blocked_;
        float near_ = 1;
        float far_ = 1;
        float eye_y_ = 0;
    };

    void reset(const glm::dvec3& eye);

    // Call both from near to far, and a column's shadow before its own slabs are added.
    Shadow shadow_on(ColumnKey key) const;
    void add(ColumnKey key, const std::array<Slab, tile_count>& slabs);
    void add(ColumnKey key, std::span<const Wall> walls);

private:
    static constexpr int sector_count = 1024;
    static constexpr int sectors_per_group = 4;
    static constexpr int group_count = sector_count / sectors_per_group;

    // The Slopes of sectors that lie side by side, so that one operation serves them all.
    struct SectorGroup {
        using Lanes = float __attribute__((vector_size(sectors_per_group * sizeof(float))));

        Lanes low;
        Lanes high;
    };

    void block(int first_sector, int end_sector, Slopes slab);
    void block_by_wall(int sector, Slopes wall);

    glm::dvec3 eye_{};
    std::array<SectorGroup, group_count> groups_{};
};

} // namespace farvox::client
