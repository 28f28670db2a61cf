// The flood works on sets, 64 cells to a word. From level 15 down, the cells with light n are the sources of n and the
// dark, open neighbours of all that is lit so far. Only the blocks of rows next to those that the last level lit are
// looked at, and only the cells from which that level can still reach the chunk.
#include "common/voxel/vector_targets.hpp"

#include "client/mesh/light_flood.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/mesh/light_flood.cpp"
#include <hwy/foreach_target.h>

#include "client/mesh/light/light_planes-inl.hpp"
#include "client/mesh/light/region_sky-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {
namespace {

constexpr int level_in(PackedLight light, int channel) {
    return (light >> (bits_per_channel * channel)) & max_light;
}

// Bit n: byte n is not zero.
constexpr RowBits busy_bytes(uint64_t word) {
    constexpr uint64_t low_bits = 0x7f7f'7f7f'7f7f'7f7f;
    constexpr uint64_t gather_top_bits = 0x0002'0408'1020'4081;
    return static_cast<RowBits>(((((word & low_bits) + low_bits) | word) & ~low_bits) * gather_top_bits >> 56U);
}

// The mesher has read the chunk and those beside it. The rest arrives while the sky is worked out.
void prefetch_region(const Neighbourhood& around) {
    for (int place = 0; place < 9; ++place) {
        const int dx = place % 3 - 1;
        const int dz = place / 3 - 1;
        const ColumnRecord* record = around.record(dx, dz);
        for (int z = Overlap(dz).first; record != nullptr && z < Overlap(dz).end; ++z) {
            __builtin_prefetch(&record->sky_height[LocalPos{Overlap(dx).first, 0, z}.column_index()]);
        }
    }
    for (int corner = 0; corner < 4; ++corner) {
        prefetch_slab(around.chunk(corner % 2 * 2 - 1, 0, corner / 2 * 2 - 1));
    }
}

class VectorFlood final : public LightFlood::Form {
public:
    void flood(const Neighbourhood& around, const LightTable& table, SliceRange wanted, LightField& field) override {
        prefetch_region(around);
        table_ = &table;
        wanted_ = wanted;
        for (int y = 0; y < region_size; ++y) {
            distances_[y] = static_cast<uint8_t>(distance_from(wanted, y));
        }
        sky_.find(around, lit_);
        cells_.start(around, table, wanted, sky_.slices_with_sea());
        planes_.start(lit_, wanted);

        flood_sky();
        if (!cells_.lamps().empty()) {
            flood_colours();
        }
        planes_.unpack(wanted, field);
    }

    void find_steps(SliceRange wanted, ChunkLight& light) override {
        planes_.find_steps(wanted, cells_.barriers(), light);
    }

private:
    using Blocks = std::span<const uint16_t>;

    // Those in which a step from the front may light something that matters.
    HWY_INLINE Blocks blocks_beside_front(int level) {
        const RegionSlices slices = widened(front_slices_) & may_be_dark_ & slices_near(wanted_, level - 1);
        cells_.read(widened(slices));
        uint16_t* end = blocks_.data();
        for (const int y : SetBits(slices)) {
            const uint64_t near = widened(front_rows_[y]) | front_rows_[y - 1] | front_rows_[y + 1];
            const uint64_t useful = dark_rows_[y] & cells_within[level - 1 - distances_[y]][region_size / 2];
            end = list_bits<blocks_per_slice>(busy_bytes(near & useful), y * blocks_per_slice, end);
        }
        fill<region_size>(long_rows, 0, front_rows_.data());
        front_slices_ = 0;
        return {blocks_.data(), end};
    }

    // Finds the cells that one step reaches, without lighting them yet.
    template <bool HasBarriers>
    HWY_NOINLINE void spread(Blocks blocks, int level) {
        const uint64_t* open = cells_.set(LightTable::open).rows.data();
        uint64_t* reached = reached_.rows.data();
        for (const size_t block : blocks) {
            const size_t y = block / blocks_per_slice;
            const size_t first_z = block * block_rows % region_size;
            const uint64_t* near = &cells_within[level - 1 - distances_[y]][first_z];
            const LightBarriers::OfSlice cuts = cells_.barriers().of_slice(y);
            for (int n = 0; n < block_rows; n += long_row_lanes) {
                const size_t row = block * block_rows + n;
                const auto lit = [&](ptrdiff_t more) HWY_ATTR { return hn::LoadU(long_rows, &lit_.rows[row] + more); };
                const auto unless_cut = [&](const uint64_t* cut, LongRows cells) HWY_ATTR {
                    return HasBarriers ? hn::AndNot(hn::LoadU(long_rows, cut + first_z + n), cells) : cells;
                };
                const LongRows beside_lit =
                    unless_cut(cuts.west, hn::ShiftLeft<1>(lit(0))) | hn::ShiftRight<1>(unless_cut(cuts.west, lit(0))) |
                    unless_cut(cuts.down, lit(-region_size)) | unless_cut(cuts.up, lit(region_size)) |
                    unless_cut(cuts.north, lit(-1)) | unless_cut(cuts.north + 1, lit(1));
                const LongRows dark =
                    hn::AndNot(lit(0), hn::Load(long_rows, open + row) & hn::Load(long_rows, near + n));
                hn::Store(beside_lit & dark, long_rows, reached + n);
            }
            reached += block_rows;
        }
    }

