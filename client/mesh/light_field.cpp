// The flood works on sets, 64 cells to a word. The cells with light of at least n are the sources of n or more, and the
// open neighbours of the cells with at least n + 1. A cell's light is the number of these sets that hold it.
#include "client/mesh/light_field.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr int half_chunk = chunk_size / 2;
constexpr int sky_channel = 0;

// The cells of a neighbour at `place` (-1, 0 or 1) that lie in the region, along one axis.
struct Overlap {
    int first;
    int end;
    int to_region;

    explicit Overlap(int place)
        : first(place < 0 ? half_chunk : 0), end(place > 0 ? half_chunk : chunk_size),
          to_region(half_chunk + place * chunk_size) {}

    Overlap within(LightFlood::Heights heights) const {
        Overlap part = *this;
        part.first = std::max(first, heights.first - to_region);
        part.end = std::min(end, heights.last + 1 - to_region);
        return part;
    }

    uint64_t move(RowBits cells) const { return to_region < 0 ? cells >> -to_region : uint64_t{cells} << to_region; }
};

PackedLight pack(Rgb light) {
    const auto part = [](int value, int channel) { return std::min(value, max_light) << (4 * channel); };
    return static_cast<PackedLight>(part(light.r, 1) | part(light.g, 2) | part(light.b, 3));
}

