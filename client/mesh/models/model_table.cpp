#include "client/mesh/models/model_table.hpp"

#include "client/mesh/quad.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <map>

namespace farvox::client {
namespace {

// Plants stop short of their cell's corners, so that their texels stay about as wide as they are high.
constexpr uint16_t plant_inset = model_units / 8;

// A slope of 45 degrees counts as a floor.
Face nearest_face(const glm::vec3& normal) {
    const glm::vec3 size = glm::abs(normal) * glm::vec3(1, 1.01F, 1);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x > size.z ? 0 : 2;
    return all_faces[2 * axis + (normal[axis] > 0 ? 1 : 0)];
}

ModelFace face_of(const ModelQuad& quad) {
    ModelFace face{.normal = {0, 1, 0}, .texture = quad.texture, .is_foliage = quad.is_foliage};
    constexpr std::array<size_t, 4> round_the_quad{0, 1, 3, 2};
    for (size_t corner = 0; corner < face.corners.size(); ++corner) {
        const auto& [x, y, z] = quad.corners[round_the_quad[corner]];
        const auto& [u, v] = quad.uvs[round_the_quad[corner]];
        face.corners[corner] = glm::vec3(x, y, z) / float{model_units};
        face.uvs[corner] = glm::vec2(u, v) / float{model_units};
    }
    const glm::vec3 across = glm::cross(face.corners[3] - face.corners[0], face.corners[2] - face.corners[1]);
    if (!quad.is_foliage && across != glm::vec3(0)) {
        face.normal = glm::normalize(across);
    }
    face.face = nearest_face(face.normal);
    const int axis = axis_of(face.face);
    for (size_t corner = 0; corner < face.corners.size(); ++corner) {
        const glm::vec3& point = face.corners[corner];
        face.nearest_corners[corner] =
            (point[u_axis_of[axis]] > 0.5F ? 1 : 0) + (point[v_axis_of[axis]] > 0.5F ? 2 : 0);
    }
    face.on_border = border_of(quad) == face.face;
    if (face.on_border) {
        face.area = SideMask(quad, face.face);
    }
    return face;
}

} // namespace

ModelTable::ModelTable(const BlockRegistry& registry) : numbers_(registry.size()) {
    const BlockModel cube = model_of_boxes(std::array{Box{}});
    whole_cell_ = add(cube);
    constexpr uint16_t far_inset = model_units - plant_inset;
    const uint32_t plant = add(crossed_sheets({plant_inset, 0, plant_inset}, {far_inset, model_units, far_inset}));
    for (const uint32_t place : models_[plant].places()) {
        faces_[place].is_plant = true;
    }

    std::map<const BlockModel*, uint32_t> of_quads;
    std::map<std::vector<Box>, uint32_t> of_boxes;
    const auto once = [&](auto& made, const auto& key, const auto& make_quads) {
        const auto [entry, is_new] = made.try_emplace(key);
        return is_new ? entry->second = add(make_quads()) : entry->second;
    };
    for (size_t id = 0; id < registry.size(); ++id) {
        const BlockState& state = registry.states()[id];
        if (state.shape == Shape::cross) {
            numbers_[id] = plant;
        } else if (state.shape == Shape::model && state.model) {
            numbers_[id] = once(of_quads, &*state.model, [&] { return *state.model; });
        } else if (state.shape == Shape::model) {
            numbers_[id] = once(of_boxes, state.boxes, [&] { return model_of_boxes(state.boxes); });
        } else if (state.shape == Shape::liquid) {
            const uint32_t own = add(model_of_boxes(state.boxes));
            numbers_[id] = add(cube) != 0 ? own : 0;
        }
    }
}

ModelTable::Places ModelTable::brimming(StateId liquid) const {
    return models_[numbers_[liquid] == 0 ? 0 : numbers_[liquid] + 1].places();
}

uint32_t ModelTable::add(const BlockModel& quads) {
    if (faces_.size() + quads.size() > limits::model_faces) {
        return 0;
    }
    Model model{static_cast<uint32_t>(faces_.size()), static_cast<uint32_t>(quads.size())};
    for (const ModelQuad& quad : quads) {
        if (const ModelFace& face = faces_.emplace_back(face_of(quad)); face.on_border) {
            model.borders |= face_bit(face.face);
            model.covers[static_cast<size_t>(face.face)].add(face.area);
        }
    }
    models_.push_back(model);
    return static_cast<uint32_t>(models_.size() - 1);
}

} // namespace farvox::client
