#include "client/mesh/light/light_cover.hpp"

#include "client/mesh/models/side_mask.hpp"
#include "client/mesh/quad.hpp"

#include <algorithm>
#include <span>

namespace farvox::client {
namespace {

// A box covers the sides that it touches. One that touches neither side of an axis stands in for the nearer, so that a
// sheet across the middle of a cell stops light too.
bool covers_side(const Box& box, Face side) {
    const int axis = axis_of(side);
    const int low_gap = box.min[axis];
    const int high_gap = box_units - box.max[axis];
    return step_of(side, axis) < 0 ? low_gap <= high_gap : high_gap == 0 || high_gap < low_gap;
}

unsigned covered_quarters(std::span<const Box> boxes, Face side) {
    const int u = u_axis_of[axis_of(side)];
    const int v = v_axis_of[axis_of(side)];
    std::array<unsigned, box_units> rows{};
    for (const Box& box : boxes) {
        for (int row = box.min[v]; covers_side(box, side) && row < box.max[v]; ++row) {
            rows[row] |= (1U << box.max[u]) - (1U << box.min[u]);
        }
    }

    constexpr unsigned half = box_units / 2;
    unsigned quarters = 0;
    for (unsigned quarter = 0; quarter < 4; ++quarter) {
        const unsigned columns = ((1U << half) - 1) << (quarter % 2 * half);
        const bool is_covered = std::ranges::all_of(std::span(rows).subspan(quarter / 2 * half, half),
                                                    [&](unsigned row) { return (row & columns) == columns; });
        quarters |= unsigned{is_covered} << quarter;
    }
    return quarters;
}

} // namespace

bool LightCover::may_cover(const BlockState& state) {
    return state.shape == Shape::model && state.look == Look::opaque && state.light == Rgb{};
}

LightCover::LightCover(const BlockState& state) {
    if (!may_cover(state)) {
        return;
    }
    std::array<SideMask, face_count> drawn{};
    for (const ModelQuad& quad : *state.model) {
        if (const std::optional<Face> side = border_of(quad)) {
            drawn[static_cast<size_t>(*side)].add(SideMask(quad, *side));
        }
    }
    for (const Face side : all_faces) {
        const auto number = static_cast<unsigned>(side);
        quarters_ |= (state.model ? drawn[number].whole_quarters() : covered_quarters(state.boxes, side))
                     << (4 * number);
    }
}

} // namespace farvox::client
