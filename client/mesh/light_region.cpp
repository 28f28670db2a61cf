#include "client/mesh/light_region.hpp"

#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Fixtures, which are lamps and the cells with a cover, are looked for ahead of the flood. They share a flag because
// each flag costs a pass over the rows.
enum LightFlag : uint8_t { open_flag, water_flag, fixture_flag };

// The most steps that light takes.
constexpr int longest_path = max_light - 1;

// From some of the padded chunk's slices to slice y of the region.
constexpr int distance_from(SliceRange slices, int y) {
    return std::max({slices.first + region_margin - y, 0, y - region_margin - slices.last});
}

// From the padded chunk, along X or Z.
constexpr int distance_of(int coordinate) {
    return std::max({region_margin - 1 - coordinate, 0, coordinate - region_margin - chunk_size});
}

// The other way round: a bit for each coordinate that is no further than that. None is at a distance below 0.
constexpr uint64_t within(int distance) {
    const int left_out = region_margin - 1 - distance;
    return distance < 0 ? 0 : ~uint64_t{0} << left_out & ~uint64_t{0} >> left_out;
}

// The cells of a neighbour at `place` (-1, 0 or 1) that lie in the region, along one axis.
struct Overlap {
    int first;
    int end;
    int to_region;

    explicit Overlap(int place)
        : first(place < 0 ? region_margin : 0), end(place > 0 ? region_margin : chunk_size),
          to_region(region_margin + place * chunk_size) {}

    uint64_t into_region(RowBits bits) const {
        return to_region < 0 ? bits >> -to_region : uint64_t{bits} << to_region;
    }
    RowBits from_region(uint64_t bits) const {
        return static_cast<RowBits>(to_region < 0 ? bits << -to_region : bits >> to_region);
    }
};

// Leaves out the colours that do not carry as far as `distance`.
PackedLight pack(Rgb light, int distance = 0) {
    const auto part = [&](int value, int channel) {
        return (std::min(value, max_light) * int{value > distance}) << (4 * channel);
    };
    return static_cast<PackedLight>(part(light.r, 1) | part(light.g, 2) | part(light.b, 3));
}

// The light of all the chunk's fixtures, or 0 if they are not all lamps of one kind.
PackedLight only_light_of(const Chunk& chunk, const PaletteFlags& flags, const BlockRegistry& registry) {
    PackedLight only = 0;
    PaletteIndex index = 0;
    for (const StateId state : chunk.palette()) {
        if (has_bit(flags[index++], fixture_flag)) {
            const PackedLight light = pack(registry[state].light);
            if (light == 0 || (only != 0 && light != only)) {
                return 0;
            }
            only = light;
        }
    }
    return only;
}

