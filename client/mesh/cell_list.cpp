// On rough ground a wrongly guessed branch costs more than several cells do, so there is none for a row or a cell.
// Instead each round takes the lowest cell of every row, a vector of rows at a time, and keeps the vectors with more.

// The scalar form too, as the measure of what the vectors gain.
#define HWY_COMPILE_ALL_ATTAINABLE

#include "client/mesh/cell_list.hpp"

#include "client/mesh/occluders.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/mesh/cell_list.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using RowTag = hn::CappedTag<RowBits, rows_per_group>;
using RowVec = hn::Vec<RowTag>;

constexpr RowTag row_tag;
constexpr size_t row_lanes = hn::MaxLanes(row_tag);

HWY_INLINE size_t one_if_any(RowVec rows) {
    return hn::AllTrue(row_tag, hn::Eq(rows, hn::Zero(row_tag))) ? 0 : 1;
}

// For each mask of lanes, the lanes that are not in it.
constexpr auto other_lanes = [] {
    std::array<std::array<uint8_t, row_lanes>, 1U << row_lanes> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask) {
        for (unsigned lane = 0, count = 0; lane < row_lanes; ++lane) {
            if (!has_bit(mask, static_cast<int>(lane))) {
                table[mask][count++] = static_cast<uint8_t>(lane);
            }
        }
    }
    return table;
}();

// Gives how many lanes it stored. Highway 1.0's CompressStore copies its table to the stack on every call.
HWY_INLINE size_t store_unless(hn::Mask<RowTag> left_out, RowVec values, uint32_t* out) {
    uint8_t mask = 0;
    hn::StoreMaskBits(row_tag, left_out, &mask);
    const RowVec lanes = hn::PromoteTo(row_tag, hn::LoadU(hn::Rebind<uint8_t, RowTag>(), other_lanes[mask].data()));
    hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(row_tag, lanes)), row_tag, out);
    return row_lanes - std::popcount(mask);
}

// As a float, a single bit has its place in the exponent, above a bias.
constexpr uint32_t exponent_bias = 127;

HWY_INLINE RowVec biased_place_of(RowVec bit) {
    const auto as_float = hn::ConvertTo(hn::RebindToFloat<RowTag>(), hn::BitCast(hn::RebindToSigned<RowTag>(), bit));
    return hn::ShiftRight<23>(hn::BitCast(row_tag, hn::Abs(as_float)));
}

// Of the faces that `bit` picks in the rows from `offset` on. The four corners are worked out side by side, two bits
// each, by the rule of corner_occlusion().
template <int Axis, int Step>
HWY_INLINE RowVec occlusion_of(const CellMask& occluders, size_t offset, RowVec bit) {
    const auto corners_if_solid = [&](int u, int v, uint32_t corners) HWY_ATTR {
        const Offset by =
            Offset::along(Axis, Step) + Offset::along(u_axis_of[Axis], u) + Offset::along(v_axis_of[Axis], v);
        const RowVec rows = hn::LoadU(row_tag, &occluders.shifted[by.x + 1].row(by.y, by.z) + offset);
        const auto open = hn::Eq(hn::And(rows, bit), hn::Zero(row_tag));
        return hn::AndNot(hn::VecFromMask(row_tag, open), hn::Set(row_tag, corners << Quad::occlusion_shift));
    };
    const RowVec along_u = hn::Or(corners_if_solid(-1, 0, 0x11), corners_if_solid(1, 0, 0x44));
    const RowVec along_v = hn::Or(corners_if_solid(0, -1, 0x05), corners_if_solid(0, 1, 0x50));
    const RowVec diagonal = hn::Or(hn::Or(corners_if_solid(-1, -1, 0x01), corners_if_solid(1, -1, 0x04)),
                                   hn::Or(corners_if_solid(-1, 1, 0x10), corners_if_solid(1, 1, 0x40)));
    return hn::Add(hn::Add(along_u, along_v), hn::Or(diagonal, hn::And(along_u, along_v)));
}

// A Step of 0 is for no occlusion.
template <int Axis, int Step>
HWY_INLINE uint32_t* take(BitGrid& cells, RowBits slices, const CellMask* occluders, uint32_t* HWY_RESTRICT out) {
    // The index of the first cell of each vector of rows that has cells left.
    std::array<uint16_t, chunk_area / row_lanes + 1> busy; // NOLINT(*-member-init): written before it is read
    size_t busy_count = 0;
    for (; slices != 0; slices &= slices - 1) {
        const int y = std::countr_zero(slices);
        for (int z = 0; z < chunk_size; z += row_lanes) {
            busy[busy_count] = static_cast<uint16_t>(LocalPos{0, y, z}.index());
            busy_count += one_if_any(hn::LoadU(row_tag, &cells.row(y, z)));
        }
    }

    const RowVec row_starts =
        hn::Sub(hn::ShiftLeft<chunk_shift>(hn::Iota(row_tag, 0)), hn::Set(row_tag, exponent_bias));
    while (busy_count != 0) {
        size_t kept = 0;
        for (size_t n = 0; n < busy_count; ++n) {
            const uint16_t first = busy[n];
            const size_t offset = BitGrid::offset_of_cell(first);
            RowBits* place = &cells.row(0, 0) + offset;
            const RowVec rows = hn::LoadU(row_tag, place);
            const RowVec rest = hn::And(rows, hn::Sub(rows, hn::Set(row_tag, 1)));
            const RowVec bit = hn::Xor(rows, rest);
            hn::StoreU(rest, row_tag, place);
            busy[kept] = first;
            kept += one_if_any(rest);

            RowVec found = hn::Add(hn::Add(hn::Set(row_tag, first), row_starts), biased_place_of(bit));
            if constexpr (Step != 0) {
                found = hn::Or(found, occlusion_of<Axis, Step>(*occluders, offset, bit));
            }
            out += store_unless(hn::Eq(rows, hn::Zero(row_tag)), found, out);
        }
        busy_count = kept;
    }
    return out;
}

} // namespace

uint32_t* take_cells(BitGrid& cells, RowBits slices, uint32_t* out) {
    return take<0, 0>(cells, slices, nullptr, out);
}

uint32_t* take_occluded_cells(BitGrid& cells, RowBits slices, Face face, const CellMask& occluders, uint32_t* out) {
    switch (face) {
    case Face::west:
        return take<0, -1>(cells, slices, &occluders, out);
    case Face::east:
        return take<0, 1>(cells, slices, &occluders, out);
    case Face::down:
        return take<1, -1>(cells, slices, &occluders, out);
    case Face::up:
        return take<1, 1>(cells, slices, &occluders, out);
    case Face::north:
        return take<2, -1>(cells, slices, &occluders, out);
    case Face::south:
        break;
    }
    return take<2, 1>(cells, slices, &occluders, out);
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox::client {

HWY_EXPORT(take_cells);
HWY_EXPORT(take_occluded_cells);

uint32_t* take_cells(BitGrid& cells, RowBits slices, uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(take_cells)(cells, slices, out);
}

uint32_t* take_occluded_cells(BitGrid& cells, RowBits slices, Face face, const CellMask& occluders, uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(take_occluded_cells)(cells, slices, face, occluders, out);
}

} // namespace farvox::client
#endif
