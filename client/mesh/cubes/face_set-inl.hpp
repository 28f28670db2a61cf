// The visible faces of one direction, as bit masks, and their merging into rectangles.
//
// Faces that look the same form runs along one axis, and runs with the same ends stack along another. Neither depends
// on what was merged before, as a greedy search would, so both are found for a vector of rows at a time. A rectangle is
// anchored at the last face of its first run.
#if defined(FARVOX_FACE_SET_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_FACE_SET_INL
#undef FARVOX_FACE_SET_INL
#else
#define FARVOX_FACE_SET_INL
#endif

#include "client/mesh/cubes/cell_list-inl.hpp"
#include "client/mesh/cubes/shading-inl.hpp"
#include "client/mesh/mesh_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

// The cells that equal their lower neighbour along an axis, unless that is in the padding.
class Repeats {
public:
    void forget() { ready_ = {}; }

    // Only the slices that have been asked for are valid.
    const ChunkBits& along(int axis, const PaddedChunk& chunk, RowBits slices) {
        const RowBits missing = slices & ~ready_[axis];
        ready_[axis] |= slices;
        if (chunk.is_wide()) {
            compare(words, chunk.wide_cells(), axis, missing);
        } else {
            compare(bytes, chunk.indices(), axis, missing);
        }
        return sets_[axis];
    }

private:
    template <typename Tag>
    HWY_INLINE void compare(Tag tag, const hn::TFromD<Tag>* cells, int axis, RowBits slices) {
        const ptrdiff_t stride = axis == 0 ? 1 : axis == 1 ? chunk_area : chunk_size;
        for (const int y : SetBits(slices)) {
            for (int z = 0; z < chunk_size; z += 2) {
                const auto* own = cells + LocalPos{0, y, z}.index();
                const uint64_t two_rows = bits_where<2 * chunk_size>(tag, [&](int n) HWY_ATTR {
                    return hn::Eq(hn::LoadU(tag, own + n), hn::LoadU(tag, own + n - stride));
                });
                std::memcpy(&sets_[axis].row(y, z), &two_rows, sizeof(two_rows));
            }
        }
    }

    std::array<ChunkBits, 3> sets_;
    std::array<RowBits, 3> ready_{};
};

// Large, and meant to be reused: find, and then, to merge the faces, join, part and stack them.
class FaceSet {
public:
    // `visible(y, z)` gives the faces of a vector of rows. It is asked about the slices whose bits are set.
    template <typename Visible>
    HWY_INLINE void find(RowBits slices, Visible visible) {
        slices_ = assign(faces_, slices, visible);
    }

    // Leaves out the faces for which `is_hidden(cell)`. It is asked about those that `suspects(y, z)` gives.
    template <typename Suspects, typename IsHidden>
    HWY_INLINE void remove(CellList& list, Suspects suspects, IsHidden is_hidden) {
        const RowBits doubtful =
            assign(runs_, slices_, [&](int y, int z) HWY_ATTR { return load(faces_, y, z) & suspects(y, z); });
        for (const uint16_t index : list.of(runs_, doubtful)) {
            const LocalPos cell = LocalPos::from_index(index);
            faces_.row(cell.y, cell.z) ^= RowBits{is_hidden(cell)} << cell.x;
        }
        find(slices_, [&](int y, int z) HWY_ATTR { return load(faces_, y, z); });
    }

    RowBits slices() const { return slices_; }

    // The faces that were found; after stack(), only the anchors.
    const ChunkBits& cells() const { return faces_; }

    // Joins each face to those before it, if their cells are in the two sets and there is no seam.
    template <int Axis>
    HWY_NOINLINE void join(const ChunkBits& alike_in_runs, const ChunkBits& alike_in_stacks, Seams::OfFaces seams) {
        for (const int y : SetBits((slices_ << 1U | slices_ >> 1U) & ~slices_)) {
            for (ChunkBits* set : {&faces_, &runs_, &stacked_}) {
                fill<chunk_size>(rows, 0, &set->row(y, 0));
            }
        }
        for (const int y : SetBits(slices_)) {
            for (int z = 0; z < chunk_size; z += row_lanes) {
                const Rows faces = load(faces_, y, z);
                const Rows in_runs = faces & before<run_axis_of[Axis]>(faces_, y, z) & load(alike_in_runs, y, z);
                const Rows in_stacks = faces & before<stack_axis_of[Axis]>(faces_, y, z) & load(alike_in_stacks, y, z);
                hn::Store(hn::AndNot(seams_at(seams.in_runs, y, z), in_runs), rows, &runs_.row(y, z));
                hn::Store(hn::AndNot(seams_at(seams.in_stacks, y, z), in_stacks), rows, &stacked_.row(y, z));
            }
        }
    }

    // At more seams.
    void part(Seams::OfFaces seams) {
        assign(runs_, slices_,
               [&](int y, int z) HWY_ATTR { return hn::AndNot(seams_at(seams.in_runs, y, z), load(runs_, y, z)); });
        assign(stacked_, slices_, [&](int y, int z) HWY_ATTR {
            return hn::AndNot(seams_at(seams.in_stacks, y, z), load(stacked_, y, z));
        });
    }