unsigned light_flags_of(const MeshTables& tables, StateId id) {
    const BlockState& state = tables.registry()[id];
    const bool is_water = tables.registry()[tables.registry().liquid_in(id)].look == Look::translucent;
    const bool is_fixture = state.light != Rgb{} || !tables.cover(id).empty();
    return unsigned{!state.is_opaque_cube()} << open_flag | unsigned{is_water} << water_flag |
           unsigned{is_fixture} << fixture_flag;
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

void LightRegion::load_cells(const Neighbourhood& around, const MeshTables& tables, SliceRange wanted) {
    around_ = &around;
    wanted_ = wanted;
    read_slices_ = 0;
    lamps_.clear();
    covered_.clear();
    for (int n = 0; n < 27; ++n) {
        const Offset place{n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1};
        if (const Chunk* chunk = around.chunk(place.x, place.y, place.z)) {
            PaletteFlags& flags = flags_[place.y + 1][n % 9];
            flags.assign(chunk->palette(), [&](StateId state) { return light_flags_of(tables, state); });
            if (has_bit(flags.of_any(), fixture_flag)) {
                find_fixtures(*chunk, place, tables);
            }
        }
    }
    find_barriers(tables);
}

struct LightRegion::ChunkSlice {
    const Chunk& chunk;
    Slice slice;
    const SliceBits& fixtures;
    Overlap xs;
    Overlap zs;
    int y; // in the region
    int distance;

    StateId state_at(int x, int z) const { return chunk.palette()[slice.at(x, z)]; }

    // Calls `visit(z, cells)` for each row that has fixtures within reach.
    template <typename Visit>
    void for_each_row(Visit visit) const {
        RowGroup busy{};
        for (int z = 0; z < chunk_size; z += rows_per_group) {
            busy |= busy_lanes(load_group(&fixtures[z]), z);
        }
        for_each_bit(union_of(busy) & zs.from_region(within(longest_path - distance)), [&](int z) {
            visit(z, fixtures[z] & xs.from_region(within(longest_path - distance - distance_of(z + zs.to_region))));
        });
    }
};

void LightRegion::find_fixtures(const Chunk& chunk, Offset place, const MeshTables& tables) {
    const PaletteFlags& flags = flags_[place.y + 1][ColumnsAround::place(place.x, place.z)];
    const PackedLight only_light = only_light_of(chunk, flags, tables.registry());
    const Overlap xs(place.x);
    const Overlap ys(place.y);
    const Overlap zs(place.z);

    SliceReader reader;
    vectorised([&] {
        for_each_bit(ys.from_region(slices_near(wanted_, longest_path)), [&](int own_y) {
            const Slice slice = chunk.slice(own_y);
            if (slice.kind() == SliceKind::uniform && !has_bit(flags[slice.usual()], fixture_flag)) {
                return;
            }
            const int y = own_y + ys.to_region;
            const uint64_t near = within(longest_path - distance_from(wanted_, y));
            const ByFlag<SliceBits>& masks =
                reader.read(slice, {xs.from_region(near), zs.from_region(near)}, flags, 1U << fixture_flag);

            const ChunkSlice part{chunk, slice, masks[fixture_flag], xs, zs, y, distance_from(wanted_, y)};
            if (only_light != 0) {
                add_like_lamps(part, only_light);
            } else {
                add_fixtures(part, tables);
            }
        });
    });
}

void LightRegion::add_like_lamps(const ChunkSlice& part, PackedLight light) {
    part.for_each_row([&](int z, RowBits cells) {
        if (cells != 0) {
            lamps_.push_back({part.xs.into_region(cells), static_cast<uint8_t>(part.y),
                              static_cast<uint8_t>(z + part.zs.to_region), light});
        }
    });
}

void LightRegion::add_fixtures(const ChunkSlice& part, const MeshTables& tables) {
    part.for_each_row([&](int z, RowBits cells) {
        for_each_bit(cells, [&](int x) {
            const StateId state = part.state_at(x, z);
            const Offset cell{x + part.xs.to_region, part.y, z + part.zs.to_region};
            if (const LightCover cover = tables.cover(state); !cover.empty()) {
                covered_.emplace_back() = {cell, cover};
                return;
            }
            const int distance = distance_of(cell.x) + part.distance + distance_of(cell.z);
            if (const PackedLight light = pack(tables.registry()[state].light, distance); light != 0) {
                lamps_.emplace_back() = {uint64_t{1} << cell.x, static_cast<uint8_t>(cell.y),
                                         static_cast<uint8_t>(cell.z), light};
            }
        });
    });
}

// A side that two cells close only together is found from the first of them.
void LightRegion::find_barriers(const MeshTables& tables) {
    static_assert(!has_bit(within(longest_path), region_size - 1), "the cell after a covered one is in the region");
    RegionSlices slices = 0;
    for (const auto& [cell, cover] : covered_) {
        covered_set_[cell.y][cell.z] |= uint64_t{1} << cell.x;
        slices |= uint64_t{1} << cell.y;
    }

    barriers_.clear(slices);
    vectorised([&] {
        for (const CoveredCell covered : covered_) {
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis) {
                const Face low = all_faces[2 * static_cast<size_t>(axis)];
                const Offset next = covered.cell + Offset::along(axis, 1);
                unsigned quarters = covered.cover.of(opposite(low));
                if (has_bit(covered_set_[next.y][next.z], next.x)) {
                    quarters |= cover_at(next, tables).of(low);
                }
                barriers_.add_if(covered.cover.closes(low), axis, covered.cell);
                barriers_.add_if(quarters == LightCover::whole_side, axis, next);
            }
        }
    });
    for_each_bit(slices, [&](int y) { covered_set_[y] = {}; });
}

// The cell must be in a chunk that is loaded.
LightCover LightRegion::cover_at(Offset cell, const MeshTables& tables) const {
    const BlockPos pos{cell.x - region_margin, cell.y - region_margin, cell.z - region_margin};
    const ChunkKey place = chunk_of(pos);
    const LocalPos local = local_of(pos);
    const Chunk& chunk = *around_->chunk(place.x, place.y, place.z);
    return tables.cover(chunk.palette()[chunk.slice(local.y).at(local.x, local.z)]);
}

void LightRegion::read_slice_of_region(int y, std::array<SliceReader, 9>& readers) {
    const int dy = (y - region_margin) >> chunk_shift;
    const bool has_sea = has_bit(sea_slices_, y);
    const unsigned wanted = 1U << open_flag | unsigned{has_sea} << water_flag;
    const uint64_t near = within(longest_path - distance_from(wanted_, y));

#pragma GCC unroll 3
    for (int dz = -1; dz <= 1; ++dz) {
        const Overlap zs(dz);
        const auto read_part = [&](int dx) -> const ByFlag<SliceBits>& {
            const Chunk* chunk = around_->chunk(dx, dy, dz);
            const PaletteFlags& flags = flags_[dy + 1][ColumnsAround::place(dx, dz)];
            SliceReader& reader = readers[ColumnsAround::place(dx, dz)];
            if (chunk == nullptr || ((flags.of_any() ^ flags.of_all()) & wanted) == 0) {
                return reader.fill(chunk != nullptr ? flags.of_all() : 0, wanted);
            }
            return reader.read(chunk->slice((y - region_margin) & (chunk_size - 1)),
                               {Overlap(dx).from_region(near), zs.from_region(near)}, flags, wanted);
        };
        const ByFlag<SliceBits>& west = read_part(-1);
        const ByFlag<SliceBits>& middle = read_part(0);
        const ByFlag<SliceBits>& east = read_part(1);

        const auto row = [&](int flag, int z) {
            return Overlap(-1).into_region(west[flag][z]) | Overlap(0).into_region(middle[flag][z]) |
                   Overlap(1).into_region(east[flag][z]);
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
        std::array<SliceReader, 9> readers; // by column
        vectorised([&] { for_each_bit(unread, [&](int y) { read_slice_of_region(y, readers); }); });
        read_slices_ |= unread;
    }
}

} // namespace farvox::client
