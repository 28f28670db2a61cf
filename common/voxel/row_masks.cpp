// The rows that a chunk lists are first sorted by kind, so that each kind is read in one loop with no branch to guess.
#include "common/voxel/vector_targets.hpp"

#include "common/voxel/row_masks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/voxel/row_masks.cpp"
#include <hwy/foreach_target.h>

#include "common/voxel/row_bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::HWY_NAMESPACE {
namespace {

constexpr int last = chunk_size - 1;

bool is_wide(const Chunk& chunk) {
    return chunk.palette().size() > slab::narrow_palette_size;
}

// The places in a palette that a span can name, and more.
constexpr std::array<uint8_t, chunk_size> first_values{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// Some of a chunk's slices.
struct Slices {
    HWY_INLINE Slices(const Chunk& chunk, RowBits chosen) { // NOLINT(*-member-init): set for `chosen`
        if (chunk.is_uniform()) {
            usual = {};
            return;
        }
        const auto* table = reinterpret_cast<const uint8_t*>(chunk.palette().data() + chunk.palette().size());
        mixed = chosen & slab::load<RowBits>(table + offsetof(slab::SliceTable, mixed));
        along_z = mixed & slab::load<RowBits>(table + offsetof(slab::SliceTable, along_z));
        std::memcpy(usual.data(), table + offsetof(slab::SliceTable, heads), sizeof(usual));
        for (const int y : SetBits(mixed)) {
            bodies[y] = table + size_t{2} * usual[y];
            usual[y] = slab::load<PaletteIndex>(bodies[y] + offsetof(slab::SliceHeader, usual));
        }
    }

    RowBits mixed = 0;
    RowBits along_z = 0;
    std::array<PaletteIndex, chunk_size> usual;
    std::array<const uint8_t*, chunk_size> bodies; // of the mixed ones
};

// Listed rows of a chunk that is not wide. It is large, so it starts out unset.
class RowList {
public:
    struct Entry {
        unsigned head;
        unsigned place; // 32 times y, and the row's number in its slice

        unsigned y() const { return place / chunk_size; }
        bool is_sparse() const { return static_cast<RowKind>(head & slab::kind_mask) == RowKind::sparse; }
    };

    // Of the slices `chosen`, the rows that cross `part`. A span is left out unless its head has `span_bits` under
    // `span_mask`.
    HWY_INLINE RowList(const Slices& slices, RowBits chosen, SlicePart part, slab::RowHead span_mask = 0,
                       slab::RowHead span_bits = 0) // NOLINT(*-member-init)
        : slices_(slices) {
        heads_[0] = 0;
        places_[0] = 0;
        uint16_t* end = places_.data() + 1;
        for (const int y : SetBits(chosen & slices.mixed)) {
            const uint8_t* body = slices.bodies[y];
            const RowBits listed = slab::load<RowBits>(body + offsetof(slab::SliceHeader, listed));
            const RowBits wanted = listed & (has_bit(slices.along_z, y) ? part.xs : part.zs);

            // In two halves, the second only where there is one, so as to stay within the slab's padding.
            constexpr size_t half = slab::padding_bytes;
            const uint8_t* heads = body + sizeof(slab::SliceHeader) +
                                   sizeof(slab::RowHead) * std::popcount(listed & ~wanted & (wanted - 1));
            slab::RowHead* copy = heads_.data() + (end - places_.data());
            std::memcpy(copy, heads, half);
            std::memcpy(copy + chunk_size / 2, heads + half * ((std::popcount(wanted) + 15) / chunk_size), half);
            end = list_bits(wanted, y * chunk_size, end);
        }
        sort(static_cast<int>(end - places_.data()), span_mask, span_bits);
    }

    // Each gives numbers for operator[]. Uniform rows are among the spans, and the others are sparse or dense.
    std::span<const uint16_t> spans() const { return {spans_.data(), spans_end_}; }
    std::span<const uint16_t> runs() const { return {runs_.data(), runs_end_}; }
    std::span<const uint16_t> others() const { return {others_.data(), others_end_}; }

    // The rest, which share their body with the row whose number is one lower.
    std::span<const uint16_t> repeats() const { return {repeats_.data(), repeats_end_}; }

    Entry operator[](size_t n) const { return {heads_[n], places_[n]}; }
    const uint8_t* body(Entry row) const { return slices_.bodies[row.y()] + (row.head >> slab::kind_bits); }

private:
    HWY_INLINE void sort(int count, slab::RowHead span_mask, slab::RowHead span_bits) {
        fill<chunk_size>(words, 0, heads_.data() + count);
        fill<chunk_size>(words, 0, places_.data() + count);
        uint16_t* spans = spans_.data();
        uint16_t* runs = runs_.data();
        uint16_t* others = others_.data();
        uint16_t* repeats = repeats_.data();
        for (int first = 1; first < count; first += chunk_size) {
            const auto having = [&](unsigned mask, unsigned bits) HWY_ATTR {
                return static_cast<RowBits>(bits_where<chunk_size>(words, [&](int n) HWY_ATTR {
                    return hn::Eq(hn::LoadU(words, &heads_[first + n]) & hn::Set(words, static_cast<uint16_t>(mask)),
                                  hn::Set(words, static_cast<uint16_t>(bits)));
                }));
            };
            const RowBits are_spans = having(slab::kind_mask, 0);
            const RowBits are_runs = having(slab::kind_mask, static_cast<unsigned>(RowKind::runs));
            const RowBits are_listed = whole_row >> std::max(0, first + chunk_size - count);
            spans = list_bits(are_spans & are_listed & having(span_mask, span_bits), first, spans);
            const RowBits are_repeats =
                ~are_spans & static_cast<RowBits>(bits_where<chunk_size>(words, [&](int n) HWY_ATTR {
                    const auto change = [&](const uint16_t* list) HWY_ATTR {
                        return hn::LoadU(words, list + first + n) ^ hn::LoadU(words, list + first + n - 1);
                    };
                    return hn::Eq(change(heads_.data()) | hn::ShiftRight<chunk_shift>(change(places_.data())),
                                  hn::Zero(words));
                }));
            runs = list_bits(are_runs & ~are_repeats, first, runs);
            others = list_bits(~(are_spans | are_runs | are_repeats), first, others);
            repeats = list_bits(are_repeats, first, repeats);
        }
        spans_end_ = spans;
        runs_end_ = runs;
        others_end_ = others;
        repeats_end_ = repeats;
    }

    const Slices& slices_;
    List<1 + chunk_area> heads_; // the first is no row
    List<1 + chunk_area> places_;
    List<chunk_area> spans_;
    List<chunk_area> runs_;
    List<chunk_area> others_;
    List<chunk_area> repeats_;
    const uint16_t* spans_end_;
    const uint16_t* runs_end_;
    const uint16_t* others_end_;
    const uint16_t* repeats_end_;
};

// Writes each row over 32 bytes that hold its slice's usual value, at 32 times `place >> Shift`.
template <int Shift>
HWY_INLINE void expand_rows(const RowList& list, uint8_t* cells) {
    const auto cells_of = [cells](RowList::Entry row) { return cells + size_t{row.place >> Shift} * chunk_size; };
    for (const uint16_t n : list.spans()) {
        const RowList::Entry row = list[n];
        const RowBytes value = hn::Set(row_bytes, static_cast<uint8_t>(slab::span_value(row.head)));
        for (int first = 0; first < chunk_size; first += row_byte_lanes) {
            const auto inside = mask_of(row_bytes, slab::span_cells(row.head) >> first);
            uint8_t* out = cells_of(row) + first;
            hn::StoreU(hn::IfThenElse(inside, value, hn::LoadU(row_bytes, out)), row_bytes, out);
        }
    }
    for (const uint16_t n : list.runs()) {
        const RowList::Entry row = list[n];
        expand_runs(list.body(row), cells_of(row));
    }
    for (const uint16_t n : list.others()) {
        if (const RowList::Entry row = list[n]; row.is_sparse()) {
            expand_sparse(list.body(row), cells_of(row));
        } else {
            std::memcpy(cells_of(row), list.body(row), chunk_size);
        }
    }
    for (const uint16_t n : list.repeats()) {
        for (int first = 0; first < chunk_size; first += row_byte_lanes) {
            hn::StoreU(hn::LoadU(row_bytes, cells_of(list[n - 1]) + first), row_bytes, cells_of(list[n]) + first);
        }
    }
}

// Writes each row's first or last cell over its slice's usual value, at its place.
HWY_INLINE void expand_row_ends(const Slices& slices, RowBits chosen, bool at_start, uint8_t* cells) {
    constexpr slab::RowHead ends_last = slab::span_head(whole_row, 0);
    const RowList list(slices, chosen, {}, at_start ? ends_last >> chunk_shift : ends_last, at_start ? 0 : ends_last);
    const unsigned end = at_start ? 0 : last;
    const RowBits up_to_end = (2U << end) - 1;
    for (const uint16_t n : list.spans()) {
        const RowList::Entry row = list[n];
        cells[row.place] = static_cast<uint8_t>(slab::span_value(row.head));
    }
    for (const uint16_t n : list.runs()) {
        const RowList::Entry row = list[n];
        const uint8_t* body = list.body(row);
        cells[row.place] = body[values_offset + std::popcount(slab::load<RowBits>(body) & up_to_end) - 1];
    }
    for (const uint16_t n : list.others()) {
        const RowList::Entry row = list[n];
        const uint8_t* body = list.body(row);
        const RowBits exceptions = slab::load<RowBits>(body);
        const size_t rank = std::popcount(exceptions & up_to_end) * (exceptions >> end & 1U);
        cells[row.place] = body[row.is_sparse() ? values_offset + rank : end];
    }
    for (const uint16_t n : list.repeats()) {
        cells[list[n].place] = cells[list[n - 1].place];
    }
}

// Writes each row's masks over those of its slice's usual value, for `Count` of the flags. Gives the flags that are
// left.
template <int Count>
HWY_NOINLINE unsigned read_rows(const RowList& list, const PaletteFlags& flags, unsigned wanted,
                                const MaskTargets& masks) {
    const FlagLookup flags_of(flags);
    RowBytes flag_bits[Count];
    std::array<RowBits*, Count> outs;    // NOLINT(*-member-init): filled next
    std::array<RowBits, Count> of_spans; // NOLINT(*-member-init): likewise, with a bit for each value
    for (int n = 0; n < Count; ++n, wanted &= wanted - 1) {
        flag_bits[n] = hn::Set(row_bytes, static_cast<uint8_t>(wanted & -wanted));
        outs[n] = masks.slice(std::countr_zero(wanted), 0);
        of_spans[n] = RowFlags(first_values.data(), flags_of).with(flag_bits[n]);
    }
    const ptrdiff_t gap = masks.slice_stride - chunk_size;
    const auto write = [&](RowList::Entry row, const auto& cells) HWY_ATTR {
        for (int n = 0; n < Count; ++n) {
            outs[n][row.place + row.y() * gap] = cells.with(flag_bits[n]);
        }
    };

    for (const uint16_t place : list.spans()) {
        const RowList::Entry row = list[place];
        for (int n = 0; n < Count; ++n) {
            RowBits& mask = outs[n][row.place + row.y() * gap];
            mask ^= (mask ^ row_of(of_spans[n], slab::span_value(row.head))) & slab::span_cells(row.head);
        }
    }
    for (const uint16_t place : list.runs()) {
        write(list[place], StoredRowFlags<RowKind::runs>(list.body(list[place]), flags_of));
    }
    for (const uint16_t place : list.others()) {
        if (const RowList::Entry row = list[place]; row.is_sparse()) {
            write(row, StoredRowFlags<RowKind::sparse>(list.body(row), flags_of));
        } else {
            write(row, RowFlags(list.body(row), flags_of));
        }
    }
    for (const uint16_t place : list.repeats()) {
        const RowList::Entry row = list[place];
        for (int n = 0; n < Count; ++n) {
            outs[n][row.place + row.y() * gap] = outs[n][list[place - 1].place + row.y() * gap];
        }
    }
    return wanted;
}

void read_wide_rows(const Chunk& chunk, RowBits slices, const PaletteFlags& flags, int flag, const MaskTargets& masks) {
    for (const int y : SetBits(slices)) {
        chunk.slice(y).for_each_listed([&](int n, const Row& row) {
            RowBits found = 0;
            row.for_each_run([&](RowBits run, PaletteIndex value) { found |= run & row_of(flags[value], flag); });
            masks.slice(flag, y)[n] = found;
        });
    }
}

void read_wide_side(const Chunk& chunk, Face side, RowBits slices, const PaletteFlags& flags,
                    const MaskTargets& masks) {
    const int across = side == Face::west || side == Face::north ? 0 : last;
    for (const int y : SetBits(slices)) {
        const Slice slice = chunk.slice(y);
        std::array<RowBits, PaletteFlags::flag_count> found{};
        for (int n = 0; n < chunk_size; ++n) {
            const unsigned own = flags[axis_of(side) == 0 ? slice.at(across, n) : slice.at(n, across)];
            for (int flag = 0; flag < PaletteFlags::flag_count; ++flag) {
                found[flag] |= (own >> flag & 1U) << n;
            }
        }
        for (const int flag : SetBits(masks.wanted)) {
            *masks.slice(flag, y) = found[flag];
        }
    }
}

// Of one slice's cells.
HWY_INLINE void find_flags(const uint8_t* indices, const FlagLookup& flags_of, int y, const MaskTargets& masks) {
    HWY_ALIGN std::array<uint8_t, chunk_area> flags; // NOLINT(*-member-init): filled next
    for (int first = 0; first < chunk_area; first += byte_lanes) {
        hn::Store(flags_of(bytes, hn::LoadU(bytes, indices + first)), bytes, &flags[first]);
    }
    for (const int flag : SetBits(masks.wanted)) {
        const ByteVec bit = hn::Set(bytes, static_cast<uint8_t>(1U << flag));
        RowBits* out = masks.slice(flag, y);
#pragma GCC unroll 16
        for (int z = 0; z < chunk_size; z += 2) {
            const uint64_t two_rows = bits_where<2 * chunk_size>(bytes, [&](int first) HWY_ATTR {
                return hn::TestBit(hn::Load(bytes, &flags[z * chunk_size + first]), bit);
            });
            std::memcpy(out + z, &two_rows, sizeof(two_rows));
        }
    }
}

HWY_INLINE RowBits differing_cells(const StateId* a, const StateId* b) {
    return ~static_cast<RowBits>(bits_where<chunk_size>(
        words, [&](int first) HWY_ATTR { return hn::Eq(hn::LoadU(words, a + first), hn::LoadU(words, b + first)); }));
}

} // namespace

void read_masks(const Chunk& chunk, RowBits chosen, SlicePart part, const PaletteFlags& flags,
                const MaskTargets& masks) {
    const Slices slices(chunk, chosen);
    for (const int flag : SetBits(masks.wanted)) {
        for (const int y : SetBits(chosen)) {
            fill<chunk_size>(rows, row_of(flags[slices.usual[y]], flag), masks.slice(flag, y));
        }
    }
    const unsigned varying = masks.wanted & (flags.of_any() ^ flags.of_all());
    if (varying == 0 || slices.mixed == 0) {
        return;
    }

    if (is_wide(chunk)) {
        for (const int flag : SetBits(varying)) {
            read_wide_rows(chunk, slices.mixed, flags, flag, masks);
        }
    } else {
        const RowList list(slices, chosen, part);
        for (unsigned left = varying; left != 0;) {
            const int count = std::popcount(left);
            left = (count >= 4 ? read_rows<4> : count >= 2 ? read_rows<2> : read_rows<1>)(list, flags, left, masks);
        }
    }
    for (const int flag : SetBits(varying)) {
        RowBits busy = 0;
        for (const int y : SetBits(slices.along_z)) {
            busy |= RowBits{non_zero<chunk_size>(rows, masks.slice(flag, y)) != 0} << y;
        }
        for (const int y : SetBits(busy)) {
            transpose_bits(masks.slice(flag, y), masks.slice(flag, y));
        }
    }
}

void read_cells(const Chunk& chunk, RowBits chosen, const PaletteFlags& flags, const MaskTargets& masks,
                uint8_t* indices) {
    const auto cells_of = [indices](int y) { return indices + ptrdiff_t{y} * chunk_area; };
    const Slices slices(chunk, chosen);
    for (const int y : SetBits(chosen)) {
        fill<chunk_area>(bytes, static_cast<uint8_t>(slices.usual[y]), cells_of(y));
    }
    expand_rows<0>(RowList(slices, chosen, {}), indices);
    for (const int y : SetBits(slices.along_z)) {
        HWY_ALIGN std::array<uint8_t, chunk_area> stored; // NOLINT(*-member-init): filled next
        for (int first = 0; first < chunk_area; first += byte_lanes) {
            hn::Store(hn::LoadU(bytes, cells_of(y) + first), bytes, &stored[first]);
        }
        transpose(stored.data(), cells_of(y));
    }

    const FlagLookup flags_of(flags);
    for (const int y : SetBits(slices.mixed)) {
        find_flags(cells_of(y), flags_of, y, masks);
    }
    for (const int flag : SetBits(masks.wanted)) {
        for (const int y : SetBits(chosen & ~slices.mixed)) {
            fill<chunk_size>(rows, row_of(flags[slices.usual[y]], flag), masks.slice(flag, y));
        }
    }
}

bool read_side(const Chunk& chunk, Face side, RowBits chosen, const PaletteFlags& flags, const MaskTargets& masks,
               SideIndices& cells) {
    const unsigned varying = masks.wanted & (flags.of_any() ^ flags.of_all());
    if (varying != 0 && is_wide(chunk)) {
        read_wide_side(chunk, side, chosen, flags, masks);
        return false;
    }
    for (const int flag : SetBits(masks.wanted & ~varying)) {
        for (const int y : SetBits(chosen)) {
            *masks.slice(flag, y) = row_of(flags.of_all(), flag);
        }
    }
    if (varying == 0) {
        return false;
    }

    const Slices slices(chunk, chosen);
    for (const int y : SetBits(chosen)) {
        fill<chunk_size>(row_bytes, static_cast<uint8_t>(slices.usual[y]), &cells[y * size_t{chunk_size}]);
    }

    // A slice's rows either end at the side, or one of them lies along it.
    const bool at_start = side == Face::west || side == Face::north;
    const RowBits lengthwise = axis_of(side) == 0 ? slices.along_z : ~slices.along_z;
    const RowBits outer_row = at_start ? 1U : 1U << last;
    expand_rows<chunk_shift>(RowList(slices, lengthwise, {outer_row, outer_row}), cells.data());
    expand_row_ends(slices, ~lengthwise, at_start, cells.data());

    const FlagLookup flags_of(flags);
    for (const int flag : SetBits(varying)) {
        const RowBytes bit = hn::Set(row_bytes, static_cast<uint8_t>(1U << flag));
        RowBits* out = masks.slice(flag, 0);
        const ptrdiff_t stride = masks.slice_stride;
        for (const int y : SetBits(chosen)) {
            out[y * stride] = RowFlags(&cells[y * size_t{chunk_size}], flags_of).with(bit);
        }
    }
    return true;
}

SliceSurvey survey_slices(const RowBits* first_row, ptrdiff_t slice_stride, uint64_t slices) {
    SliceSurvey survey;
    for (const int y : SetBits(slices)) {
        Rows some = hn::LoadU(rows, first_row + y * slice_stride);
        Rows all = some;
        for (int z = row_lanes; z < chunk_size; z += row_lanes) {
            some = some | hn::LoadU(rows, first_row + y * slice_stride + z);
            all = all & hn::LoadU(rows, first_row + y * slice_stride + z);
        }
        survey.occupied |= uint64_t{!hn::AllTrue(rows, hn::Eq(some, hn::Zero(rows)))} << y;
        survey.full |= uint64_t{hn::AllTrue(rows, hn::Eq(all, hn::Set(rows, whole_row)))} << y;
    }
    return survey;
}

void find_run_starts(std::span<const StateId, chunk_area> cells, RunStarts& starts) {
    starts.along_x[0] = differing_cells(&cells[0], &cells[1]) << 1U | 1U;
    starts.along_z[0] = whole_row;
    RowBits mixed_along_x = starts.along_x[0] != 1 ? 1 : 0;
    RowBits mixed_along_z = 0;
    for (size_t z = 1; z < chunk_size; ++z) {
        const StateId* row = &cells[z * chunk_size];
        starts.along_x[z] = differing_cells(row, row - 1) | 1U;
        starts.along_z[z] = differing_cells(row, row - chunk_size);
        mixed_along_x |= RowBits{starts.along_x[z] != 1} << z;
        mixed_along_z |= starts.along_z[z];
    }
    starts.mixed_along_x = mixed_along_x;
    starts.mixed_along_z = mixed_along_z;
    transpose_bits(starts.along_z.data(), starts.along_z.data());
}

} // namespace farvox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox {

HWY_EXPORT(read_masks);
HWY_EXPORT(read_cells);
HWY_EXPORT(read_side);
HWY_EXPORT(survey_slices);
HWY_EXPORT(find_run_starts);

void read_masks(const Chunk& chunk, RowBits slices, SlicePart part, const PaletteFlags& flags,
                const MaskTargets& masks) {
    HWY_DYNAMIC_DISPATCH(read_masks)(chunk, slices, part, flags, masks);
}

void read_cells(const Chunk& chunk, RowBits slices, const PaletteFlags& flags, const MaskTargets& masks,
                uint8_t* indices) {
    HWY_DYNAMIC_DISPATCH(read_cells)(chunk, slices, flags, masks, indices);
}

bool read_side(const Chunk& chunk, Face side, RowBits slices, const PaletteFlags& flags, const MaskTargets& masks,
               SideIndices& indices) {
    return HWY_DYNAMIC_DISPATCH(read_side)(chunk, side, slices, flags, masks, indices);
}

SliceSurvey survey_slices(const RowBits* first_row, ptrdiff_t slice_stride, uint64_t slices) {
    return HWY_DYNAMIC_DISPATCH(survey_slices)(first_row, slice_stride, slices);
}

void find_run_starts(std::span<const StateId, chunk_area> cells, RunStarts& starts) {
    HWY_DYNAMIC_DISPATCH(find_run_starts)(cells, starts);
}

} // namespace farvox
#endif
