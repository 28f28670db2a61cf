#include "client/mesh/models/side_mask.hpp"

#include "client/mesh/quad.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int square_units = model_units / box_units;
constexpr int quarter_squares = box_units / 2;

// Twice the area of a triangle in the plane of `u` and `v`: positive if its corners run from the first axis to the
// second.
int signed_area(const ModelPoint& a, const ModelPoint& b, const ModelPoint& c, int u, int v) {
    return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
}

// The first square whose middle is at or past `units`.
int square_from(int units) {
    return (units + square_units / 2 - 1) / square_units;
}

} // namespace

// Row by row, between the points at which the quad's edges cross the row's middle.
SideMask::SideMask(const ModelQuad& quad, Face side) {
    const int u = u_axis_of[axis_of(side)];
    const int v = v_axis_of[axis_of(side)];
    for (int row = 0; row < box_units; ++row) {
        const int middle = row * square_units + square_units / 2;
        int left = model_units;
        int right = 0;
        for (size_t corner = 0; corner < quad.corners.size(); ++corner) {
            const ModelPoint& from = quad.corners[corner];
            const ModelPoint& to = quad.corners[(corner + 1) % quad.corners.size()];
            if ((from[v] <= middle) != (to[v] <= middle)) {
                const int crossing = from[u] + (to[u] - from[u]) * (middle - from[v]) / (to[v] - from[v]);
                left = std::min(left, crossing);
                right = std::max(right, crossing);
            }
        }
        const unsigned squares = left < right ? (1U << square_from(right + 1)) - (1U << square_from(left)) : 0;
        for (int half = 0; half < 2; ++half) {
            quarters_[row / quarter_squares * 2 + half] |= uint64_t{squares >> (half * quarter_squares) & UINT8_MAX}
                                                           << (row % quarter_squares * quarter_squares);
        }
    }
}

unsigned SideMask::whole_quarters() const {
    unsigned whole = 0;
    for (unsigned quarter = 0; quarter < quarters_.size(); ++quarter) {
        whole |= unsigned{quarters_[quarter] == UINT64_MAX} << quarter;
    }
    return whole;
}

void SideMask::add(const SideMask& other) {
    for (size_t quarter = 0; quarter < quarters_.size(); ++quarter) {
        quarters_[quarter] |= other.quarters_[quarter];
    }
}

std::optional<Face> border_of(const ModelQuad& quad) {
    const auto& [a, b, c, d] = quad.corners;
    for (int axis = 0; axis < 3; ++axis) {
        if (a[axis] % model_units == 0 && a[axis] == b[axis] && a[axis] == c[axis] && a[axis] == d[axis]) {
            const bool looks_up_the_axis = signed_area(a, b, c, (axis + 1) % 3, (axis + 2) % 3) > 0;
            if (looks_up_the_axis == (a[axis] != 0)) {
                return all_faces[2 * axis + (looks_up_the_axis ? 1 : 0)];
            }
        }
    }
    return std::nullopt;
}

} // namespace farvox::client
