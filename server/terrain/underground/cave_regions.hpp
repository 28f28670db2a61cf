// The regions of the underground: the rock of each, and what grows in its caves.
#pragma once

#include "server/terrain/noise/dice.hpp"
#include "server/terrain/underground/caves.hpp"

namespace farvox::server {

// Those of one column. A region lies between two heights under its biomes, so it costs no noise of its own, and the
// land above tells what is below. Only level 0 has them.
class CaveRegions {
public:
    CaveRegions(const UndergroundData& data, const Surface& surface, int level)
        : data_(data), surface_(surface), level_(level) {}

    // The rock outside any region. Heights are in cells.
    StateId plain_rock(int y) const { return y * (1 << level_) < data_.deep_below ? data_.deep_rock : data_.rock; }

    // Whether all from `bottom` to `top` is one plain rock.
    bool is_plain(int bottom, int top) const;

    // Of a slice. Good until the next call.
    const Plane<StateId>& rocks(int y);

    // Covers the floors of the hollows, and grows things from their floors and roofs.
    void dress(uint64_t seed, ChunkKey key, const Hollows& hollows, Cells& cells);

private:
    // Bit n stands for region n.
    uint32_t regions_between(int bottom, int top) const;

    // Brings the members below to that height.
    void move_to(int y);

    // `edges` has a bit for each cell in a layer of a box that is air, with none towards the rock.
    void dress_layer(LocalPos first, uint64_t edges, Face towards_rock, Dice& dice, Cells& cells) const;

    const UndergroundData& data_;
    const Surface& surface_;
    int level_;

    // Most slices have the same as the one before.
    uint32_t present_ = 0;
    StateId plain_ = air;
    std::array<uint8_t, limits::biomes> region_under_{}; // by biome; max_cave_regions for none
    Plane<StateId> rocks_;
};

} // namespace farvox::server
