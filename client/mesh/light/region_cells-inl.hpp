// What the region's cells do to light, as sets: open cells, water, tinted glass, lamps, and the barriers between cells.
#if defined(FARVOX_REGION_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_REGION_CELLS_INL
#undef FARVOX_REGION_CELLS_INL
#else
#define FARVOX_REGION_CELLS_INL
#endif

#include "client/mesh/cubes/cell_list-inl.hpp"
#include "client/mesh/light/light_region.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "common/voxel/row_masks.hpp"

#include <vector>

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

HWY_INLINE void clear(RegionSet& set, RegionSlices slices) {
    for (const int y : SetBits(slices)) {
        fill<region_size>(long_rows, 0, set.slice(y));
    }
}

// The steps between open cells that light cannot take, because slabs or stairs close the side between them.
class LightBarriers {
public:
    // The cells of a slice that are cut off on these sides.
    struct OfSlice {
        const uint64_t* west;
        const uint64_t* down;
        const uint64_t* up;
        const uint64_t* north;
    };

    void reset() {
        for (RegionSet& set : sets_) {
            clear(set, slices());
        }
        covered_slices_ = 0;
    }

    // Cuts some cells of a row off from the cells before them.
    void add(int axis, size_t row, uint64_t cells) { sets_[axis].rows[row] |= cells; }

    // That slice has cells with covers.
    void include(int y) { covered_slices_ |= RegionSlices{1} << y; }

    RegionSlices covered_slices() const { return covered_slices_; }

    // Those that may have barriers.
    RegionSlices slices() const { return covered_slices_ | covered_slices_ << 1U; }

    // Where it has none, the rows are those of the first slice, which never has any and so stays in the nearest cache.
    HWY_INLINE OfSlice of_slice(size_t y) const {
        const auto rows_of = [&](int axis, RegionSlices having, size_t slice) {
            return along(axis) + region_size * slice * (having >> slice & 1U);
        };
        return {rows_of(0, covered_slices_, y), rows_of(1, slices(), y), rows_of(1, slices(), y + 1),
                rows_of(2, covered_slices_, y)};
    }

    // The cells that are cut off from the cell before them.
    const uint64_t* along(int axis) const { return sets_[axis].rows.data(); }

private:
    std::array<RegionSet, 3> sets_;
    RegionSlices covered_slices_ = 0;
};

// Large, and meant to be reused. A cell is `y * region_area + z * region_size + x`.
class RegionCells {
public:
    // Finds the lamps that bear on the light of `wanted`, and prepares for read(). Cells that are too far from there
    // for light to arrive may be misread. `around` and `table` must outlive the use of what is loaded.
    HWY_NOINLINE void start(const Neighbourhood& around, const LightTable& table, SliceRange wanted,
                            RegionSlices with_sea) {
        table_ = &table;
        wanted_ = wanted;
        with_sea_ = with_sea;
        read_slices_ = 0;
        present_ = 0;
        barriers_.reset();
        for (int n = 0; n < 27; ++n) {
            Neighbour& neighbour = neighbours_[n];
            const Chunk* chunk = around.chunk(n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1);
            neighbour.chunk = chunk != nullptr ? chunk : &missing_;
            neighbour.flags.assign(neighbour.chunk->palette(), chunk != nullptr ? table.flags() : &no_flags);
            present_ |= neighbour.flags.of_any();
        }

        lamps_.clear();
        if (has(LightTable::lamp)) {
            find_lamps();
        }
    }

    // Makes the sets valid in these slices, and the barriers between them. Light seldom gets far, so most slices are
    // never read. Each reading has its fixed costs, so it takes in a few slices more.
    HWY_INLINE void read(RegionSlices slices) {
        const RegionSlices reachable = slices_near(wanted_, longest_path) & ~read_slices_;
        if (const RegionSlices needed = slices & reachable; needed != 0) {
            read_slices(read_slices_ == 0 ? needed : reachable & widened(widened(widened(needed))));
        }
    }

    bool has(LightTable::Flag flag) const { return has_bit(present_, flag); }

