// The light of a padded chunk as the flood finds it, a set of cells for each bit of each channel, and its unpacking.
#if defined(FARVOX_LIGHT_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_LIGHT_PLANES_INL
#undef FARVOX_LIGHT_PLANES_INL
#else
#define FARVOX_LIGHT_PLANES_INL
#endif

#include "client/mesh/light/region_cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

// The flood works on blocks of eight rows.
constexpr int block_rows = 8;
constexpr int blocks_per_slice = region_size / block_rows;
constexpr int region_blocks = region_area / block_rows;

constexpr int sky_channel = 0;
constexpr int channel_count = 4;
constexpr int bits_per_channel = 4;

// From a bit of a row of the region to that of PaddedBits.
constexpr int region_shift = region_margin - 1;

class LightPlanes {
public:
    // Gives the cells under the sky its full light, and makes all others dark.
    HWY_NOINLINE void start(const RegionSet& sky, SliceRange wanted) {
        for (int y = wanted.first; y <= wanted.last; ++y) {
            for (int z = first_padded_z; z < end_padded_z; z += long_row_lanes) {
                const LongRows cells = hn::Load(long_rows, sky.slice(y + region_margin) + region_margin + z);
                for (int bit = 0; bit < bits_per_channel; ++bit) {
                    hn::Store(hn::ShiftRight<region_shift>(cells), long_rows, &planes_[bit].row(y, z));
                }
            }
        }
        for (const int y : SetBits(std::exchange(coloured_, 0) & slices_near({}, 0))) {
            for (PaddedBits& plane : std::span(planes_).subspan(bits_per_channel)) {
                fill<PaddedBits::slice_stride>(long_rows, 0, &plane.row(y - region_margin, first_padded_z));
            }
        }
    }

    // Where a bit of a channel is kept for the region's blocks, each at its offset_of().
    uint64_t* plane(int channel, int bit) {
        return &planes_[channel * bits_per_channel + bit].row(first_spare_y, first_padded_z);
    }

    // Those outside the padded chunk take turns in the spare slices, which are never read. That saves the flood a
    // branch.
    static HWY_INLINE size_t offset_of(size_t block) {
        static constexpr auto offsets = [] {
            std::array<uint16_t, region_blocks> all{};
            for (size_t n = 0; n < all.size(); ++n) {
                all[n] = static_cast<uint16_t>(n * block_rows % (PaddedBits::spare_slices * PaddedBits::slice_stride));
            }
            for (int y = -1; y <= chunk_size; ++y) {
                for (int z = first_padded_z; z < end_padded_z; z += block_rows) {
                    all[((y + region_margin) * region_size + z + region_margin) / block_rows] =
                        static_cast<uint16_t>((y - first_spare_y) * PaddedBits::slice_stride + z - first_padded_z);
                }
            }
            return all;
        }();
        return offsets[block];
    }

    // Notes where lamps' light has been added.
    void mark_coloured(RegionSlices slices) { coloured_ |= slices; }

    HWY_NOINLINE void unpack(SliceRange wanted, LightField& field) const {
        for (int y = wanted.first; y <= wanted.last; ++y) {
            if (has_bit(coloured_, y + region_margin)) {
                unpack_slice<8, 8>(y, field);
            } else {
                unpack_slice<bits_per_channel, 0>(y, field);
            }
        }
    }

    HWY_NOINLINE void find_steps(SliceRange wanted, const LightBarriers& barriers, ChunkLight& light) {
        for (int y = wanted.first; y <= wanted.last; ++y) {
            const bool is_coloured = has_bit(coloured_ | coloured_ << 1U, y + region_margin);
            for (int z = -long_row_lanes; z <= chunk_size; z += long_row_lanes) {
                LongRows steps[] = {hn::Zero(long_rows), hn::Zero(long_rows), hn::Zero(long_rows)};
                for (int channel = 0; channel < (is_coloured ? channel_count : 1); ++channel) {
                    for (int bit = 0; bit < bits_per_channel; ++bit) {
                        const PaddedBits& set = planes_[channel * bits_per_channel + bit];
                        const LongRows cells = load(set, y, z);
                        steps[0] = steps[0] | (cells ^ hn::ShiftLeft<1>(cells));
                        steps[1] = steps[1] | (cells ^ load(set, y - 1, z));
                        steps[2] = steps[2] | (cells ^ load(set, y, z - 1));
                    }
                }
                for (int axis = 0; axis < 3; ++axis) {
                    hn::Store(steps[axis], long_rows, &light.steps[axis].row(y, z));
                }
            }
        }

        light.has_closed_sides = (widened(barriers.slices()) & slices_near(wanted, 0)) != 0;
        if (light.has_closed_sides) {
            add_barriers(wanted, barriers, light);
        }
    }

private:
    static constexpr int first_spare_y = -1 - PaddedBits::spare_slices;

