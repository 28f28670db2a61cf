// The cells that darken the corners of faces, and the seams where neighbouring faces are not shaded alike.
#if defined(FARVOX_SHADING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_SHADING_INL
#undef FARVOX_SHADING_INL
#else
#define FARVOX_SHADING_INL
#endif

#include "client/mesh/cubes/cell_list-inl.hpp"
#include "client/mesh/cubes/padded_chunk.hpp"
#include "client/mesh/light_field.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

// Faces form runs along one axis, and runs stack along another. Both go by the axis of the normal.
constexpr std::array<int, 3> run_axis_of{1, 0, 0};
constexpr std::array<int, 3> stack_axis_of{2, 2, 1};

// For each lane, 3 by 3 cells of a plane: three bits along u for each step along v.
struct Squares {
    Rows before;
    Rows middle;
    Rows after;

    // Two bits for each corner, from 0 to 3. Two sides hide the diagonal between them.
    HWY_INLINE Rows occlusion() const {
        const Rows outer = before | hn::ShiftLeft<4>(after);
        const Rows beside_u = middle & hn::Set(rows, 0b101);
        const Rows beside_v = outer & hn::Set(rows, 0x22);
        const Rows along_u = beside_u | hn::ShiftLeft<4>(beside_u);
        const Rows along_v = hn::ShiftRight<1>(beside_v) | hn::ShiftLeft<1>(beside_v);
        return along_u + along_v + ((outer & hn::Set(rows, 0x55)) | (along_u & along_v));
    }

    // The banks around a liquid's surface, in the order that Quad gives.
    HWY_INLINE Rows shore() const {
        const Rows two = hn::Set(rows, 0b10);
        const auto ends = [&](Rows line)
                              HWY_ATTR { return (line & hn::Set(rows, 1)) | (hn::ShiftRight<1>(line) & two); };
        return ends(middle) | hn::ShiftLeft<1>(before & two) | hn::ShiftLeft<2>(after & two) |
               hn::ShiftLeft<4>(ends(before)) | hn::ShiftLeft<6>(ends(after));
    }
};

// The solid cells of the padded chunk, as rows along X and again as rows along Z, so that three cells along any face's
// width are three bits of one row.
class Occluders {
public:
    HWY_NOINLINE void find(const PaddedChunk& chunk, PaddedSlices slices) {
        const CellMask& solid = chunk.at_least(CellKind::cutout);
        for (const int place : SetBits(slices)) {
            const int y = place - 1;
            const RowBits north = solid.row(y, -1);
            const RowBits south = solid.row(y, chunk_size);
            const auto edge = [edges = chunk.solid_edges(y)](unsigned n) { return edges >> n & 1U; };
            along_x_.set_rows(y, &solid.rows.row(y, 0), solid.west[place], solid.east[place]);
            along_x_.set_row(y, -1, edge(0), north, edge(1));
            along_x_.set_row(y, chunk_size, edge(2), south, edge(3));

            HWY_ALIGN SliceBits transposed; // NOLINT(*-member-init): filled next
            transpose_bits(&solid.rows.row(y, 0), transposed.data());
            along_z_.set_rows(y, transposed.data(), north, south);
            along_z_.set_row(y, -1, edge(0), solid.west[place], edge(2));
            along_z_.set_row(y, chunk_size, edge(1), solid.east[place], edge(3));
        }
    }

    // A vector of rows, as in PaddedBits.
    HWY_INLINE LongRows cells(int y, int z) const {
        const hn::Rebind<RowBits, LongRowTag> narrow;
        return hn::PromoteTo(long_rows, hn::LoadU(narrow, &along_x_.low.row(y, z))) |
               hn::ShiftLeft<2>(hn::PromoteTo(long_rows, hn::LoadU(narrow, &along_x_.high.row(y, z))));
    }

    // Those across `Axis` whose middles are `step` along it from some cells.
    template <int Axis>
    HWY_INLINE Squares squares(const CellLanes& cells, int step) const {
        const Lines& lines = Axis == 0 ? along_z_ : along_x_;
        const Rows row = Axis == 0 ? cells.x : cells.z;
        const Rows u = Axis == 0 ? cells.z : cells.x;
        const auto is_high = hn::TestBit(u, hn::Set(rows, chunk_size / 2));
        const Rows shift = hn::IfThenElse(is_high, u - hn::Set(rows, 2), u);
        const auto line = [&](int v) HWY_ATTR {
            const int y = cells.y + (Axis == 1 ? step : v);
            const int first = Axis == 1 ? v : step;
            const Rows whole = hn::IfThenElse(is_high, look_up(&lines.high.row(y, first), row),
                                              look_up(&lines.low.row(y, first), row));
            return (whole >> shift) & hn::Set(rows, 0b111);
        };
        return {line(-1), line(0), line(1)};
    }

private:
    // A row with its padding is 34 cells, so it is kept twice: from -1 to 30, and from 1 to 32.
    struct Lines {
        BitGrid low;
        BitGrid high;