    // Valid if the region has() any. Water is read only in the slices with sea.
    RegionSet& set(LightTable::Flag flag) { return sets_[flag]; }

    std::span<const Lamps> lamps() const { return lamps_; }
    const LightBarriers& barriers() const { return barriers_; }

    HWY_INLINE StateId state_at(uint32_t cell) const {
        const auto part = [](uint32_t coordinate) { return coordinate % region_size + region_margin; };
        const uint32_t x = part(cell);
        const uint32_t y = part(cell / region_area);
        const uint32_t z = part(cell / region_size);
        const Chunk& chunk = *neighbours_[y / chunk_size * 9 + z / chunk_size * 3 + x / chunk_size].chunk;
        return chunk.palette()[scattered_index(chunk, x % chunk_size, y % chunk_size, z % chunk_size)];
    }

private:
    struct Neighbour {
        const Chunk* chunk = nullptr;
        PaletteFlags flags;
    };

    // One flag's masks of one chunk.
    struct Part {
        const RowBits* first_row;
        ptrdiff_t slice_stride;
    };

    // Gives the flags that vary within the chunk to `parts_[dx + 1]`.
    void read_chunk(Offset place, RowBits slices, unsigned flags) {
        const Neighbour& neighbour = neighbour_at(place);
        MaskTargets masks{flags & (neighbour.flags.of_any() ^ neighbour.flags.of_all()), ChunkBits::slice_stride};
        for (const int flag : SetBits(masks.wanted)) {
            masks.first_rows[flag] = &parts_[place.x + 1][flag].row(0, 0);
        }
        if (masks.wanted != 0) {
            constexpr uint64_t near = within(longest_path);
            read_masks(*neighbour.chunk, slices,
                       {Overlap(place.x).from_region(near), Overlap(place.z).from_region(near)}, neighbour.flags,
                       masks);
        }
    }

    const Neighbour& neighbour_at(Offset place) const {
        return neighbours_[(place.y + 1) * 9 + (place.z + 1) * 3 + place.x + 1];
    }

    Part part_of(Offset place, int flag) const {
        const PaletteFlags& flags = neighbour_at(place).flags;
        if (has_bit(flags.of_any() ^ flags.of_all(), flag)) {
            return {&parts_[place.x + 1][flag].row(0, 0), ChunkBits::slice_stride};
        }
        return {constant_slices_[has_bit(flags.of_all(), flag) ? 1 : 0].data(), 0};
    }

    // Puts the masks of three chunks side by side.
    HWY_INLINE void assemble(int dy, int dz, RowBits slices, int flag) {
        const Part parts[] = {part_of({-1, dy, dz}, flag), part_of({0, dy, dz}, flag), part_of({1, dy, dz}, flag)};
        const Overlap zs(dz);
        for (const int y : SetBits(slices)) {
            uint64_t* out = sets_[flag].slice(y + Overlap(dy).to_region) + zs.to_region + zs.first;
            for (int z = zs.first; z < zs.end; z += long_row_lanes, out += long_row_lanes) {
                const auto rows_of = [&](const Part& part) HWY_ATTR {
                    return hn::PromoteTo(long_rows, hn::Load(hn::Rebind<RowBits, LongRowTag>(),
                                                             part.first_row + y * part.slice_stride + z));
                };
                hn::Store(hn::ShiftRight<region_margin>(rows_of(parts[0])) |
                              hn::ShiftLeft<region_margin>(rows_of(parts[1])) |
                              hn::ShiftLeft<region_margin + chunk_size>(rows_of(parts[2])),
                          long_rows, out);
            }
        }
    }

    HWY_NOINLINE void read_flags(RegionSlices slices, unsigned flags) {
        for (int dy = -1; dy <= 1; ++dy) {
            const RowBits own = Overlap(dy).from_region(slices);
            for (int dz = -1; dz <= 1 && own != 0; ++dz) {
                for (int dx = -1; dx <= 1; ++dx) {
                    read_chunk({dx, dy, dz}, own, flags);
                }
                for (const int flag : SetBits(flags)) {
                    assemble(dy, dz, own, flag);
                }
            }
        }
    }