    // A byte for each cell of a row from `first` on, with a bit for each of the rows that `row_of_bit(n)` gives.
    template <int Count, typename RowOfBit>
    static HWY_INLINE ByteVec to_bytes(int first, RowOfBit row_of_bit) {
        ByteVec cells = hn::Zero(bytes);
#pragma GCC unroll 8
        for (int bit = 0; bit < Count; ++bit) {
            const ByteVec with_bit = cells + hn::Set(bytes, static_cast<uint8_t>(1U << bit));
            cells = hn::IfThenElse(mask_of(bytes, row_of_bit(bit) >> first), with_bit, cells);
        }
        return cells;
    }

    // Each row spills into the next, which is written after it.
    template <int LowPlanes, int HighPlanes>
    HWY_INLINE void unpack_slice(int y, LightField& field) const {
        static_assert(std::endian::native == std::endian::little && byte_lanes <= field_slack);
        for (int z = -1; z <= chunk_size; ++z) {
            for (int x = 0; x < padded_size; x += byte_lanes) {
                const ByteVec low = to_bytes<LowPlanes>(x, [&](int n) { return planes_[n].row(y, z); });
                const ByteVec high = to_bytes<HighPlanes>(x, [&](int n) { return planes_[8 + n].row(y, z); });
                hn::StoreInterleaved2(low, high, bytes, reinterpret_cast<uint8_t*>(&field[padded_index(x - 1, y, z)]));
            }
        }
    }

    HWY_INLINE void add_barriers(SliceRange wanted, const LightBarriers& barriers, ChunkLight& light) {
        for (int y = wanted.first; y <= wanted.last; ++y) {
            if (!has_bit(widened(barriers.slices()), y + region_margin)) {
                fill<PaddedBits::slice_stride>(long_rows, 0, &beside_barrier_.row(y, first_padded_z));
                std::fill_n(&light.closed_sides[padded_index(-1, y, -1)], padded_area, 0);
                continue;
            }

            // By Face.
            HWY_ALIGN std::array<std::array<uint64_t, PaddedBits::slice_stride>, face_count>
                closed; // NOLINT(*-member-init)
            for (int z = first_padded_z; z < end_padded_z; z += long_row_lanes) {
                const auto at = [&](int axis, int more) HWY_ATTR {
                    const int row = (y + region_margin) * region_size + z + region_margin + more;
                    return hn::ShiftRight<region_shift>(hn::LoadU(long_rows, barriers.along(axis) + row));
                };
                const LongRows sides[] = {at(0, 0), hn::ShiftRight<1>(at(0, 0)), at(1, 0), at(1, region_size), at(2, 0),
                                          at(2, 1)};
                LongRows any = hn::Zero(long_rows);
                for (int side = 0; side < face_count; ++side) {
                    hn::Store(sides[side], long_rows, &closed[side][z - first_padded_z]);
                    any = any | sides[side];
                }
                hn::Store(any, long_rows, &beside_barrier_.row(y, z));
            }
            for (int z = -1; z <= chunk_size; ++z) {
                for (int x = 0; x < padded_size; x += byte_lanes) {
                    hn::StoreU(to_bytes<face_count>(x, [&](int side) { return closed[side][z - first_padded_z]; }),
                               bytes, &light.closed_sides[padded_index(x - 1, y, z)]);
                }
            }

            for (int z = -long_row_lanes; z <= chunk_size; z += long_row_lanes) {
                const LongRows cells = load(beside_barrier_, y, z);
                const LongRows before[] = {hn::ShiftLeft<1>(cells), load(beside_barrier_, y - 1, z),
                                           load(beside_barrier_, y, z - 1)};
                for (int axis = 0; axis < 3; ++axis) {
                    hn::Store(load(light.steps[axis], y, z) | cells | before[axis], long_rows,
                              &light.steps[axis].row(y, z));
                }
            }
        }
    }

    std::array<PaddedBits, size_t{channel_count} * bits_per_channel> planes_; // as the bits of a PackedLight
    RegionSlices coloured_ = 0; // in the other slices, all planes but the sky's are empty
    PaddedBits beside_barrier_;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
