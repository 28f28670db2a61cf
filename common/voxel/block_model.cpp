#include "common/voxel/block_model.hpp"

#include <algorithm>

namespace farvox {
namespace {

// The ways in which a face's picture runs right and up, by Face.
constexpr std::array picture_right{Face::south, Face::north, Face::east, Face::east, Face::west, Face::east};
constexpr std::array picture_up{Face::up, Face::up, Face::south, Face::north, Face::up, Face::up};

constexpr bool is_positive(Face face) {
    return step_of(face, axis_of(face)) > 0;
}

int plane_of(const Box& box, Face face) {
    return (is_positive(face) ? box.max : box.min)[axis_of(face)];
}

bool hides(const Box& other, const Box& box, Face face) {
    const auto spans = [&](int axis) { return other.min[axis] <= box.min[axis] && other.max[axis] >= box.max[axis]; };
    return plane_of(other, opposite(face)) == plane_of(box, face) && spans((axis_of(face) + 1) % 3) &&
           spans((axis_of(face) + 2) % 3);
}

ModelPoint model_point(const std::array<uint8_t, 3>& sixteenths) {
    ModelPoint point{};
    std::ranges::transform(sixteenths, point.begin(),
                           [](uint8_t part) { return static_cast<uint16_t>(part * model_units / box_units); });
    return point;
}

} // namespace

ModelQuad quad_of_box(ModelPoint low, ModelPoint high, Face face) {
    const Face right = picture_right[static_cast<size_t>(face)];
    const Face top = picture_up[static_cast<size_t>(face)];
    ModelQuad quad{.texture = static_cast<uint8_t>(face)};
    for (size_t corner = 0; corner < quad.corners.size(); ++corner) {
        ModelPoint& point = quad.corners[corner];
        const bool is_right = corner == 1 || corner == 2;
        for (const Face towards : {face, is_right ? right : opposite(right), corner >= 2 ? top : opposite(top)}) {
            point[axis_of(towards)] = (is_positive(towards) ? high : low)[axis_of(towards)];
        }
        const auto along = [&](Face way) {
            return static_cast<uint16_t>(is_positive(way) ? point[axis_of(way)] : model_units - point[axis_of(way)]);
        };
        quad.uvs[corner] = {along(right), along(face == Face::down ? top : opposite(top))};
    }
    return quad;
}

BlockModel model_of_boxes(std::span<const Box> boxes) {
    BlockModel model;
    for (const Box& box : boxes) {
        for (const Face face : all_faces) {
            if (std::ranges::none_of(boxes, [&](const Box& other) { return hides(other, box, face); })) {
                model.push_back(quad_of_box(model_point(box.min), model_point(box.max), face));
            }
        }
    }
    return model;
}

BlockModel crossed_sheets(ModelPoint low, ModelPoint high) {
    BlockModel model;
    for (const auto& [x0, x1] : {std::pair(low[0], high[0]), std::pair(high[0], low[0])}) {
        for (const auto& [z0, z1] : {std::pair(low[2], high[2]), std::pair(high[2], low[2])}) {
            model.push_back({.corners = {{{x0, low[1], z0}, {x1, low[1], z1}, {x1, high[1], z1}, {x0, high[1], z0}}},
                             .uvs = {{{0, model_units}, {model_units, model_units}, {model_units, 0}, {0, 0}}},
                             .texture = static_cast<uint8_t>(Face::south),
                             .is_foliage = true});
        }
    }
    return model;
}

ModelQuad reversed(ModelQuad quad) {
    const size_t count = quad.corners[2] == quad.corners[3] ? 3 : 4;
    std::swap(quad.corners[0], quad.corners[1]);
    std::swap(quad.uvs[0], quad.uvs[1]);
    std::swap(quad.corners[2], quad.corners[count - 1]);
    std::swap(quad.uvs[2], quad.uvs[count - 1]);
    return quad;
}

bool fills_side(std::span<const Box> boxes, Face side) {
    const int u = (axis_of(side) + 1) % 3;
    const int v = (axis_of(side) + 2) % 3;
    std::array<unsigned, box_units> rows{};
    for (const Box& box : boxes) {
        for (int row = box.min[v]; plane_of(box, side) == plane_of(Box{}, side) && row < box.max[v]; ++row) {
            rows[row] |= (1U << box.max[u]) - (1U << box.min[u]);
        }
    }
    return std::ranges::all_of(rows, [](unsigned row) { return row == (1U << box_units) - 1; });
}

} // namespace farvox