    // Leaves in slice y of a set only the cells from which light can arrive, and gives its rows that are not empty.
    HWY_INLINE uint64_t trim(RegionSet& set, int y) const {
        const uint64_t* near = cells_within[longest_path - distance_from(wanted_, y)].data();
        return ~bits_where<region_size>(long_rows, [&](int z) HWY_ATTR {
            const LongRows cells = hn::Load(long_rows, set.slice(y) + z) & hn::Load(long_rows, near + z);
            hn::Store(cells, long_rows, set.slice(y) + z);
            return hn::Eq(cells, hn::Zero(long_rows));
        });
    }

    // All but the sides that two cells above each other close only together.
    HWY_NOINLINE void find_barriers(int y) {
        RegionSet& covered = sets_[LightTable::covered];
        const uint64_t* cells = covered.slice(y);
        const uint64_t busy_rows = trim(covered, y);
        uint16_t* end = listed_.data();
        for (const int z : SetBits(busy_rows)) {
            end = list_bits(static_cast<RowBits>(cells[z]), z * region_size, end);
            end = list_bits(static_cast<RowBits>(cells[z] >> chunk_size), z * region_size + chunk_size, end);
            barriers_.include(y);
        }
        for (const uint16_t place : std::span(listed_.data(), end)) {
            quarters_[place] = table_->cover(state_at(y * region_area + place)).quarters();
        }

        for (const int z : SetBits(busy_rows)) {
            const uint32_t* own = &quarters_[z * size_t{region_size}];
            const auto closed = [&](Face side, ptrdiff_t to_neighbour = 0) HWY_ATTR {
                const Rows whole = hn::Set(rows, LightCover::whole_side << 4 * static_cast<unsigned>(side));
                return bits_where<region_size>(rows, [&](int x) HWY_ATTR {
                    const Rows beyond =
                        to_neighbour != 0 ? hn::ShiftRight<4>(hn::LoadU(rows, own + x + to_neighbour)) : hn::Zero(rows);
                    return hn::Eq(hn::AndNot(hn::Load(rows, own + x) | beyond, whole), hn::Zero(rows));
                });
            };
            const size_t row = size_t{region_size} * y + z;
            barriers_.add(0, row, closed(Face::west, -1));
            barriers_.add(1, row, closed(Face::down));
            barriers_.add(1, row + region_size, closed(Face::up));
            barriers_.add(2, row, closed(Face::north, -region_size));
            barriers_.add(2, row + 1, closed(Face::south));
        }
        for (const int z : SetBits(busy_rows)) {
            fill<region_size>(rows, 0, &quarters_[z * size_t{region_size}]);
        }
    }

    // Those, between slice y and the one below.
    HWY_NOINLINE void find_shared_floors(int y) {
        const uint64_t* upper = sets_[LightTable::covered].slice(y);
        const uint64_t* lower = sets_[LightTable::covered].slice(y - 1);
        for (const int z : SetBits(~bits_where<region_size>(long_rows, [&](int n) HWY_ATTR {
                 return hn::Eq(hn::Load(long_rows, upper + n) & hn::Load(long_rows, lower + n), hn::Zero(long_rows));
             }))) {
            const uint32_t row = y * region_size + z;
            for (const int x : SetBits(upper[z] & lower[z] & ~barriers_.along(1)[row])) {
                const uint32_t cell = row * region_size + x;
                const unsigned quarters = table_->cover(state_at(cell)).of(Face::down) |
                                          table_->cover(state_at(cell - region_area)).of(Face::up);
                barriers_.add(1, row, uint64_t{quarters == LightCover::whole_side} << x);
            }
        }
    }