    // Where `differs(cell)` from the face before it in its run, or else in its stack. It is asked about the cells of
    // each slice that are in `suspects`.
    template <typename Differs>
    HWY_INLINE void part(bool in_runs, const SliceBits& suspects, CellList& list, Differs differs) {
        ChunkBits& joins = in_runs ? runs_ : stacked_;
        const RowBits doubtful = assign(stack_rows_, slices_, [&](int y, int z) HWY_ATTR {
            return load(joins, y, z) & hn::LoadU(rows, &suspects[z]);
        });
        for (const uint16_t cell : list.of(stack_rows_, doubtful)) {
            (&joins.row(0, 0))[cell / chunk_size] ^= RowBits{differs(cell)} << (cell % chunk_size);
        }
    }

    // A face is matched if it joins the face before it in the stack, and their runs start and end alike there. A run
    // is stacked if all its faces are matched.
    template <int Axis>
    HWY_NOINLINE void stack() {
        Rows matched_below[chunk_size / row_lanes];
        for (Rows& none : matched_below) {
            none = hn::Zero(rows);
        }
        for (const int y : SetBits(slices_)) {
            for (int z = 0; z < chunk_size; z += row_lanes) {
                const Rows joined = load(runs_, y, z);
                const Rows joined_before = Axis == 2 ? load(runs_, y - 1, z) : load(runs_, y, z - 1);
                const Rows goes_on = Axis == 0 ? load(runs_, y + 1, z) : hn::ShiftRight<1>(joined);
                const Rows goes_on_before = Axis == 0 ? load(runs_, y + 1, z - 1) : hn::ShiftRight<1>(joined_before);
                Rows matched = hn::AndNot((joined ^ joined_before) | (goes_on ^ goes_on_before), load(stacked_, y, z));
                if constexpr (Axis == 0) {
                    matched = matched & (hn::Not(joined) | matched_below[z / row_lanes]);
                    matched_below[z / row_lanes] = matched;
                } else {
                    // A carry from the run's first face reaches its last if nothing between stops it.
                    matched = matched & ((matched & goes_on) + hn::AndNot(joined, matched));
                }
                hn::Store(hn::AndNot(goes_on, matched), rows, &stacked_.row(y, z));
                hn::Store(hn::AndNot(goes_on | matched, load(faces_, y, z)), rows, &faces_.row(y, z));
            }
        }

        for (const int y : SetBits(Axis == 2 ? 0 : slices_)) {
            transpose_bits(&stacked_.row(y, 0), &stack_rows_.row(y, 0));
        }
    }

    // What the anchors' places in a Quad gain: the sizes of their rectangles, less the way back to the lowest cell.
    template <int Axis>
    HWY_INLINE Rows extents(const CellLanes& anchors) const {
        const Rows one = hn::Set(rows, 1);
        Rows runs_after;
        if constexpr (Axis == 2) {
            runs_after = count_upright<1>(stacked_, anchors, anchors.y + 1);
        } else {
            const Rows later = hn::ShiftRight<1>(look_up(&stack_rows_.row(anchors.y, 0), anchors.x) >> anchors.z);
            runs_after = bit_widths(hn::AndNot(later + one, later));
        }

        if constexpr (Axis == 0) {
            const Rows faces_before = count_upright<-1>(runs_, anchors, anchors.y);
            return hn::ShiftLeft<Quad::width_shift>(runs_after) + hn::ShiftLeft<Quad::height_shift>(faces_before) -
                   hn::ShiftLeft<Quad::y_shift>(faces_before);
        }
        const Rows starts =
            hn::AndNot(hn::ShiftRight<1>(look_up(&runs_.row(anchors.y, 0), anchors.z)), (one << anchors.x) - one);
        const Rows faces_before = anchors.x - bit_widths(starts);
        return hn::ShiftLeft<Quad::height_shift>(runs_after) + hn::ShiftLeft<Quad::width_shift>(faces_before) -
               faces_before;
    }

private:
    // The cells whose lower neighbour along an axis is in a set, and in the chunk.
    template <int Along>
    static HWY_INLINE Rows before(const ChunkBits& set, int y, int z) {
        if constexpr (Along == 2) {
            return hn::IfThenZeroElse(hn::FirstN(rows, z == 0 ? 1 : 0), load(set, y, z - 1));
        }
        return Along == 0 ? hn::ShiftLeft<1>(load(set, y, z)) : load(set, y - 1, z);
    }

    static HWY_INLINE Rows seams_at(const RowBits* seams, int y, int z) {
        return hn::LoadU(rows, seams + y * BitGrid::slice_stride + z);
    }

    // In how many slices on end, from y up or down, a set has the cells. It looks at several at once, to leave fewer
    // branches to guess.
    template <int Step>
    static HWY_INLINE Rows count_upright(const ChunkBits& set, const CellLanes& cells, int y) {
        Rows goes_on = hn::Set(rows, 1);
        Rows count = hn::Zero(rows);
        do {
            for (int n = 0; n <= ChunkBits::spare_slices; ++n, y += Step) {
                goes_on = goes_on & (look_up(&set.row(y, 0), cells.z) >> cells.x);
                count = count + goes_on;
            }
        } while (!hn::AllTrue(rows, hn::Eq(goes_on, hn::Zero(rows))));
        return count;
    }

    // The sets hold these slices, and zeros in the slices next to them.
    RowBits slices_ = 0;
    ChunkBits faces_;
    ChunkBits runs_;    // the faces that look the same as a face just before them along the axis of runs
    ChunkBits stacked_; // the same along the axis of stacks; then only the last faces of runs that equal the run before

    ChunkBits stack_rows_; // those as rows along Z, if that is their axis
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
