#include "client/mesh/model_table.hpp"

#include "client/mesh/quad.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Plants stop short of their cell's corners, so that their texels stay about as wide as they are high.
constexpr float plant_inset = 0.125F;

int plane_of(const Box& box, Face face) {
    const int axis = axis_of(face);
    return step_of(face, axis) > 0 ? box.max[axis] : box.min[axis];
}

bool covers(const Box& other, const Box& box, Face face) {
    const int axis = axis_of(face);
    const auto spans = [&](int along) {
        return other.min[along] <= box.min[along] && other.max[along] >= box.max[along];
    };
    return plane_of(other, opposite(face)) == plane_of(box, face) && spans(u_axis_of[axis]) && spans(v_axis_of[axis]);
}

// A box shows the part of the texture that a whole cube would show in its place.
glm::vec2 uv_at(const glm::vec3& point, Face face) {
    if (axis_of(face) == 1) {
        return {point.x, point.z};
    }
    const float along = point[u_axis_of[axis_of(face)]];
    const bool mirrored = face == Face::east || face == Face::north;
    return {mirrored ? 1 - along : along, 1 - point.y};
}

ModelFace face_of(const Box& box, Face face) {
    const int axis = axis_of(face);
    const int plane = plane_of(box, face);
    const bool clockwise = face == Face::east || face == Face::up || face == Face::north;

    ModelFace result{.face = face, .on_border = plane == (step_of(face, axis) > 0 ? box_units : 0)};
    result.normal[axis] = static_cast<float>(step_of(face, axis));
    for (int corner = 0; corner < 4; ++corner) {
        const int u = u_axis_of[axis];
        const int v = v_axis_of[axis];
        glm::vec3 point{};
        point[axis] = static_cast<float>(plane);
        point[u] = ((corner & 1) != 0) != clockwise ? box.max[u] : box.min[u];
        point[v] = (corner & 2) != 0 ? box.max[v] : box.min[v];
        result.corners[corner] = point / float{box_units};
        result.nearest_corners[corner] = (2 * point[u] > box_units ? 1 : 0) + (2 * point[v] > box_units ? 2 : 0);
        result.uvs[corner] = uv_at(result.corners[corner], face);
    }
    return result;
}

std::vector<ModelFace> box_faces(std::span<const Box> boxes) {
    std::vector<ModelFace> faces;
    for (const Box& box : boxes) {
        for (const Face face : all_faces) {
            if (std::ranges::none_of(boxes, [&](const Box& other) { return covers(other, box, face); })) {
                faces.push_back(face_of(box, face));
            }
        }
    }
    return faces;
}

// One face from each corner of the cell to the opposite one: two crossed sheets, each with a front and a back.
std::vector<ModelFace> plant_faces() {
    std::vector<ModelFace> faces;
    for (const float x : {plant_inset, 1 - plant_inset}) {
        for (const float z : {plant_inset, 1 - plant_inset}) {
            faces.push_back({.corners = {{{x, 0, z}, {1 - x, 0, 1 - z}, {x, 1, z}, {1 - x, 1, 1 - z}}},
                             .uvs = {{{0, 1}, {1, 1}, {0, 0}, {1, 0}}},
                             .normal = {0, 1, 0},
                             .face = Face::south});
        }
    }
    return faces;
}

} // namespace

ModelTable::ModelTable(const BlockRegistry& registry) : models_(registry.size()) {
    whole_cell_ = add(box_faces(std::array{Box{}}));
    for (size_t id = 0; id < registry.size(); ++id) {
        const BlockState& state = registry.states()[id];
        if (state.shape == Shape::cross) {
            models_[id] = add(plant_faces());
        } else if (state.shape == Shape::model || state.shape == Shape::liquid) {
            models_[id] = add(box_faces(state.boxes));
        }
    }
}

std::vector<uint16_t> ModelTable::add(std::span<const ModelFace> model) {
    std::vector<uint16_t> places;
    for (const ModelFace& face : model) {
        const auto place = static_cast<size_t>(std::ranges::find(faces_, face) - faces_.begin());
        if (place == limits::model_faces) {
            continue;
        }
        if (place == faces_.size()) {
            faces_.push_back(face);
        }
        places.push_back(static_cast<uint16_t>(place));
    }
    return places;
}

} // namespace farvox::client