    HWY_NOINLINE void read_slices(RegionSlices slices, bool with_lamps = false) {
        const bool has_sea = (slices & with_sea_) != 0;
        const unsigned others = 1U << LightTable::covered | unsigned{has_sea} << LightTable::water |
                                unsigned{with_lamps || !lamps_.empty()} << LightTable::tinted |
                                unsigned{with_lamps} << LightTable::lamp;
        read_flags(slices, 1U << LightTable::open | (others & present_));
        read_slices_ |= slices;
        if (has(LightTable::covered)) {
            for (const int y : SetBits(slices)) {
                find_barriers(y);
            }
            const RegionSlices covered = barriers_.covered_slices();
            for (const int y : SetBits(covered & covered << 1U & (slices | slices << 1U))) {
                find_shared_floors(y);
            }
        }
    }

    // The light of all a chunk's lamps, or 0 if they differ.
    PackedLight only_light_of(const Neighbour& neighbour) const {
        PackedLight only = 0;
        for (const StateId state : neighbour.chunk->palette()) {
            const PackedLight light = table_->given_off(state);
            if (light != 0 && only != 0 && light != only) {
                return 0;
            }
            only |= light;
        }
        return only;
    }

    // Those of one row and one chunk. Neighbours of one kind share an entry.
    HWY_INLINE void add_lamps(uint64_t cells, uint32_t row, PackedLight only_light) {
        if (only_light != 0) {
            lamps_.push_back({cells, static_cast<uint16_t>(row), only_light});
            return;
        }
        PackedLight last = 0;
        for (const int x : SetBits(cells)) {
            const PackedLight light = table_->given_off(state_at(row * region_size + x));
            if (light != std::exchange(last, light)) {
                lamps_.push_back({0, static_cast<uint16_t>(row), light});
            }
            lamps_.back().cells |= uint64_t{1} << x;
        }
    }

    HWY_NOINLINE void find_lamps() {
        RegionSlices slices = 0;
        int chunks_with_lamps = 0;
        std::array<PackedLight, 27> only_lights{};
        for (int n = 0; n < 27; ++n) {
            if (has_bit(neighbours_[n].flags.of_any(), LightTable::lamp)) {
                ++chunks_with_lamps;
                only_lights[n] = only_light_of(neighbours_[n]);
                slices |= Overlap(n / 9 - 1).into_region(whole_row) & slices_near(wanted_, longest_path);
            }
        }

        // Among many lamps all will be read in the end, which is quicker at once.
        if (chunks_with_lamps >= 9) {
            read_slices(slices, true);
        } else {
            read_flags(slices, 1U << LightTable::lamp);
        }

        RegionSet& lamps = sets_[LightTable::lamp];
        for (const int y : SetBits(slices)) {
            for (const int z : SetBits(trim(lamps, y))) {
                const int west = (y + region_margin) / chunk_size * 9 + (z + region_margin) / chunk_size * 3;
                for (int dx = -1; dx <= 1; ++dx) {
                    if (const uint64_t cells = lamps.slice(y)[z] & Overlap(dx).into_region(whole_row); cells != 0) {
                        add_lamps(cells, y * region_size + z, only_lights[west + dx + 1]);
                    }
                }
            }
        }
    }

    static constexpr std::array<SliceBits, 2> none_and_all() {
        std::array<SliceBits, 2> slices{};
        slices[1].fill(whole_row);
        return slices;
    }

    const LightTable* table_ = nullptr;
    SliceRange wanted_;
    RegionSlices with_sea_ = 0;
    RegionSlices read_slices_ = 0;

    // What stands in for a chunk that is not loaded: light does not enter it.
    static constexpr uint8_t no_flags = 0;
    const Chunk missing_{air};

    std::array<Neighbour, 27> neighbours_; // X fastest, then Z
    unsigned present_ = 0;                 // the flags that any of them has

    alignas(64) const std::array<SliceBits, 2> constant_slices_ = none_and_all();
    std::array<std::array<ChunkBits, PaletteFlags::flag_count>, 3> parts_;
    std::array<RegionSet, PaletteFlags::flag_count> sets_;
    List<region_area> listed_{};

    // Of one slice's covers, and empty outside find_barriers().
    alignas(64) std::array<uint32_t, region_area> quarters_{};

    std::vector<Lamps> lamps_;
    LightBarriers barriers_;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
