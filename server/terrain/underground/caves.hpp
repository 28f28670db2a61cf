// Tunnels and caverns, and the lava at their bottom.
#pragma once

#include "server/terrain/land/surface.hpp"
#include "server/terrain/noise/noise.hpp"
#include "server/terrain/terrain_data.hpp"

#include <bit>

namespace farvox::server {

// Caves are carved in boxes, which are flat as caves are.
constexpr int box_width = 8;
constexpr int box_height = 4;

// The boxes of a chunk in which something was hollowed out.
class Hollows {
public:
    void add(LocalPos cell) {
        layers_[cell.y / box_height] |= 1U << (cell.z / box_width * across + cell.x / box_width);
    }

    bool any() const { return layers_ != Layers{}; }

    // Calls `visit` with the first cell of each, from the bottom up.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (int layer = 0; layer < chunk_size / box_height; ++layer) {
            for (uint32_t left = layers_[layer]; left != 0; left &= left - 1) {
                const int box = std::countr_zero(left);
                visit(LocalPos{box % across * box_width, layer * box_height, box / across * box_width});
            }
        }
    }

private:
    static constexpr int across = chunk_size / box_width;

    using Layers = std::array<uint32_t, chunk_size / box_height>;
    Layers layers_{};
};

// A tunnel runs where two noises are both near zero, and a cavern opens where a third is high. All three are sampled on
// a coarse lattice, and interpolated only inside those of its boxes that a cave can touch.
class Caves {
public:
    Caves(uint64_t seed, const UndergroundData& data);

    // Whether a chunk of level 0 at this height can hold any.
    bool reach(int32_t chunk_y) const;

    Hollows carve(ChunkKey key, const Surface& surface, Cells& cells) const;

private:
    // From 0 at the top and bottom of the caves' range to 1 well within it.
    float strength(int32_t y) const;

    UndergroundData data_;
    NoiseVolume tunnel_a_;
    NoiseVolume tunnel_b_;
    NoiseVolume caverns_;
};

} // namespace farvox::server