        HWY_INLINE void set_rows(int y, const RowBits* own, RowBits before, RowBits after) {
            for (int n = 0; n < chunk_size; n += row_lanes) {
                hn::Store(cells_before(hn::Load(rows, own + n), before >> n), rows, &low.row(y, n));
                hn::Store(cells_after(hn::Load(rows, own + n), after >> n), rows, &high.row(y, n));
            }
        }

        void set_row(int y, int n, RowBits before, RowBits own, RowBits after) {
            low.row(y, n) = own << 1U | before;
            high.row(y, n) = own >> 1U | after << (chunk_size - 1);
        }
    };

    Lines along_x_;
    Lines along_z_;
};

// By axis: the cells that differ from the cell before them.
using Steps = std::array<PaddedBits, 3>;

// The faces that may not join the face before them, because the cells in front of the two differ.
class Seams {
public:
    // Slice y of each starts at `y * BitGrid::slice_stride`.
    struct OfFaces {
        const RowBits* in_runs = nullptr;
        const RowBits* in_stacks = nullptr;
    };

    // For the faces of some slices. Corners are shaded by the 3 by 3 cells in front, and a flat face by one.
    template <bool ByCorners>
    void find(const Steps& steps, RowBits slices) {
        for (const int y : SetBits(slices)) {
            find_in_slice<0, ByCorners>(steps, y, 0, chunk_size);
            find_in_slice<2, ByCorners>(steps, y, -long_row_lanes, chunk_size + long_row_lanes);
        }
        for (const int place : SetBits(with_neighbours(slices))) {
            find_in_slice<1, ByCorners>(steps, place - 1, 0, chunk_size);
        }
    }

    // Of faces across `axis`, which are shaded by the cells `step` along it. Across X that may not be 0.
    OfFaces of(int axis, int step) const {
        const Offset front = Offset::along(axis, step);
        const auto& [runs, stacks] = grids_[axis == 0 && step > 0 ? east : axis];
        return {&runs.row(front.y, front.z), &stacks.row(front.y, front.z)};
    }

private:
    // A row has no room for the padding, so east faces have grids of their own.
    static constexpr int east = 3;

    template <int Axis, bool ByCorners>
    static HWY_INLINE LongRows in_square(const PaddedBits& set, int y, int z) {
        if constexpr (!ByCorners) {
            return load(set, y, z);
        }
        const auto line = [&](int along_y) HWY_ATTR {
            const LongRows middle = load(set, along_y, z);
            return Axis == 2 ? middle : middle | load(set, along_y, z - 1) | load(set, along_y, z + 1);
        };
        const LongRows cells = Axis == 1 ? line(y) : line(y - 1) | line(y) | line(y + 1);
        return Axis == 0 ? cells : cells | hn::ShiftLeft<1>(cells) | hn::ShiftRight<1>(cells);
    }

    template <int Axis, bool ByCorners>
    HWY_INLINE void find_in_slice(const Steps& steps, int y, int first_z, int end_z) {
        const hn::Rebind<RowBits, LongRowTag> narrow;
        for (int z = first_z; z < end_z; z += long_row_lanes) {
            for (int n = 0; n < 2; ++n) {
                const LongRows cells =
                    in_square<Axis, ByCorners>(steps[(n == 0 ? run_axis_of : stack_axis_of)[Axis]], y, z);
                hn::StoreU(hn::TruncateTo(narrow, Axis == 0 ? cells : hn::ShiftRight<1>(cells)), narrow,
                           &grids_[Axis][n].row(y, z));
                if constexpr (Axis == 0) {
                    hn::StoreU(hn::TruncateTo(narrow, hn::ShiftRight<2>(cells)), narrow, &grids_[east][n].row(y, z));
                }
            }
        }
    }

    std::array<std::array<BitGrid, 2>, east + 1> grids_;
};

// The steps between solid and open cells, and those of the light if there is one.
HWY_INLINE void find_steps(const Occluders& solid, const ChunkLight* light, PaddedSlices slices, Steps& steps) {
    for (const int place : SetBits(slices)) {
        const int y = place - 1;
        for (int z = -long_row_lanes; z <= chunk_size; z += long_row_lanes) {
            const LongRows cells = solid.cells(y, z);
            const LongRows before[] = {hn::ShiftLeft<1>(cells), solid.cells(y - 1, z), solid.cells(y, z - 1)};
            for (int axis = 0; axis < 3; ++axis) {
                const LongRows in_light = light != nullptr ? load(light->steps[axis], y, z) : hn::Zero(long_rows);
                hn::Store((cells ^ before[axis]) | in_light, long_rows, &steps[axis].row(y, z));
            }
        }
    }
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