// Fills the masks of the first `count` flags.
void masks_of(const Slice& slice, const PaletteFlags& flags, int count, ByFlag<SliceBits>& masks) {
    read_slice(slice, flags, (1U << count) - 1, masks);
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

// Each colour of light in the chunk is a flag, so a pass finds as many colours as there are flags.
void LightFlood::read_sources(const Chunk& chunk, Offset place, const BlockRegistry& registry) {
    const auto light_of = [&](StateId state) { return pack(registry[state].light); };
    std::vector<PackedLight> colours;
    for (const StateId state : chunk.palette()) {
        if (light_of(state) != 0 && std::ranges::count(colours, light_of(state)) == 0) {
            colours.push_back(light_of(state));
        }
    }

    const Overlap xs(place.x);
    const Overlap ys = Overlap(place.y).within(read_);
    const Overlap zs(place.z);
    ByFlag<SliceBits> masks; // NOLINT(*-member-init): written before it is read
    for (std::span rest(colours); !rest.empty();) {
        const auto pass = rest.first(std::min<size_t>(rest.size(), PaletteFlags::flag_count));
        rest = rest.subspan(pass.size());
        flags_.assign(chunk.palette(),
                      [&](StateId state) { return 1U << (std::ranges::find(pass, light_of(state)) - pass.begin()); });

        for (int y = ys.first; y < ys.end; ++y) {
            masks_of(chunk.slice(y), flags_, static_cast<int>(pass.size()), masks);
            for (size_t colour = 0; colour < pass.size(); ++colour) {
                for (int z = zs.first; z < zs.end; ++z) {
                    if (const uint64_t cells = xs.move(masks[colour][z])) {
                        sources_.push_back({(y + ys.to_region) * span + z + zs.to_region, cells, pass[colour]});
                    }
                }
            }
        }
    }
}

// Fills sky_ with the cells under open sky. With no lamp about, it narrows read_ to where sky light can be.
FARVOX_VECTORISED void LightFlood::read_sky(const Neighbourhood& around) {
    const int bottom = around.key().y * chunk_size - margin;
    int lowest = span;
    int highest = 0;
    sky_.fill(0);
    under_sea_.fill(0);
    for (int place = 0; place < 9; ++place) {
        const ColumnRecord* record = around.record(place % 3 - 1, place / 3 - 1);
        const Overlap xs(place % 3 - 1);
        const Overlap zs(place / 3 - 1);
        for (int z = zs.first; record != nullptr && z < zs.end; ++z) {
            uint64_t sea = 0;
            for (int x = xs.first; x < xs.end; ++x) {
                // The top slice is too far away to matter, so it takes the cells whose sky starts higher still.
                const int top = record->sky_height[z * chunk_size + x];
                const int y = std::clamp(top + 1 - bottom, 0, span - 1);
                const uint64_t bit = uint64_t{1} << (x + xs.to_region);
                sky_[y * span + z + zs.to_region] |= bit;
                sea |= top == sea_top ? bit : 0;
                lowest = std::min(lowest, y);
                highest = std::max(highest, y);
            }
            under_sea_[z + zs.to_region] |= sea;
        }
    }
    for (int row = span; row < span * span; ++row) {
        sky_[row] |= sky_[row - span];
    }

    if (sources_.empty()) {
        const bool has_sea = std::ranges::any_of(under_sea_, [](uint64_t cells) { return cells != 0; });
        read_ = {has_sea ? read_.first : std::max(read_.first, lowest - max_light), std::min(read_.last, highest)};
    }
}

FARVOX_VECTORISED void LightFlood::read_cells(const Chunk& chunk, Offset place, const BlockRegistry& registry) {
    flags_.assign(chunk.palette(), [&](StateId id) {
        const BlockState& state = registry[id];
        const bool is_water = state.shape == Shape::liquid && state.look == Look::translucent;
        return unsigned{!state.is_opaque_cube()} | unsigned{is_water} << 1U;
    });

    const Overlap xs(place.x);
    const Overlap ys = Overlap(place.y).within(read_);
    const Overlap zs(place.z);
    ByFlag<SliceBits> masks; // NOLINT(*-member-init): written before it is read
    for (int y = ys.first; y < ys.end; ++y) {
        const Slice slice = chunk.slice(y);
        if (slice.kind() == SliceKind::uniform && flags_[slice.usual()] == 0) {
            continue;
        }
        masks_of(slice, flags_, 2, masks);
        const int first_row = (y + ys.to_region) * span + zs.to_region;
        for (int z = zs.first; z < zs.end; ++z) {
            open_[first_row + z] |= xs.move(masks[0][z]);
            sea_[first_row + z] |= xs.move(masks[1][z]) & under_sea_[z + zs.to_region];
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

// One step of the flood, over the rows from which light of this level can still reach the wanted ones. Tells whether
// the set grew.
bool LightFlood::spread(const Region& from, int level, Region& to) const {
    const int first = margin - level;
    const int end = span - first;
    uint64_t grown = 0;
    for (int y = wanted_.first + 1 - level; y < wanted_.last + level; ++y) {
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
        for (int y = wanted_.first; y <= wanted_.last; ++y) {
            const uint64_t* __restrict rows = &lit[y * span + margin - 1];
            for (int z = 0; z < padded_size; ++z) {
                plane[(y - margin + 1) * padded_size + z] ^= rows[z];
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
    constexpr Lanes cell_bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

    const int first_row = (wanted_.first - margin + 1) * padded_size;
    const int end_row = (wanted_.last - margin + 2) * padded_size;
    std::fill(&field[first_row * padded_size], field.data() + end_row * padded_size, 0);
    for_each_bit(channels, [&](int channel) {
        const Plane* planes = &planes_[channel * bits_per_channel];
        for (int row = first_row; row < end_row; ++row) {
            // The last piece overlaps the one before, so that it ends with the row.
            Lanes pieces[3];
            constexpr int starts[] = {0, lane_count, padded_size - lane_count};
            for (int piece = 0; piece < 3; ++piece) {
                Lanes levels{};
                for (int bit = bits_per_channel - 1; bit >= 0; --bit) {
                    const auto cells = static_cast<PackedLight>(planes[bit][row] >> (margin - 1 + starts[piece]));
                    levels += levels - __builtin_convertvector((cells & cell_bits) == cell_bits, Lanes);
                }
                std::memcpy(&pieces[piece], &field[row * padded_size + starts[piece]], sizeof(Lanes));
                pieces[piece] |= levels << (channel * bits_per_channel);
            }
            for (int piece = 0; piece < 3; ++piece) {
                std::memcpy(&field[row * padded_size + starts[piece]], &pieces[piece], sizeof(Lanes));
            }
        }
    });
}

void LightFlood::light(const Neighbourhood& around, const BlockRegistry& registry, LightField& field, Heights wanted) {
    const auto for_each_chunk = [&](auto read) {
        for (int n = 0; n < 27; ++n) {
            const Offset place{n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1};
            if (const Chunk* chunk = around.chunk(place.x, place.y, place.z)) {
                (this->*read)(*chunk, place, registry);
            }
        }
    };

    wanted_ = {wanted.first + margin, wanted.last + margin};
    read_ = {wanted_.first - (max_light - 1), wanted_.last + (max_light - 1)};
    sources_.clear();
    for_each_chunk(&LightFlood::read_sources);
    read_sky(around);

    open_.fill(0);
    sea_.fill(0);
    for_each_chunk(&LightFlood::read_cells);

    unsigned channels = 0;
    for (int channel = 0; channel < (sources_.empty() ? 1 : channel_count); ++channel) {
        channels |= unsigned{flood(channel)} << channel;
    }
    unpack(channels, field);
}

} // namespace farvox
