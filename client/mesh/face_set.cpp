#include "client/mesh/face_set.hpp"

#include "client/mesh/shading.hpp"

#include <algorithm>
#include <utility>

namespace farvox {
namespace {

constexpr RowGroup all_rows = ~RowGroup{};
constexpr uint32_t cell_bits = chunk_volume - 1;
constexpr uint64_t open_sky = full_sky_light * Quad::all_corners;

constexpr int axis_along(int axis, int direction) {
    return direction == 0 ? (axis == 0 ? 2 : 0) : (axis == 1 ? 2 : 1);
}

static_assert(axis_along(0, 0) == u_axis_of[0] && axis_along(1, 0) == u_axis_of[1] && axis_along(2, 0) == u_axis_of[2]);
static_assert(axis_along(0, 1) == v_axis_of[0] && axis_along(1, 1) == v_axis_of[1] && axis_along(2, 1) == v_axis_of[2]);

// For each cell of a group, the bit of the cell `Step` (-1 or 1) from it along an axis.
template <int Along, int Step>
RowGroup beside(const BitGrid& grid, int y, int z) {
    if constexpr (Along == 0) {
        return Step < 0 ? grid.group(y, z) << 1U : grid.group(y, z) >> 1U;
    }
    return grid.group(y + (Along == 1 ? Step : 0), z + (Along == 2 ? Step : 0));
}

RowBits busy_rows(const BitGrid& grid, int y) {
    RowGroup busy{};
    for (int z = 0; z < chunk_size; z += rows_per_group) {
        busy |= busy_lanes(grid.group(y, z), z);
    }
    return union_of(busy);
}

// The colour that a face of this state would get at two places is the same.
bool tinted_alike(const FaceStyle& style, StateId state, int place, int other_place) {
    const Tint tint = style.tables->registry()[state].tint;
    const auto colours = style.tables->tints();
    return tint == Tint::none || colours[place].of(tint) == colours[other_place].of(tint);
}

// Each step over all the quads is a function of its own, so that its loop has the registers to itself.
FARVOX_VECTORISED void write_quads(std::span<const uint32_t> rectangles, Face face, const PaddedChunk& chunk,
                                   Quad* __restrict quads) {
    const uint32_t face_bits = static_cast<uint32_t>(face) << Quad::face_shift;
    for (const uint32_t rectangle : rectangles) {
        const auto index = static_cast<int>(rectangle & cell_bits);
        const LocalPos cell = LocalPos::from_index(index);
        quads->place =
            (rectangle & ~cell_bits) | face_bits | cell.x | cell.y << Quad::y_shift | cell.z << Quad::z_shift;
        quads->surface = chunk.state_at(index);
        quads->lights = open_sky;
        ++quads;
    }
}

template <int Axis>
FARVOX_VECTORISED void add_occlusion(std::span<Quad> quads, const Occluders& occluders, int step) {
    const Offset front = Offset::along(Axis, step);
    for (Quad& quad : quads) {
        const Offset cell{quad.coordinate(0), quad.coordinate(1), quad.coordinate(2)};
        quad.surface |= occluders.corners(cell + front, Axis) << Quad::occlusion_shift;
    }
}

} // namespace

template <int Axis, int Direction>
FARVOX_VECTORISED void FaceSet::mark_joins(Offset front, PaddedChunk& chunk, const FaceStyle& style) {
    constexpr int along = axis_along(Axis, Direction);
    const BitGrid* repeats = style.one_state ? nullptr : &chunk.repeats(along, slices_);
    const Occluders* occluders = style.occluders;
    const RowGroup allowed = style.merges ? all_rows : RowGroup{};

    for_each_bit(slices_, [&](int y) {
        for (int z = 0; z < chunk_size; z += rows_per_group) {
            RowGroup joins = allowed & faces_.group(y, z) & beside<along, -1>(faces_, y, z);
            if (repeats != nullptr) {
                joins &= repeats->group(y, z);
            }
            if (occluders != nullptr) {
                joins &= occluders->continued<Axis, along>(y, z, front);
            }
            joins_[Direction].set_group(y, z, joins);
        }
    });

    // The slice above a face is read too, and must not hold the joins of an earlier set.
    for_each_bit(along == 1 ? slices_ << 1U & ~slices_ : 0,
                 [&](int y) { std::fill_n(&joins_[Direction].row(y, 0), chunk_size, 0); });
}

// Light and tint are not bits, so they are compared face by face.
template <int Axis>
FARVOX_VECTORISED void FaceSet::part_by_light_and_tint(Offset front, const PaddedChunk& chunk, const FaceStyle& style) {
    const LightField* light = style.light;
    const TintMap* tints = style.tints;
    const bool smooth = style.smooth_light;

    const auto shade_row = [&](int y, int z) {
        const int first = LocalPos{0, y, z}.index();
        const int first_ahead = padded_index(front.x, y + front.y, z + front.z);
        for_each_bit(faces_.row(y, z), [&](int x) {
            lights_[first + x] = light == nullptr ? open_sky
                                 : smooth         ? corner_lights(*light, first_ahead + x, Axis)
                                                  : (*light)[first_ahead + x] * Quad::all_corners;
        });

        for (int direction = 0; direction < 2; ++direction) {
            const int along = axis_along(Axis, direction);
            const int stride = along == 0 ? 1 : along == 1 ? chunk_area : chunk_size;
            RowBits parted = 0;
            for_each_bit(joins_[direction].row(y, z), [&](int x) {
                const int index = first + x;
                const int tint = tints != nullptr ? (*tints)[index % chunk_area] : 0;
                const int tint_before = tints != nullptr ? (*tints)[(index - stride) % chunk_area] : 0;
                const bool same_tint =
                    tint == tint_before || tinted_alike(style, chunk.state_at(index), tint, tint_before);
                parted |= RowBits{lights_[index] != lights_[index - stride] || !same_tint} << x;
            });
            joins_[direction].row(y, z) ^= parted;
        }
    };
    for_each_bit(slices_, [&](int y) { for_each_bit(busy_rows(faces_, y), [&](int z) { shade_row(y, z); }); });
}

// On rough ground most faces join no other. They are listed with no search, and four at a time whether or not a row
// has that many, because a branch that depends on the terrain costs more than the spare stores.
template <int Axis>
FaceSet::Rectangle* FaceSet::take_loners(int y, RowBits& other_rows, Rectangle* next) {
    alignas(RowGroup) SliceBits loners; // NOLINT(*-member-init): the loop fills it
    RowGroup lonely{};
    RowGroup others{};
    for (int z = 0; z < chunk_size; z += rows_per_group) {
        const RowGroup joined = joins_[0].group(y, z) | beside<axis_along(Axis, 0), 1>(joins_[0], y, z) |
                                joins_[1].group(y, z) | beside<axis_along(Axis, 1), 1>(joins_[1], y, z);
        const RowGroup faces = faces_.group(y, z);
        const RowGroup alone = faces & ~joined;
        std::memcpy(&loners[z], &alone, sizeof(alone));
        faces_.set_group(y, z, faces & joined);
        lonely |= busy_lanes(alone, z);
        others |= busy_lanes(faces & joined, z);
    }
    other_rows = union_of(others);

    for_each_bit(union_of(lonely), [&](int z) {
        const auto first = static_cast<Rectangle>(LocalPos{0, y, z}.index());
        RowBits row = loners[z];
        Rectangle* place = next;
        next += std::popcount(row);
        do {
            for (int n = 0; n < 4; ++n, row &= row - 1) {
                *place++ = first + std::countr_zero(row);
            }
        } while (row != 0);
    });
    return next;
}

// Takes the widest, then highest, rectangle whose lowest corner is `cell`. `row` is what is left of that cell's row.
// The padding of faces_ is zero, which ends every rectangle at the chunk's edge.
template <int Axis>
FaceSet::Rectangle FaceSet::take_rectangle(LocalPos cell, RowBits& row) {
    constexpr int step = axis_along(Axis, 1) == 1 ? BitGrid::slice_stride : 1;
    RowBits* faces = &faces_.row(cell.y, cell.z);
    const RowBits* joins_u = &joins_[0].row(cell.y, cell.z);
    const RowBits* joins_v = &joins_[1].row(cell.y, cell.z);
    int width = 1;
    int height = 1;

    if constexpr (Axis != 0) {
        // The width runs along the row, so the whole of it is tested at once.
        width += std::countr_one((row & *joins_u) >> cell.x >> 1U);
        const RowBits cells = whole_row >> (chunk_size - width) << cell.x;
        row ^= cells;
        for (int next = step; (faces[next] & joins_v[next] & cells) == cells; next += step, ++height) {
            faces[next] ^= cells;
        }
    } else {
        const RowBits bit = 1U << cell.x;
        const auto continues = [&](int place, const RowBits* joins) {
            return (faces[place] & joins[place] & bit) != 0;
        };
        row ^= bit;
        for (; continues(width, joins_u); ++width) {
            faces[width] ^= bit;
        }
        for (int next = step; continues(next, joins_v); next += step, ++height) {
            int taken = 0;
            for (; taken < width && continues(next + taken, joins_v); ++taken) {
                faces[next + taken] ^= bit;
            }
            if (taken < width) {
                std::for_each_n(faces + next, taken, [&](RowBits& given_back) { given_back ^= bit; });
                break;
            }
        }
    }
    return cell.index() | (width - 1) << Quad::width_shift | (height - 1) << Quad::height_shift;
}

template <int Axis>
FARVOX_VECTORISED size_t FaceSet::find_rectangles() {
    const RowBits slices = std::exchange(slices_, 0);
    Rectangle* next = rectangles_.data();
    SliceBits other_rows; // NOLINT(*-member-init): by y; written before it is read
    for_each_bit(slices, [&](int y) { next = take_loners<Axis>(y, other_rows[y], next); });

    for_each_bit(slices, [&](int y) {
        for_each_bit(other_rows[y], [&](int z) {
            for (RowBits row = std::exchange(faces_.row(y, z), 0); row != 0;) {
                *next++ = take_rectangle<Axis>({std::countr_zero(row), y, z}, row);
            }
        });
    });
    return static_cast<size_t>(next - rectangles_.data());
}

template <int Axis>
std::span<const Quad> FaceSet::merge_along(Face face, PaddedChunk& chunk, const FaceStyle& style) {
    const Offset front = Offset::along(Axis, step_of(face, Axis));
    const bool shaded = style.light != nullptr || style.tints != nullptr;
    mark_joins<Axis, 0>(front, chunk, style);
    mark_joins<Axis, 1>(front, chunk, style);
    if (shaded) {
        part_by_light_and_tint<Axis>(front, chunk, style);
    }

    const std::span quads(quads_.data(), find_rectangles<Axis>());
    write_quads({rectangles_.data(), quads.size()}, face, chunk, quads.data());
    if (style.occluders != nullptr) {
        add_occlusion<Axis>(quads, *style.occluders, step_of(face, Axis));
    }
    for (size_t n = 0; shaded && n < quads.size(); ++n) {
        const uint32_t index = rectangles_[n] & cell_bits;
        quads[n].lights = lights_[index];
        quads[n].set_tint(style.tints != nullptr ? (*style.tints)[index % chunk_area] : 0);
    }
    return quads;
}

std::span<const Quad> FaceSet::merge(Face face, PaddedChunk& chunk, const FaceStyle& style) {
    const int axis = axis_of(face);
    return axis == 0   ? merge_along<0>(face, chunk, style)
           : axis == 1 ? merge_along<1>(face, chunk, style)
                       : merge_along<2>(face, chunk, style);
}

} // namespace farvox
