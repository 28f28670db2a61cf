// The light that the lamps in and around a far column throw on its faces.
#pragma once

#include "client/mesh/far/far_surface.hpp"
#include "client/mesh/quad.hpp"

#include <glm/vec3.hpp>

#include <vector>

namespace farvox::client {

// There is no flood: light falls with the distance along the axes, as it does over open ground, and behind a face it
// must first come round.
class FarLamps {
public:
    void load(const ColumnsAround& around, const BlockRegistry& blocks);

    bool empty() const { return lamps_.empty(); }

    // Red, green and blue, for a face from `low` to `high`: in eighths, with X and Z within the column.
    PackedLight light_on(Face face, glm::ivec3 low, glm::ivec3 high) const;

private:
    struct Source {
        int bin = 0;
        glm::ivec3 place{};
        glm::ivec3 light{};
    };

    int bin_along(int place) const { return (place >> bin_shift_) + 1; }

    int level_ = 0;
    int bin_shift_ = 0;           // a bin is as wide as light reaches, and at least a cell
    std::vector<Source> lamps_;   // by bin
    std::vector<uint32_t> first_; // by bin, and one more
};

} // namespace farvox::client
