// Faces that look the same form runs along one axis, and runs with the same ends stack along another. Neither depends
// on what was merged before, as a greedy search would, so both are found for 256 cells at a time.
#include "client/mesh/face_set.hpp"

#include "client/mesh/vectorised.hpp"

namespace farvox::client {
namespace {

// By the axis of the normal.
constexpr std::array<int, 3> run_axis_of{1, 0, 0};
constexpr std::array<int, 3> stack_axis_of{2, 2, 1};

// What one more cell along an axis adds to a rectangle's size.
constexpr uint32_t growth(int normal_axis, int along) {
    return 1U << (along == u_axis_of[normal_axis] ? Quad::width_shift : Quad::height_shift);
}

// For each cell of a group, the bit of the cell `Step` (-1 or 1) from it along an axis.
template <int Along, int Step>
RowGroup beside(const BitGrid& grid, int y, int z) {
    if constexpr (Along == 0) {
        return Step < 0 ? grid.group(y, z) << 1U : grid.group(y, z) >> 1U;
    }
    return grid.group(y + (Along == 1 ? Step : 0), z + (Along == 2 ? Step : 0));
}

// How many rows in a line have bit x. It looks at several at once, to leave fewer branches to guess.
template <int Stride>
uint32_t count_rows_with(const RowBits* row, int x) {
    uint64_t bit = uint64_t{1} << x;
    uint64_t sum = 0;
    while (bit != 0) {
        for (int n = 0; n < BitGrid::spare_rows; ++n, row += Stride) {
            bit &= *row;
            sum += bit;
        }
    }
    return static_cast<uint32_t>(sum >> x);
}

} // namespace

void FaceSet::clear_slices_beside() {
    for_each_group((slices_ << 1U | slices_ >> 1U) & ~slices_, [&](int y, int z) {
        faces_.set_group(y, z, RowGroup{});
        runs_.set_group(y, z, RowGroup{});
        stacked_.set_group(y, z, RowGroup{});
    });
}

template <int Axis, int Along>
void FaceSet::mark_joins(int step, PaddedChunk& chunk, const FaceStyle& style, BitGrid& joins) {
    const BitGrid& repeats = style.only_state ? faces_ : chunk.repeats(Along, slices_);
    vectorised([&, style, step] {
        const Offset front = Offset::along(Axis, step);
        const auto mark = [&](auto alike) {
            for_each_group(slices_, [&](int y, int z) {
                const RowGroup pairs = faces_.group(y, z) & beside<Along, -1>(faces_, y, z);
                joins.set_group(y, z, pairs & repeats.group(y, z) & alike(y, z));
            });
        };
        if (style.occluders != nullptr && style.merges) {
            mark([&](int y, int z) { return style.occluders->continued<Axis, Along>(y, z, front); });
        } else {
            mark([&](int, int) { return style.merges ? ~RowGroup{} : RowGroup{}; });
        }

        const auto part = [&](auto differs) {
            for_each_group(slices_, [&](int y, int z) { joins.set_group(y, z, joins.group(y, z) & ~differs(y, z)); });
        };
        if (style.light != nullptr && style.smooth_light) {
            part([&](int y, int z) { return style.light->steps.around<Axis, Along>(y, z, front); });
        } else if (style.light != nullptr) {
            part([&](int y, int z) { return style.light->steps.at(Along, y, z, front); });
        }
    });
    if (Along != 1 && style.tints != nullptr && style.tints->has_steps) {
        part_by_tint(Along, chunk, style, joins);
    }
}

// A step in the tint parts only the faces whose own colour it changes.
void FaceSet::part_by_tint(int along, const PaddedChunk& chunk, const FaceStyle& style, BitGrid& joins) {
    const SliceBits& steps = along == 0 ? style.tints->steps_along_x : style.tints->steps_along_z;
    const TintMap& map = *style.tints->map;
    const std::span<const TintColours> colours = style.tables->tints();
    const uint32_t stride = along == 0 ? 1 : chunk_size;

    for_each_group(slices_, [&](int y, int z) { to_list_.set_group(y, z, joins.group(y, z) & load_group(&steps[z])); });
    for (const uint32_t cell : std::span(cells_.data(), take_cells(to_list_, slices_, cells_.data()))) {
        const StateId state = style.only_state ? *style.only_state : chunk.state_at(static_cast<int>(cell));
        const Tint tint = style.tables->registry()[state].tint;
        const uint32_t place = cell % chunk_area;
        if (tint != Tint::none && colours[map[place]].of(tint) != colours[map[place - stride]].of(tint)) {
            joins.row_of_cell(cell) ^= 1U << (cell % chunk_size);
        }
    }
}

// A face is matched if it joins the face before it in the stack, and their runs start and end alike there. A run is
// stacked if all its faces are matched.
template <int Axis>
void FaceSet::mark_stacked_runs() {
    std::array<RowGroup, chunk_size / rows_per_group> matched_below{};
    for_each_group(slices_, [&](int y, int z) {
        const RowGroup joined = runs_.group(y, z);
        const RowGroup goes_on = beside<run_axis_of[Axis], 1>(runs_, y, z);
        const RowGroup joined_before = beside<stack_axis_of[Axis], -1>(runs_, y, z);
        const RowGroup goes_on_before = Axis == 0 ? runs_.group(y + 1, z - 1) : joined_before >> 1U;
        const RowGroup matched = stacked_.group(y, z) & ~((joined ^ joined_before) | (goes_on ^ goes_on_before));

        RowGroup matched_so_far;
        if constexpr (Axis == 0) {
            matched_so_far = matched & (~joined | matched_below[z / rows_per_group]);
            matched_below[z / rows_per_group] = matched_so_far;
        } else {
            // A carry from the run's first face reaches its last if nothing between stops it.
            matched_so_far = matched & ((matched & goes_on) + (matched & ~joined));
        }
        stacked_.set_group(y, z, matched_so_far & ~goes_on);
    });
}

// A rectangle is anchored at the last face of its first run. On rough ground most are that face alone: those stay in
// faces_, and the anchors of the others go to to_list_.
template <int Axis>
void FaceSet::mark_anchors() {
    for_each_group(slices_, [&](int y, int z) {
        const RowGroup anchors =
            faces_.group(y, z) & ~beside<run_axis_of[Axis], 1>(runs_, y, z) & ~stacked_.group(y, z);
        const RowGroup large = runs_.group(y, z) | beside<stack_axis_of[Axis], 1>(stacked_, y, z);
        faces_.set_group(y, z, anchors & ~large);
        to_list_.set_group(y, z, anchors & large);
    });
}

// Fills sizes_, and moves each anchor to its rectangle's lowest cell.
template <int Axis>
void FaceSet::measure(std::span<uint32_t> anchors) {
    constexpr int run_axis = run_axis_of[Axis];
    constexpr int stack_stride = stack_axis_of[Axis] == 1 ? BitGrid::slice_stride : 1;
    uint32_t* size = sizes_.data();
    for (uint32_t& anchor : anchors) {
        const uint32_t cell = anchor % chunk_volume;
        const int x = static_cast<int>(cell % chunk_size);
        const RowBits* run = &runs_.row_of_cell(cell);
        const uint32_t faces_before = run_axis == 0 ? std::countl_one(*run << (chunk_size - 1 - x))
                                                    : count_rows_with<-BitGrid::slice_stride>(run, x);
        const uint32_t runs_after = count_rows_with<stack_stride>(&stacked_.row_of_cell(cell) + stack_stride, x);
        anchor -= faces_before * (run_axis == 0 ? 1 : chunk_area);
        *size++ = faces_before * growth(Axis, run_axis) + runs_after * growth(Axis, stack_axis_of[Axis]);
    }
}

template <int Axis>
FaceRectangles FaceSet::merge_along(Face face, PaddedChunk& chunk, const FaceStyle& style) {
    mark_joins<Axis, run_axis_of[Axis]>(step_of(face, Axis), chunk, style, runs_);
    mark_joins<Axis, stack_axis_of[Axis]>(step_of(face, Axis), chunk, style, stacked_);
    vectorised([&] {
        mark_stacked_runs<Axis>();
        mark_anchors<Axis>();
    });

    const auto take = [&](BitGrid& anchors, uint32_t* out) {
        return style.occluders != nullptr ? take_occluded_cells(anchors, slices_, face, style.occluders->cells(), out)
                                          : take_cells(anchors, slices_, out);
    };
    const std::span large(cells_.data(), take(to_list_, cells_.data()));
    vectorised([&] { measure<Axis>(large); });
    return {{cells_.data(), take(faces_, cells_.data() + large.size())}, {sizes_.data(), large.size()}};
}

FaceRectangles FaceSet::merge(Face face, PaddedChunk& chunk, const FaceStyle& style) {
    clear_slices_beside();
    const int axis = axis_of(face);
    return axis == 0   ? merge_along<0>(face, chunk, style)
           : axis == 1 ? merge_along<1>(face, chunk, style)
                       : merge_along<2>(face, chunk, style);
}

} // namespace farvox::client
