#include "client/mesh/light_region.hpp"

#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

enum LightFlag : uint8_t { open_flag, water_flag, lamp_flag, cover_flag };

// Cells with these are looked for ahead of the flood.
constexpr unsigned rare_flags = 1U << lamp_flag | 1U << cover_flag;

// The cells of a neighbour at `place` (-1, 0 or 1) that lie in the region, along one axis.
struct Overlap {
    int first;
    int end;
    int to_region;

    explicit Overlap(int place)
        : first(place < 0 ? region_margin : 0), end(place > 0 ? region_margin : chunk_size),
          to_region(region_margin + place * chunk_size) {}

    RowBits cells() const { return whole_row << first & whole_row >> (chunk_size - end); }
    uint64_t into_region(RowBits bits) const {
        return to_region < 0 ? bits >> -to_region : uint64_t{bits} << to_region;
    }
    RowBits from_region(uint64_t bits) const {
        return static_cast<RowBits>(to_region < 0 ? bits << -to_region : bits >> to_region);
    }
};

PackedLight pack(Rgb light) {
    const auto part = [](int value, int channel) { return std::min(value, max_light) << (4 * channel); };
    return static_cast<PackedLight>(part(light.r, 1) | part(light.g, 2) | part(light.b, 3));
}

// The light of all the chunk's lamps, or 0 if they differ.
PackedLight only_light_of(const Chunk& chunk, const BlockRegistry& registry) {
    PackedLight only = 0;
    for (const StateId state : chunk.palette()) {
        if (const PackedLight light = pack(registry[state].light); light != 0) {
            if (only != 0 && light != only) {
                return 0;
            }
            only = light;
        }
    }
    return only;
}

unsigned light_flags_of(const MeshTables& tables, StateId id) {
    const BlockState& state = tables.registry()[id];
    const bool is_water = state.shape == Shape::liquid && state.look == Look::translucent;
    return unsigned{!state.is_opaque_cube()} << open_flag | unsigned{is_water} << water_flag |
           unsigned{state.light != Rgb{}} << lamp_flag | unsigned{!tables.cover(id).empty()} << cover_flag;
}

// By z, then x.
using RegionHeights = std::array<int16_t, region_size * region_size>;

// Of the rows from `first_z` up to `end_z`.
void gather_heights(const Neighbourhood& around, int first_z, int end_z, int16_t missing, RegionHeights& heights) {
    for (int z = first_z; z < end_z; ++z) {
        for (int x = 0; x < region_size; x += region_margin) {
            const BlockPos cell{x - region_margin, 0, z - region_margin};
            int16_t* piece = &heights[z * region_size + x];
            if (const ColumnRecord* record = around.record(cell.x >> chunk_shift, cell.z >> chunk_shift)) {
                std::memcpy(piece, &record->sky_height[local_of(cell).column_index()], region_margin * sizeof(int16_t));
            } else {
                std::fill_n(piece, region_margin, missing);
            }
        }
    }
}

uint64_t columns_of_sea(const int16_t* heights) {
    std::array<RowBits, 2> halves{};
    for (unsigned x = 0; x < chunk_size; ++x) {
        halves[0] |= RowBits{heights[x] == sea_top} << x;
        halves[1] |= RowBits{heights[x + chunk_size] == sea_top} << x;
    }
    return halves[0] | uint64_t{halves[1]} << chunk_size;
}

} // namespace

