#include "client/render/terrain/dense_glass.hpp"

#include "common/voxel/coords.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace farvox::client {

void keep_nearest_layer(std::span<const Quad> quads, glm::ivec3 eye_cell, FaceMask covered, std::vector<Quad>& kept) {
    // For each facing and line, how far ahead of the face the eye is, above the quad's place in the list.
    constexpr int index_bits = 24;
    constexpr uint32_t none = UINT32_MAX;
    std::array<uint32_t, size_t{face_count} * chunk_area> nearest{};
    nearest.fill(none);

    kept.clear();
    for (uint32_t index = 0; index < quads.size(); ++index) {
        const Quad& quad = quads[index];
        if (quad.is_model()) {
            if (kept.size() < nearest.size()) {
                kept.push_back(quad);
            }
            continue;
        }
        const int axis = axis_of(quad.face());
        const int ahead = (eye_cell[axis] - quad.coordinate(axis)) * step_of(quad.face(), axis);
        if (ahead > 0 && (covered & face_bit(quad.face())) == 0) {
            const int line = quad.coordinate(u_axis_of[axis]) + quad.coordinate(v_axis_of[axis]) * chunk_size;
            uint32_t& best = nearest[static_cast<size_t>(quad.face()) * chunk_area + line];
            best = std::min(best, static_cast<uint32_t>(ahead) << index_bits | index);
        }
    }
    for (const uint32_t best : nearest) {
        if (best != none) {
            kept.push_back(quads[best & ((1U << index_bits) - 1)]);
        }
    }
}

} // namespace farvox::client