    // Tinted glass takes the light that reaches it at a lower level, so until then it is closed to this channel.
    HWY_NOINLINE void filter(Blocks blocks, int channel, int level) {
        const RegionSet& tinted = cells_.set(LightTable::tinted);
        uint64_t* reached = reached_.rows.data();
        for (const size_t block : blocks) {
            const uint64_t clear_rows = bits_where<block_rows>(long_rows, [&](int n) HWY_ATTR {
                const LongRows glass = hn::Load(long_rows, &tinted.rows[block * block_rows + n]);
                return hn::Eq(hn::Load(long_rows, reached + n) & glass, hn::Zero(long_rows));
            });
            for (const int n : SetBits(static_cast<uint8_t>(~clear_rows))) {
                const auto row = static_cast<uint16_t>(block * block_rows + n);
                for (const int x : SetBits(reached[n] & tinted.rows[row])) {
                    const int lost = level_in(table_->lost_in(cells_.state_at(row * region_size + x)), channel);
                    if (const Lamps glass{uint64_t{1} << x, row}; lost != 0) {
                        reached[n] ^= glass.cells;
                        cells_.set(LightTable::open).rows[row] ^= glass.cells;
                        closed_glass_.push_back(glass);
                        sources_[std::max(level - lost, 0)].push_back(glass);
                    }
                }
            }
            reached += block_rows;
        }
    }

    // Lights the cells that were reached, which become the front.
    HWY_NOINLINE void settle(Blocks blocks, int channel, int level) {
        static_assert(std::endian::native == std::endian::little);
        auto* front_blocks = reinterpret_cast<uint8_t*>(front_rows_.data());
        uint64_t* planes = planes_.plane(channel, 0);
        const ptrdiff_t plane_stride = planes_.plane(0, 1) - planes_.plane(0, 0);
        const uint64_t* reached = reached_.rows.data();
        for (const size_t block : blocks) {
            const size_t offset = LightPlanes::offset_of(block);
            front_blocks[block] = static_cast<uint8_t>(~bits_where<block_rows>(long_rows, [&](int n) HWY_ATTR {
                const LongRows cells = hn::Load(long_rows, reached + n);
                add_to(&lit_.rows[block * block_rows + n], cells);
                for (int bit = 0; bit < bits_per_channel; ++bit) {
                    if (has_bit(level, bit)) {
                        add_to(planes + bit * plane_stride + offset + n, hn::ShiftRight<region_shift>(cells));
                    }
                }
                return hn::Eq(cells, hn::Zero(long_rows));
            }));
            reached += block_rows;
        }
        front_slices_ = non_zero<region_size>(long_rows, front_rows_.data());
    }

    static HWY_INLINE void add_to(uint64_t* set, LongRows cells) {
        hn::Store(hn::Load(long_rows, set) | cells, long_rows, set);
    }

    void step(int channel, int level) {
        if (front_slices_ == 0) {
            return;
        }
        const Blocks blocks = blocks_beside_front(level);
        if (cells_.barriers().slices() != 0) {
            spread<true>(blocks, level);
        } else {
            spread<false>(blocks, level);
        }
        if (channel != sky_channel && cells_.has(LightTable::tinted)) {
            filter(blocks, channel, level);
        }
        settle(blocks, channel, level);
    }

    // The water of the columns whose top is the sea's surface joins the front.
    void add_sea() {
        const RegionSlices slices = sky_.slices_with_sea() & slices_near(wanted_, shade_light - 1);
        if (slices == 0 || !cells_.has(LightTable::water)) {
            return;
        }
        cells_.read(widened(slices));
        const std::array<uint64_t, region_size> front = front_rows_;
        uint16_t* end = blocks_.data();
        uint64_t* reached = reached_.rows.data();
        for (const int y : SetBits(slices)) {
            end = list_bits<blocks_per_slice>(UINT8_MAX, y * blocks_per_slice, end);
            const uint64_t* near = cells_within[shade_light - 1 - distances_[y]].data();
            for (int z = 0; z < region_size; z += long_row_lanes, reached += long_row_lanes) {
                const LongRows sea = hn::Load(long_rows, cells_.set(LightTable::water).slice(y) + z) &
                                     hn::Load(long_rows, sky_.under_sea() + z) & hn::Load(long_rows, near + z);
                hn::Store(hn::AndNot(hn::Load(long_rows, lit_.slice(y) + z), sea), long_rows, reached);
            }
        }
        settle({blocks_.data(), end}, sky_channel, shade_light);
        std::ranges::transform(front, front_rows_, front_rows_.begin(), std::bit_or());
        front_slices_ = non_zero<region_size>(long_rows, front_rows_.data());
    }

