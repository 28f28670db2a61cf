// The flood works on sets, 64 cells to a word. The cells with light of at least n are the sources of n or more, and the
// open neighbours of the cells with at least n + 1. A cell's light is the number of these sets that hold it.
#include "client/mesh/light_field.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr int half_chunk = chunk_size / 2;
constexpr int sky_channel = 0;

using SliceRows = std::array<RowBits, chunk_size>;

// The cells of a neighbour at `place` (-1, 0 or 1) that lie in the region, along one axis.
struct Overlap {
    int first;
    int end;
    int to_region;

    explicit Overlap(int place)
        : first(place < 0 ? half_chunk : 0), end(place > 0 ? half_chunk : chunk_size),
          to_region(half_chunk + place * chunk_size) {}

    uint64_t move(RowBits cells) const { return to_region < 0 ? cells >> -to_region : uint64_t{cells} << to_region; }
};

PackedLight pack(Rgb light) {
    const auto part = [](int value, int channel) { return std::min(value, max_light) << (4 * channel); };
    return static_cast<PackedLight>(part(light.r, 1) | part(light.g, 2) | part(light.b, 3));
}

void transpose_unless_plain(SliceRows& rows) {
    if ((rows[0] != 0 && rows[0] != whole_row) || std::ranges::count(rows, rows[0]) != chunk_size) {
        transpose_bits(rows);
    }
}

// Two masks at once, as rows along X: a weight has bit 0 set for the first and bit 32 for the second.
std::array<SliceRows, 2> masks_of(const Slice& slice, const uint64_t* weights) {
    std::array<SliceRows, 2> masks; // NOLINT(*-member-init): written before it is read
    if (slice.kind() == SliceKind::uniform) {
        const uint64_t both = weights[slice.fill()] * whole_row;
        masks[0].fill(static_cast<RowBits>(both));
        masks[1].fill(static_cast<RowBits>(both >> chunk_size));
        return masks;
    }

    for (int n = 0; n < chunk_size; ++n) {
        uint64_t both = 0;
        slice.row(n).for_each_run([&](RowBits cells, PaletteIndex value) { both |= cells * weights[value]; });
        masks[0][n] = static_cast<RowBits>(both);
        masks[1][n] = static_cast<RowBits>(both >> chunk_size);
    }
    if (slice.kind() == SliceKind::along_z) {
        std::ranges::for_each(masks, transpose_unless_plain);
    }
    return masks;
}

} // namespace

FARVOX_VECTORISED void light_from_records(const Neighbourhood& around, LightField& field) {
    std::array<int16_t, padded_area> heights{};
    for (int z = -1; z <= chunk_size; ++z) {
        for (int x = -1; x <= chunk_size; ++x) {
            const ColumnRecord* record = around.record(x >> chunk_shift, z >> chunk_shift);
            heights[padded_index(x, -1, z)] =
                record != nullptr ? record->sky_height[local_of({x, 0, z}).column_index()] : int16_t{INT16_MIN};
        }
    }

    for (int y = -1; y <= chunk_size; ++y) {
        const auto height = static_cast<int16_t>(around.key().y * chunk_size + y);
        std::ranges::transform(heights, &field[padded_index(-1, y, -1)],
                               [&](int16_t top) { return height > top ? full_sky_light : PackedLight{shade_light}; });
    }
}

FARVOX_VECTORISED void LightFlood::read_cells(const Chunk& chunk, Offset place, const BlockRegistry& registry) {
    weights_.clear();
    for (const StateId id : chunk.palette()) {
        const BlockState& state = registry[id];
        const bool is_water = state.shape == Shape::liquid && state.look == Look::translucent;
        weights_.push_back(uint64_t{!state.is_opaque_cube()} | uint64_t{is_water} << chunk_size);
    }

    const Overlap xs(place.x);
    const Overlap ys(place.y);
    const Overlap zs(place.z);
    for (int y = ys.first; y < ys.end; ++y) {
        const auto [open, water] = masks_of(chunk.slice(y), weights_.data());
        const int first_row = (y + ys.to_region) * span + zs.to_region;
        for (int z = zs.first; z < zs.end; ++z) {
            open_[first_row + z] |= xs.move(open[z]);
            sea_[first_row + z] |= xs.move(water[z]);
        }
    }
}

void LightFlood::read_sources(const Chunk& chunk, Offset place, const BlockRegistry& registry) {
    const Overlap xs(place.x);
    const Overlap ys(place.y);
    const Overlap zs(place.z);
    const auto light_of = [&](StateId state) { return pack(registry[state].light); };

    // One pass for each colour of light in the chunk.
    const auto palette = chunk.palette();
    for (auto state = palette.begin(); state != palette.end(); ++state) {
        const PackedLight light = light_of(*state);
        if (light == 0 || std::ranges::find(palette.begin(), state, light, light_of) != state) {
            continue;
        }

        weights_.resize(palette.size());
        std::ranges::transform(palette, weights_.begin(), [&](StateId other) { return light_of(other) == light; });
        for (int y = ys.first; y < ys.end; ++y) {
            const SliceRows rows = masks_of(chunk.slice(y), weights_.data())[0];
            for (int z = zs.first; z < zs.end; ++z) {
                if (const uint64_t cells = xs.move(rows[z])) {
                    sources_.push_back({(y + ys.to_region) * span + z + zs.to_region, cells, light});
                }
            }
        }
    }
}

