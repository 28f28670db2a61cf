#include "server/media/face_sides.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <map>

namespace farvox::server {
namespace {

// A corner this near to a texel's edge, in texels, does not reach into the next one.
constexpr float texel_slack = 0.001F;

// Thinner than this, in blocks, a cube is a sheet. Blockbench gives a flat one a sixteen-thousandth.
constexpr float sheet_thickness = 0.001F;

// Whether each edge is run through as often in one direction as in the other.
bool is_closed(std::span<const MeshFace> mesh) {
    using Point = std::array<float, 3>;
    std::map<std::pair<Point, Point>, int> balance;
    for (const MeshFace& face : mesh) {
        for (size_t corner = 0; corner < 3; ++corner) {
            const glm::vec3 a = face.triangle.shape.corners[corner].position;
            const glm::vec3 b = face.triangle.shape.corners[(corner + 1) % 3].position;
            const Point from{a.x, a.y, a.z};
            const Point to{b.x, b.y, b.z};
            balance[{std::min(from, to), std::max(from, to)}] += from < to ? 1 : -1;
        }
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

// Whether it is flat, with a face on each side, which then serve as each other's backs.
bool is_sheet(std::span<const MeshFace> mesh) {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    glm::vec3 facing(0);
    float area = 0;
    for (const MeshFace& face : mesh) {
        const auto& [a, b, c] = face.triangle.shape.corners;
        low = glm::min(glm::min(low, a.position), glm::min(b.position, c.position));
        high = glm::max(glm::max(high, a.position), glm::max(b.position, c.position));
        const glm::vec3 normal = glm::cross(b.position - a.position, c.position - a.position);
        facing += normal;
        area += glm::length(normal);
    }
    const glm::vec3 size = high - low;
    return std::min({size.x, size.y, size.z}) < sheet_thickness && glm::length(facing) < area / 2;
}

} // namespace

TexelBox TexelBox::of(const ModelTriangle& triangle, const Image& image) {
    const glm::ivec2 size(image.width, image.height);
    const auto& [a, b, c] = triangle.corners;
    const glm::ivec2 low = glm::floor(glm::min(a.uv, glm::min(b.uv, c.uv)) * glm::vec2(size) + texel_slack);
    const glm::ivec2 high = glm::ceil(glm::max(a.uv, glm::max(b.uv, c.uv)) * glm::vec2(size) - texel_slack);
    const glm::ivec2 first = glm::clamp(low, glm::ivec2(0), size - 1);
    return {first, glm::clamp(high, first + 1, size)};
}

HoleCounter::HoleCounter(const Image& image)
    : stride_(image.width + 1), sums_(static_cast<size_t>(stride_) * (image.height + 1)) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0, in_row = 0; x < image.width; ++x) {
            in_row += image.at(x, y).a == 0 ? 1 : 0;
            sums_[static_cast<size_t>(y + 1) * stride_ + x + 1] = before(x + 1, y) + in_row;
        }
    }
}

int HoleCounter::holes_in(const TexelBox& box) const {
    return before(box.high.x, box.high.y) - before(box.low.x, box.high.y) - before(box.high.x, box.low.y) +
           before(box.low.x, box.low.y);
}

std::vector<SceneTriangle> visible_sides(std::span<const MeshFace> mesh) {
    std::vector<SceneTriangle> sides;
    for (const MeshFace& face : mesh) {
        sides.push_back(face.triangle);
    }
    if (is_sheet(mesh) || (std::ranges::none_of(mesh, &MeshFace::has_holes) && is_closed(mesh))) {
        return sides;
    }
    for (const MeshFace& face : mesh) {
        if (face.is_two_sided) {
            auto& corners = sides.emplace_back(face.triangle).shape.corners;
            std::swap(corners[1], corners[2]);
        }
    }
    return sides;
}

} // namespace farvox::server
