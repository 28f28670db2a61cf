// Tunnels and caverns, and the lava at their bottom.
#pragma once

#include "server/terrain/land/surface.hpp"
#include "server/terrain/noise/noise.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

// A tunnel runs where two noises are both near zero, and a cavern opens where a third is high. All three are sampled on
// a coarse lattice, and interpolated only inside those of its boxes that a cave can touch.
class Caves {
public:
    Caves(uint64_t seed, const UndergroundData& data);

    // Whether a chunk of level 0 at this height can hold any.
    bool reach(int32_t chunk_y) const;

    // Returns whether the chunk may have changed.
    bool carve(ChunkKey key, const Surface& surface, Cells& cells) const;

private:
    // From 0 at the top and bottom of the caves' range to 1 well within it.
    float strength(int32_t y) const;

    UndergroundData data_;
    NoiseVolume tunnel_a_;
    NoiseVolume tunnel_b_;
    NoiseVolume caverns_;
};

} // namespace farvox::server