// Leaves in sky_ the cells under open sky, and in sea_ only the water under open sea.
FARVOX_VECTORISED void LightFlood::read_sky(const Neighbourhood& around) {
    const int bottom = around.key().y * chunk_size - margin;
    std::array<uint64_t, span> under_sea{};
    sky_.fill(0);
    for (int z = 0; z < span; ++z) {
        for (int x = 0; x < span; ++x) {
            const BlockPos cell{x - margin, 0, z - margin};
            if (const ColumnRecord* record = around.record(cell.x >> chunk_shift, cell.z >> chunk_shift)) {
                const int top = record->sky_height[local_of(cell).column_index()];
                const int lowest_lit = std::max(top + 1 - bottom, 0);
                sky_[std::min(lowest_lit, span - 1) * span + z] |= uint64_t{lowest_lit < span} << x;
                under_sea[z] |= uint64_t{top == sea_top} << x;
            }
        }
    }

    for (int row = span; row < span * span; ++row) {
        sky_[row] |= sky_[row - span];
    }
    for (int y = 0; y < span; ++y) {
        for (int z = 0; z < span; ++z) {
            sky_[y * span + z] &= open_[y * span + z];
            sea_[y * span + z] &= under_sea[z];
        }
    }
}

// Adds the sources of exactly this level, and tells whether there are any.
bool LightFlood::add_sources(int channel, int level, Region& lit) const {
    uint64_t added = 0;
    if (channel != sky_channel) {
        for (const Source& source : sources_) {
            if (((source.light >> (bits_per_channel * channel)) & max_light) == level) {
                lit[source.row] |= source.cells;
                added |= source.cells;
            }
        }
    } else if (level == max_light || level == shade_light) {
        const Region& sources = level == max_light ? sky_ : sea_;
        for (size_t row = 0; row < lit.size(); ++row) {
            lit[row] |= sources[row];
            added |= sources[row];
        }
    }
    return added != 0;
}

// One step of the flood, over the rows from which light of this level can still reach the padded chunk. Tells whether
// the set grew.
bool LightFlood::spread(const Region& from, int level, Region& to) const {
    const int first = margin - level;
    const int end = span - first;
    uint64_t grown = 0;
    for (int y = first; y < end; ++y) {
        const uint64_t* __restrict lit = &from[y * span];
        const uint64_t* __restrict open = &open_[y * span];
        uint64_t* __restrict next = &to[y * span];
        for (int z = first; z < end; ++z) {
            const uint64_t beside =
                lit[z] << 1U | lit[z] >> 1U | lit[z - 1] | lit[z + 1] | lit[z - span] | lit[z + span];
            const uint64_t reached = beside & open[z] & ~lit[z];
            next[z] = lit[z] | reached;
            grown |= reached;
        }
    }
    return grown != 0;
}

// The sets are nested, so bit b of a cell's count flips at every level that is a multiple of 2^b.
void LightFlood::count(const Region& lit, int channel, int level) {
    for (int bit = 0; bit <= std::countr_zero(static_cast<unsigned>(level)); ++bit) {
        uint64_t* __restrict plane = planes_[channel * bits_per_channel + bit].data();
        for (int y = 0; y < padded_size; ++y) {
            const uint64_t* __restrict rows = &lit[(y + margin - 1) * span + margin - 1];
            for (int z = 0; z < padded_size; ++z) {
                plane[y * padded_size + z] ^= rows[z];
            }
        }
    }
}

// Tells whether the channel has any light.
FARVOX_VECTORISED bool LightFlood::flood(int channel) {
    for (int bit = 0; bit < bits_per_channel; ++bit) {
        planes_[channel * bits_per_channel + bit].fill(0);
    }

    Region* lit = &lit_[0];
    Region* spare = &lit_[1];
    lit->fill(0);
    bool any = false;
    bool growing = false;
    for (int level = max_light; level > 0; --level) {
        if (growing) {
            growing = spread(*lit, level, *spare);
            std::swap(lit, spare);
        }
        growing = add_sources(channel, level, *lit) || growing;
        any = any || growing;
        if (any) {
            count(*lit, channel, level);
        }
    }
    return any;
}

FARVOX_VECTORISED void LightFlood::unpack(unsigned channels, LightField& field) const {
    constexpr int lane_count = 16;
    using Lanes = PackedLight __attribute__((vector_size(lane_count * sizeof(PackedLight))));
    constexpr Lanes lane_bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

    for (int row = 0; row < padded_area; ++row) {
        // The last piece overlaps the one before, so that it ends with the row.
        for (const int x : {0, lane_count, padded_size - lane_count}) {
            Lanes lights{};
            for_each_bit(channels, [&](int channel) {
                for (int bit = 0; bit < bits_per_channel; ++bit) {
                    const int plane = channel * bits_per_channel + bit;
                    const auto cells = static_cast<PackedLight>(planes_[plane][row] >> (margin - 1 + x));
                    const auto is_set = __builtin_convertvector((cells & lane_bits) == lane_bits, Lanes);
                    lights |= is_set & static_cast<PackedLight>(1U << plane);
                }
            });
            std::memcpy(&field[row * padded_size + x], &lights, sizeof(lights));
        }
    }
}

void LightFlood::light(const Neighbourhood& around, const BlockRegistry& registry, LightField& field) {
    open_.fill(0);
    sea_.fill(0);
    sources_.clear();
    for (int n = 0; n < 27; ++n) {
        const Offset place{n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1};
        if (const Chunk* chunk = around.chunk(place.x, place.y, place.z)) {
            read_cells(*chunk, place, registry);
            read_sources(*chunk, place, registry);
        }
    }
    read_sky(around);

    unsigned channels = 0;
    for (int channel = 0; channel < (sources_.empty() ? 1 : channel_count); ++channel) {
        channels |= unsigned{flood(channel)} << channel;
    }
    unpack(channels, field);
}

} // namespace farvox