void LightRegion::load_sky(const Neighbourhood& around, int margin, bool missing_is_sky) {
    barriers_.clear();
    vectorised([&, margin] {
        const int first = region_margin - margin;
        const int end = region_size - first;
        const auto bottom = static_cast<int16_t>(around.key().y * chunk_size - region_margin);
        alignas(64) RegionHeights starts; // NOLINT(*-member-init): only the rows that are written are read
        gather_heights(around, first, end,
                       missing_is_sky ? limits::world_bottom - chunk_size : limits::world_top + chunk_size, starts);

        uint64_t any_sea = 0;
        under_sea_ = {};
        for (int z = first; z < end && bottom <= sea_top && !missing_is_sky; ++z) {
            under_sea_[z] = columns_of_sea(&starts[z * region_size]);
            any_sea |= under_sea_[z];
        }
        sea_slices_ = any_sea == 0 ? 0 : ~uint64_t{0} >> std::max(0, region_size - 1 - (sea_top - bottom));

        // The top slice is too far away to matter, so it takes the cells whose sky starts higher still.
        int16_t lowest = region_size - 1;
        int16_t highest = 0;
        for (int16_t& start : std::span(starts).subspan(first * region_size, (end - first) * region_size)) {
            start = std::clamp<int16_t>(static_cast<int16_t>(start + 1 - bottom), 0, region_size - 1);
            lowest = std::min(lowest, start);
            highest = std::max(highest, start);
        }
        lowest_sky_start_ = lowest;
        highest_sky_start_ = highest;
        if (lowest == highest) {
            sky_[lowest].fill(~uint64_t{0});
            return;
        }

        // Going along Z, no store waits for the one before.
        std::fill(&sky_[lowest], &sky_[highest] + 1, RegionSlice{});
        for (int x = first; x < end; ++x) {
#pragma GCC unroll 4
            for (int z = first; z < end; ++z) {
                sky_[static_cast<uint16_t>(starts[z * region_size + x])][z] |= uint64_t{1} << x;
            }
        }
        for (int y = lowest + 1; y <= highest; ++y) {
            std::ranges::transform(sky_[y], sky_[y - 1], sky_[y].begin(), std::bit_or());
        }
    });
}

void LightRegion::load_cells(const Neighbourhood& around, const MeshTables& tables, RegionSlices slices) {
    around_ = &around;
    read_slices_ = 0;
    lamps_.clear();
    for (int n = 0; n < 27; ++n) {
        const Offset place{n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1};
        if (const Chunk* chunk = around.chunk(place.x, place.y, place.z)) {
            PaletteFlags& flags = flags_[place.y + 1][n % 9];
            flags.assign(chunk->palette(), [&](StateId state) { return light_flags_of(tables, state); });
            if ((flags.of_any() & rare_flags) != 0) {
                find_lamps_and_barriers(*chunk, place, tables, slices);
            }
        }
    }
}

struct LightRegion::ChunkSlice {
    const Chunk& chunk;
    Slice slice;
    const ByFlag<SliceBits>& masks;
    Overlap xs;
    Overlap zs;
    int y; // in the region

    StateId state_at(int x, int z) const { return chunk.palette()[slice.at(x, z)]; }
};

void LightRegion::find_lamps_and_barriers(const Chunk& chunk, Offset place, const MeshTables& tables,
                                          RegionSlices slices) {
    const PaletteFlags& flags = flags_[place.y + 1][ColumnsAround::place(place.x, place.z)];
    const unsigned wanted = flags.of_any() & rare_flags;
    const PackedLight only_light = only_light_of(chunk, tables.registry());
    const Overlap ys(place.y);

    for_each_bit(ys.from_region(slices), [&](int y) {
        ByFlag<SliceBits> masks; // NOLINT(*-member-init): written before it is read
        const ChunkSlice part{chunk, chunk.slice(y), masks, Overlap(place.x), Overlap(place.z), y + ys.to_region};
        if (part.slice.kind() == SliceKind::uniform && (flags[part.slice.usual()] & wanted) == 0) {
            return;
        }
        read_slice_part(part.slice, {part.xs.cells(), part.zs.cells()}, flags, wanted, masks);
        if (has_bit(wanted, lamp_flag)) {
            add_lamps(part, tables.registry(), only_light);
        }
        if (has_bit(wanted, cover_flag)) {
            add_barriers(part, tables);
        }
    });
}

void LightRegion::add_lamps(const ChunkSlice& part, const BlockRegistry& registry, PackedLight only_light) {
    for (int z = part.zs.first; z < part.zs.end; ++z) {
        for (RowBits rest = part.masks[lamp_flag][z] & part.xs.cells(); rest != 0;) {
            const RowBits cells = only_light != 0 ? rest : rest & -rest;
            const PackedLight light =
                only_light != 0 ? only_light : pack(registry[part.state_at(std::countr_zero(rest), z)].light);
            lamps_.push_back({part.xs.into_region(cells), static_cast<uint8_t>(part.y),
                              static_cast<uint8_t>(z + part.zs.to_region), light});
            rest ^= cells;
        }
    }
}

