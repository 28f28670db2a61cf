// Sky light and coloured block light in and around one chunk.
#pragma once

#include "client/mesh/bit_grid.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "client/mesh/quad.hpp"
#include "common/voxel/row_masks.hpp"

namespace farvox {

// By padded_index().
using LightField = std::array<PackedLight, padded_volume>;

// The sky light under trees and water on far levels. On level 0 the sea has at least this much at any depth, which
// leaves darkening it to the renderer and keeps the levels alike.
constexpr int shade_light = 11;

// The sky height of open sea.
constexpr int sea_top = -1;

// A change to a cell can alter the mesh of cells this far away: light carries 14 steps, and a face looks one further.
constexpr int light_reach = max_light;

// Light for far levels, from the column records alone: full under open sky, and shade below it.
void light_from_records(const Neighbourhood& around, LightField& field);

// Flood fills level 0. The result is a pure function of the cells and records within light_reach, so it cannot depend
// on the order in which they arrived or changed. Large, and meant to be reused.
class LightFlood {
public:
    // Slices of the padded chunk, both ends included.
    struct Heights {
        int first;
        int last;
    };

    // Leaves the other slices of `field` as they were.
    void light(const Neighbourhood& around, const BlockRegistry& registry, LightField& field,
               Heights wanted = {-1, chunk_size});

private:
    // The region is the chunk and half of each neighbour, so a row of it is one word.
    static constexpr int span = 2 * chunk_size;
    static constexpr int margin = chunk_size / 2;
    static constexpr int channel_count = 4;
    static constexpr int bits_per_channel = 4;

    using Region = std::array<uint64_t, span * span>; // by y, then z
    using Plane = std::array<uint64_t, padded_area>;  // one bit of one channel, for the padded chunk's rows

    struct Source {
        int row = 0;
        uint64_t cells = 0;
        PackedLight light = 0;
    };

    void read_sources(const Chunk& chunk, Offset place, const BlockRegistry& registry);
    void read_sky(const Neighbourhood& around);
    void read_cells(const Chunk& chunk, Offset place, const BlockRegistry& registry);

    bool add_sources(int channel, int level, Region& lit) const;
    bool spread(const Region& from, int level, Region& to) const;
    void count(const Region& lit, int channel, int level);
    bool flood(int channel);
    void unpack(unsigned channels, LightField& field) const;

    // Both in slices of the region: those whose light is wanted, and those whose cells can matter to it.
    Heights wanted_{};
    Heights read_{};

    Region open_{};
    Region sea_{};
    Region sky_{};
    std::vector<Source> sources_;
    std::array<uint64_t, span> under_sea_{}; // by z
    PaletteFlags flags_;
    std::array<Region, 2> lit_{};
    std::array<Plane, channel_count * bits_per_channel> planes_{};
};

} // namespace farvox
