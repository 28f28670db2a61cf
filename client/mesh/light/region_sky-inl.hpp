// The cells of the region that are under the open sky, and its columns of sea.
#if defined(FARVOX_REGION_SKY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_REGION_SKY_INL
#undef FARVOX_REGION_SKY_INL
#else
#define FARVOX_REGION_SKY_INL
#endif

#include "client/mesh/cubes/cell_list-inl.hpp"
#include "client/mesh/light/light_region.hpp"
#include "client/mesh/neighbourhood.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

class RegionSky {
public:
    // Sets all of `sky`, to the cells above their column's sky height. A column that is not loaded has none.
    HWY_NOINLINE void find(const Neighbourhood& around, RegionSet& sky) {
        const auto bottom = static_cast<int16_t>(around.key().y * chunk_size - region_margin);
        find_starts(around, bottom);
        uint64_t any_sea = 0;
        for (int z = 0; z < region_size; ++z) {
            any_sea |= under_sea_[z];
        }
        sea_slices_ = any_sea == 0 ? 0 : ~uint64_t{0} >> std::max(0, region_size - 1 - (sea_top - bottom));

        if (lowest_start_ == highest_start_) {
            for (int y = 0; y < region_size; ++y) {
                fill<region_size>(long_rows, y >= lowest_start_ ? ~uint64_t{0} : 0, sky.slice(y));
            }
        } else {
            compare_starts(sky);
        }
    }

    RegionSlices slices_with_sky() const { return ~uint64_t{0} << lowest_start_; }
    RegionSlices slices_with_shade() const { return ~(~uint64_t{0} << highest_start_); }

    // The columns whose top is the sea's surface, and the slices below that if there are any.
    const uint64_t* under_sea() const { return under_sea_.data(); }
    RegionSlices slices_with_sea() const { return sea_slices_; }

private:
    // The top slice is too far away to matter, so it takes the columns whose sky starts higher still.
    HWY_INLINE void find_starts(const Neighbourhood& around, int16_t bottom) {
        constexpr hn::CappedTag<int16_t, region_margin> heights;
        constexpr hn::Rebind<uint8_t, decltype(heights)> narrow;
        constexpr int lanes = hn::MaxLanes(heights);
        std::array<int16_t, region_margin> missing; // NOLINT(*-member-init): filled next
        missing.fill(limits::world_top + chunk_size);

        const auto top = hn::Set(heights, region_size - 1);
        auto lowest = top;
        auto highest = hn::Zero(heights);
        under_sea_ = {};
        for (int piece = 0; piece < 16; ++piece) {
            const BlockPos corner{(piece % 4 - 1) * region_margin, 0, (piece / 4 - 1) * region_margin};
            const ColumnRecord* record = around.record(corner.x >> chunk_shift, corner.z >> chunk_shift);
            const int16_t* row =
                record != nullptr ? &record->sky_height[local_of(corner).column_index()] : missing.data();
            for (int z = corner.z + region_margin; z < corner.z + 2 * region_margin; ++z) {
                for (int n = 0; n < region_margin; n += lanes) {
                    const int x = corner.x + region_margin + n;
                    const auto height = hn::LoadU(heights, row + n);
                    const auto above_bottom = height + hn::Set(heights, static_cast<int16_t>(1 - bottom));
                    const auto start = hn::Min(hn::Max(above_bottom, hn::Zero(heights)), top);
                    lowest = hn::Min(lowest, start);
                    highest = hn::Max(highest, start);
                    hn::StoreU(hn::DemoteTo(narrow, start), narrow, &starts_[z * region_size + x]);
                    if (bottom <= sea_top) {
                        under_sea_[z] |= bits_of(heights, hn::Eq(height, hn::Set(heights, sea_top))) << x;
                    }
                }
                row += record != nullptr ? chunk_size : 0;
            }
        }

        std::array<int16_t, lanes> each; // NOLINT(*-member-init): filled next
        hn::StoreU(lowest, heights, each.data());
        lowest_start_ = std::ranges::min(each);
        hn::StoreU(highest, heights, each.data());
        highest_start_ = std::ranges::max(each);
    }

    // Slice y is the columns whose start is at most y. That is decided a bit at a time from the lowest up, for all y at
    // once: each bit of the starts turns the answers for the bits below it into twice as many.
    HWY_INLINE void compare_starts(RegionSet& sky) const {
        fill<region_size>(long_rows, ~uint64_t{0}, sky.slice(0));
        for (int bit = 1; bit < region_size; bit *= 2) {
            HWY_ALIGN std::array<uint64_t, region_size> have_bit; // NOLINT(*-member-init): filled next
            const ByteVec wanted = hn::Set(bytes, static_cast<uint8_t>(bit));
            for (int z = 0; z < region_size; ++z) {
                have_bit[z] = bits_where<region_size>(bytes, [&](int x) HWY_ATTR {
                    return hn::TestBit(hn::Load(bytes, &starts_[z * region_size + x]), wanted);
                });
            }
            for (int y = 0; y < bit; ++y) {
                for (int z = 0; z < region_size; z += long_row_lanes) {
                    const LongRows lack_bit = hn::Not(hn::Load(long_rows, &have_bit[z]));
                    const LongRows so_far = hn::Load(long_rows, sky.slice(y) + z);
                    hn::Store(so_far & lack_bit, long_rows, sky.slice(y) + z);
                    hn::Store(so_far | lack_bit, long_rows, sky.slice(y + bit) + z);
                }
            }
        }
    }

    // By z, then x: the slice in which each column comes under the sky.
    alignas(64) std::array<uint8_t, region_area> starts_{};
    int lowest_start_ = 0;
    int highest_start_ = 0;

    alignas(64) std::array<uint64_t, region_size> under_sea_{};
    RegionSlices sea_slices_ = 0;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
