// Lines in the world that any client code may add for one frame.
#pragma once

#include "common/base/limits.hpp"
#include "common/voxel/block_state.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <span>
#include <vector>

namespace farvox::client {

// Lines behind terrain are drawn faintly. Lines past limits::debug_lines are dropped.
class DebugLines {
public:
    struct Line {
        glm::dvec3 from;
        glm::dvec3 to;
        Rgb colour;
    };

    void add_line(const glm::dvec3& from, const glm::dvec3& to, Rgb colour) {
        if (lines_.size() < limits::debug_lines) {
            lines_.push_back({from, to, colour});
        }
    }

    // Joins the corners whose indices differ in one bit.
    void add_edges(const std::array<glm::dvec3, 8>& corners, Rgb colour) {
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            for (const size_t bit : {1U, 2U, 4U}) {
                if ((corner & bit) == 0) {
                    add_line(corners[corner], corners[corner | bit], colour);
                }
            }
        }
    }

    void add_box(const glm::dvec3& low, const glm::dvec3& high, Rgb colour) {
        std::array<glm::dvec3, 8> corners{};
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            corners[corner] = {(corner & 1U) != 0 ? high.x : low.x, (corner & 2U) != 0 ? high.y : low.y,
                               (corner & 4U) != 0 ? high.z : low.z};
        }
        add_edges(corners, colour);
    }

    void clear() { lines_.clear(); }
    std::span<const Line> lines() const { return lines_; }

private:
    std::vector<Line> lines_;
};

} // namespace farvox::client