// A side that two cells close only together is found from the first of them.
void LightRegion::add_barriers(const ChunkSlice& part, const MeshTables& tables) {
    constexpr int last = chunk_size - 1;
    const SliceBits& covering = part.masks[cover_flag];
    for (int z = part.zs.first; z < part.zs.end; ++z) {
        // By axis: the cells whose next one may have a cover too.
        const std::array paired{covering[z] >> 1U | RowBits{1} << last, whole_row,
                                z < last ? covering[z + 1] : whole_row};
        for_each_bit(covering[z] & part.xs.cells(), [&](int x) {
            const LightCover cover = tables.cover(part.state_at(x, z));
            const Offset cell{x + part.xs.to_region, part.y, z + part.zs.to_region};
            for (int axis = 0; axis < 3; ++axis) {
                const Face low = all_faces[2 * static_cast<size_t>(axis)];
                const Offset next = cell + Offset::along(axis, 1);
                unsigned quarters = cover.of(opposite(low));
                if (has_bit(paired[axis], x) && quarters != 0 && quarters != LightCover::whole_side) {
                    quarters |= cover_at(next, tables).of(low);
                }
                barriers_.add_if(cover.closes(low), axis, cell);
                barriers_.add_if(quarters == LightCover::whole_side, axis, next);
            }
        });
    }
}

LightCover LightRegion::cover_at(Offset cell, const MeshTables& tables) const {
    const BlockPos pos{cell.x - region_margin, cell.y - region_margin, cell.z - region_margin};
    const ChunkKey place = chunk_of(pos);
    const Chunk* chunk = around_->chunk(place.x, place.y, place.z);
    return chunk != nullptr ? tables.cover(chunk->at(local_of(pos))) : LightCover();
}

void LightRegion::read_slice_of_region(int y) {
    const int dy = (y - region_margin) >> chunk_shift;
    const bool has_sea = has_bit(sea_slices_, y);
    const unsigned wanted = 1U << open_flag | unsigned{has_sea} << water_flag;

#pragma GCC unroll 3
    for (int dz = -1; dz <= 1; ++dz) {
        const Overlap zs(dz);
        std::array<ByFlag<SliceBits>, 3> masks; // NOLINT(*-member-init): written before it is read
        for (int dx = -1; dx <= 1; ++dx) {
            const Chunk* chunk = around_->chunk(dx, dy, dz);
            const PaletteFlags& flags = flags_[dy + 1][ColumnsAround::place(dx, dz)];
            const bool varies = chunk != nullptr && ((flags.of_any() ^ flags.of_all()) & wanted) != 0;
            const Slice slice = varies ? chunk->slice((y - region_margin) & (chunk_size - 1)) : Slice(0);
            if (slice.kind() != SliceKind::uniform) {
                read_slice_part(slice, {Overlap(dx).cells(), zs.cells()}, flags, wanted, masks[dx + 1]);
                continue;
            }
            const unsigned fill = chunk != nullptr ? flags[slice.usual()] : 0;
            masks[dx + 1][open_flag].fill(row_of(fill, open_flag));
            masks[dx + 1][water_flag].fill(row_of(fill, water_flag));
        }

        const auto row = [&](int flag, int z) {
            return Overlap(-1).into_region(masks[0][flag][z]) | Overlap(0).into_region(masks[1][flag][z]) |
                   Overlap(1).into_region(masks[2][flag][z]);
        };
        for (int z = zs.first; z < zs.end; ++z) {
            open_[y][z + zs.to_region] = row(open_flag, z);
        }
        for (int z = zs.first; has_sea && z < zs.end; ++z) {
            sea_[y][z + zs.to_region] = row(water_flag, z) & under_sea_[z + zs.to_region];
        }
    }
}

void LightRegion::read(RegionSlices slices) {
    if (const RegionSlices unread = slices & ~read_slices_; unread != 0) {
        vectorised([&] { for_each_bit(unread, [&](int y) { read_slice_of_region(y); }); });
        read_slices_ |= unread;
    }
}

} // namespace farvox::client
