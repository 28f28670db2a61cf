#include "client/mesh/face_set.hpp"

#include "client/mesh/shading.hpp"

#include <utility>

namespace farvox {
namespace {

constexpr RowGroup all_rows = ~RowGroup{};

// For each face of a group, the bit of the face before it along `axis`.
RowGroup previous(const BitGrid& grid, int y, int z, int axis) {
    return axis == 0 ? grid.group(y, z) << 1U : grid.group(y - (axis == 1 ? 1 : 0), z - (axis == 2 ? 1 : 0));
}

uint32_t place_bits(LocalPos cell, Face face, int width, int height) {
    return cell.x | cell.y << Quad::y_shift | cell.z << Quad::z_shift | static_cast<int>(face) << Quad::face_shift |
           (width - 1) << Quad::width_shift | (height - 1) << Quad::height_shift;
}

} // namespace

std::array<RowBits, 3> FaceSet::extent() const {
    RowBits zs = 0;
    for_each_bit(slices_, [&](int y) { zs |= rows_[y]; });
    return {xs_, slices_, zs};
}

// A face's occlusion is even along u if each line along u of the 3 by 3 cells before it is all solid or all open.
template <int Axis>
void FaceSet::mark_even_occlusion(const CellMask& occluders, Offset front) {
    for_each_bit(slices_, [&](int y) {
        for (int z = 0; z < chunk_size; z += rows_per_group) {
            const auto at = [&](int u, int v) {
                return occluders.group(y, z,
                                       front + Offset::along(u_axis_of[Axis], u) + Offset::along(v_axis_of[Axis], v));
            };
            RowGroup changes_u{};
            RowGroup changes_v{};
            for (int line = -1; line <= 1; ++line) {
                changes_u |= (at(-1, line) ^ at(0, line)) | (at(0, line) ^ at(1, line));
                changes_v |= (at(line, -1) ^ at(line, 0)) | (at(line, 0) ^ at(line, 1));
            }
            even_[0].set_group(y, z, ~changes_u);
            even_[1].set_group(y, z, ~changes_v);
        }
    });
}

template <int Axis>
void FaceSet::mark_joins(Offset front, PaddedChunk& chunk, const FaceStyle& style) {
    if (style.occluders != nullptr) {
        mark_even_occlusion<Axis>(*style.occluders, front);
    }

    for (int direction = 0; direction < 2; ++direction) {
        const int along = direction == 0 ? u_axis_of[Axis] : v_axis_of[Axis];
        const BitGrid* repeats = style.one_state ? nullptr : &chunk.repeats(along, slices_);
        const BitGrid* even = style.occluders != nullptr ? &even_[direction] : nullptr;
        const RowGroup allowed = style.merges ? all_rows : RowGroup{};

        for_each_bit(slices_, [&](int y) {
            for (int z = 0; z < chunk_size; z += rows_per_group) {
                RowGroup joins = allowed;
                if (repeats != nullptr) {
                    joins &= repeats->group(y, z);
                }
                if (even != nullptr) {
                    joins &= even->group(y, z) & previous(*even, y, z, along);
                }
                joins_[direction].set_group(y, z, joins);
            }
        });
    }
}

// Light and tint are not bits, so they are compared face by face. A join to a cell with no face is never used, so it
// does not matter what that cell's entry in lights_ holds.
template <int Axis>
void FaceSet::part_by_light_and_tint(Offset front, const PaddedChunk& chunk, const FaceStyle& style) {
    const auto colours = style.tables->tints();
    const auto same_tint = [&](LocalPos cell, int index, int along) {
        const int here = cell.column_index();
        const int before = (here - (along == 0 ? 1 : chunk_size)) & (chunk_area - 1);
        if (along == 1 || style.tints == nullptr || (*style.tints)[here] == (*style.tints)[before]) {
            return true;
        }
        const Tint tint = style.tables->registry()[chunk.state_at(index)].tint;
        return tint == Tint::none || colours[(*style.tints)[here]].of(tint) == colours[(*style.tints)[before]].of(tint);
    };

    const auto shade = [&](LocalPos cell) {
        const int index = padded_index(cell.x, cell.y, cell.z);
        const int ahead = index + front.padded_step();
        const uint64_t lights = style.light == nullptr ? full_sky_light * Quad::all_corners
                                : style.smooth_light   ? corner_lights(*style.light, ahead, Axis)
                                                       : (*style.light)[ahead] * Quad::all_corners;
        lights_[index] = lights;

        for (int direction = 0; direction < 2; ++direction) {
            const int along = direction == 0 ? u_axis_of[Axis] : v_axis_of[Axis];
            const bool alike = lights_[index - padded_strides[along]] == lights && same_tint(cell, index, along);
            joins_[direction].row(cell.y, cell.z) &= ~(RowBits{!alike} << cell.x);
        }
    };

    for_each_bit(slices_, [&](int y) {
        for_each_bit(rows_[y], [&](int z) { for_each_bit(faces_.row(y, z), [&](int x) { shade({x, y, z}); }); });
    });
}

// Takes the widest, then highest, rectangle whose lowest corner is `cell`. `row` is what is left of that cell's row.
// The padding of faces_ is zero, which ends every rectangle at the chunk's edge.
template <int Axis>
FaceSet::Size FaceSet::take_rectangle(LocalPos cell, RowBits& row) {
    constexpr int step = v_axis_of[Axis] == 1 ? BitGrid::slice_stride : 1;
    RowBits* faces = &faces_.row(cell.y, cell.z);
    const RowBits* joins_u = &joins_[0].row(cell.y, cell.z);
    const RowBits* joins_v = &joins_[1].row(cell.y, cell.z);
    Size size;

    if constexpr (Axis != 0) {
        // The width runs along the row, so the whole of it is tested at once.
        size.width += std::countr_one((row & *joins_u) >> cell.x >> 1U);
        const RowBits cells = whole_row >> (chunk_size - size.width) << cell.x;
        row ^= cells;
        for (int next = step; (faces[next] & joins_v[next] & cells) == cells; next += step) {
            faces[next] ^= cells;
            ++size.height;
        }
    } else {
        const RowBits bit = 1U << cell.x;
        row ^= bit;
        for (; (faces[size.width] & joins_u[size.width] & bit) != 0; ++size.width) {
            faces[size.width] ^= bit;
        }
        for (int next = step; (faces[next] & joins_v[next] & bit) != 0; next += step, ++size.height) {
            for (int n = 1; n < size.width; ++n) {
                if ((faces[next + n] & joins_v[next + n] & bit) == 0) {
                    return size;
                }
            }
            for (int n = 0; n < size.width; ++n) {
                faces[next + n] ^= bit;
            }
        }
    }
    return size;
}

template <int Axis>
size_t FaceSet::merge_along(Face face, PaddedChunk& chunk, const FaceStyle& style) {
    const Offset front = Offset::along(Axis, step_of(face, Axis));
    const bool shaded = style.light != nullptr || style.tints != nullptr;
    mark_joins<Axis>(front, chunk, style);
    if (shaded) {
        part_by_light_and_tint<Axis>(front, chunk, style);
    }

    const CellMask* occluders = style.occluders;
    const TintMap* tints = style.tints;
    Quad* next = quads_.data();
    const auto merge_row = [&](int y, int z) {
        for (RowBits row = std::exchange(faces_.row(y, z), 0); row != 0;) {
            const LocalPos cell{std::countr_zero(row), y, z};
            const int index = padded_index(cell.x, y, z);
            const Size size = take_rectangle<Axis>(cell, row);
            const uint32_t occlusion = occluders != nullptr ? corner_occlusion(*occluders, cell, front, Axis) : 0;

            Quad quad{place_bits(cell, face, size.width, size.height),
                      chunk.state_at(index) | occlusion << Quad::occlusion_shift, full_sky_light * Quad::all_corners};
            if (shaded) {
                quad.lights = lights_[index];
                quad.set_tint(tints != nullptr ? (*tints)[cell.column_index()] : 0);
            }
            *next++ = quad;
        }
    };
    for_each_bit(slices_, [&](int y) { for_each_bit(rows_[y], [&](int z) { merge_row(y, z); }); });

    slices_ = 0;
    return static_cast<size_t>(next - quads_.data());
}

FARVOX_VECTORISED std::span<const Quad> FaceSet::merge(Face face, PaddedChunk& chunk, const FaceStyle& style) {
    const int axis = axis_of(face);
    return {quads_.data(), axis == 0   ? merge_along<0>(face, chunk, style)
                           : axis == 1 ? merge_along<1>(face, chunk, style)
                                       : merge_along<2>(face, chunk, style)};
}

} // namespace farvox
