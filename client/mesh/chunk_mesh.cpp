#include "client/mesh/chunk_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {

// Along any ray from the eye, each cell is one step further than the last in the taxicab measure.
void sort_back_to_front(std::span<Quad> quads, const glm::dvec3& eye) {
    std::array<int, 3> eye_cell{};
    for (int axis = 0; axis < 3; ++axis) {
        eye_cell[axis] = static_cast<int>(std::clamp<double>(std::floor(eye[axis]), -1, chunk_size));
    }

    std::ranges::sort(quads, std::greater(), [&](const Quad& quad) {
        int steps = 0;
        int towards_eye = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const int to_eye = eye_cell[axis] - quad.coordinate(axis);
            steps += std::abs(to_eye);
            towards_eye += quad.is_model() ? 0 : to_eye * step_of(quad.face(), axis);
        }
        const bool is_far_side = !quad.is_model() && towards_eye <= 0;
        return 2 * steps + (is_far_side ? 1 : 0);
    });
}

} // namespace farvox::client