    // `lit_` holds the sky.
    void flood_sky() {
        may_be_dark_ = sky_.slices_with_shade();
        front_slices_ = sky_.slices_with_sky() & (may_be_dark_ << 1U | 1U) & slices_near(wanted_, longest_path);
        front_rows_ = {};
        dark_rows_.fill(~uint64_t{0});
        for (const int y : SetBits(front_slices_)) {
            front_rows_[y] = non_zero<region_size>(long_rows, lit_.slice(y));
            dark_rows_[y] = ~bits_where<region_size>(long_rows, [&](int z) HWY_ATTR {
                return hn::Eq(hn::Load(long_rows, lit_.slice(y) + z), hn::Set(long_rows, ~uint64_t{0}));
            });
        }
        for (int level = longest_path; level > 0; --level) {
            step(sky_channel, level);
            if (level == shade_light) {
                add_sea();
            }
        }
    }

    HWY_INLINE void add_sources(int channel, int level) {
        for (const Lamps& source : sources_[level]) {
            const uint64_t cells = source.cells & ~lit_.rows[source.row];
            lit_.rows[source.row] |= cells;
            front_rows_[source.row / region_size] |= uint64_t{1} << source.row % region_size;
            front_slices_ |= RegionSlices{1} << source.row / region_size;
            const size_t offset = LightPlanes::offset_of(source.row / block_rows) + source.row % block_rows;
            for (const int bit : SetBits(level)) {
                planes_.plane(channel, bit)[offset] |= cells >> region_shift;
            }
        }
    }

    void flood_colours() {
        RegionSlices used = ~RegionSlices{0};
        may_be_dark_ = ~RegionSlices{0};
        dark_rows_.fill(~uint64_t{0});
        for (int channel = sky_channel + 1; channel < channel_count; ++channel) {
            clear(lit_, std::exchange(used, 0));
            front_rows_ = {};
            front_slices_ = 0;
            for (std::vector<Lamps>& sources : sources_) {
                sources.clear();
            }
            for (const Lamps& lamps : cells_.lamps()) {
                const int level = level_in(lamps.light, channel);
                const int steps_left = level - 1 - distances_[lamps.row / region_size];
                if (steps_left >= 0 && (lamps.cells & cells_within[steps_left][lamps.row % region_size]) != 0) {
                    sources_[level].push_back(lamps);
                }
            }

            for (int level = max_light; level > 0; --level) {
                step(channel, level);
                add_sources(channel, level);
                used |= front_slices_;
            }
            for (const Lamps& glass : closed_glass_) {
                cells_.set(LightTable::open).rows[glass.row] |= glass.cells;
            }
            closed_glass_.clear();
            planes_.mark_coloured(used);

            // Corners need the barriers around even the faintest light.
            cells_.read(widened(used & slices_near(wanted_, 0)));
        }
    }

    const LightTable* table_ = nullptr;
    SliceRange wanted_;
    std::array<uint8_t, region_size> distances_{}; // of each slice from those

    RegionSky sky_;
    RegionCells cells_;
    LightPlanes planes_;

    // Of the channel that is being flooded.
    RegionSet lit_;
    RegionSlices may_be_dark_ = 0;
    std::array<uint64_t, region_size> dark_rows_{};         // by y, bit z: the rows that may have a dark cell
    std::array<std::vector<Lamps>, max_light + 1> sources_; // by level
    std::vector<Lamps> closed_glass_;

    // The rows in which the last level lit something.
    RegionSlices front_slices_ = 0;
    alignas(64) std::array<uint64_t, region_size> front_rows_{};

    List<region_blocks> blocks_{};
    RegionSet reached_; // the rows of those blocks, one after another
};

} // namespace

std::unique_ptr<LightFlood::Form> make_flood() {
    return std::make_unique<VectorFlood>();
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox::client {

HWY_EXPORT(make_flood);

LightFlood::LightFlood() : form_(HWY_DYNAMIC_DISPATCH(make_flood)()) {}

} // namespace farvox::client
#endif
