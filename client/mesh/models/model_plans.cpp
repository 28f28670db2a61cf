#include "client/mesh/models/model_plans.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace farvox::client {
namespace {

// A slope leans away from the blocks that would shade a floor in its place.
constexpr float least_upright_normal = 0.9F;

constexpr unsigned occlusion_values = 256;

QuadRange range_of(const BlockState& state) {
    return state.look == Look::translucent ? QuadRange::translucent
           : state.shape == Shape::cross   ? QuadRange::plants
                                           : QuadRange::models;
}

} // namespace

ModelPlans::ModelPlans(const BlockRegistry& registry, const ModelTable& models, const LightTable& lights)
    : plans_(registry.size()) {
    std::map<std::tuple<size_t, Look, bool, FaceMask>, StateId> made;
    for (size_t number = 1; number < registry.size(); ++number) {
        const auto id = static_cast<StateId>(number);
        const BlockState& state = registry[id];
        const ModelTable::Model& model = models.model(id);
        if (models.number_of(id) == 0) {
            continue;
        }
        const FaceMask closed = lights.cover(id).closed_sides();
        const auto [entry, is_new] = made.try_emplace({models.number_of(id), state.look, state.solid, closed}, id);
        plans_[id] = plans_[entry->second];
        if (is_new) {
            const bool is_liquid = state.shape == Shape::liquid;
            plans_[id] = {.first_faces = ModelPlan::first_of(model.count),
                          .first = static_cast<uint32_t>(sides_.size()),
                          .count = static_cast<uint16_t>(model.count),
                          .borders = state.shape == Shape::cross ? FaceMask{0} : model.borders,
                          .range = range_of(state),
                          .is_liquid = is_liquid,
                          .is_opaque = state.look == Look::opaque};
            const size_t count = model.count + (is_liquid ? models.brimming(id).size() : 0);
            add(state, models.faces().subspan(model.first, count), closed, plans_[id]);
        }
    }
    sides_.resize(sides_.size() + slack);
}

void ModelPlans::add(const BlockState& state, std::span<const ModelFace> faces, FaceMask closed, ModelPlan& plan) {
    for (const ModelFace& face : faces) {
        FaceShading shading{own_cell, own_cell, 0};
        std::array<uint8_t, 4> corners{0, 1, 2, 3};
        if (state.shape == Shape::cross) {
            shading.occlusion_plane = plant_root;
        } else if (state.solid) {
            const int axis = axis_of(face.face);
            const bool looks_out = face.on_border || (closed & face_bit(face.face)) != 0;
            corners = face.nearest_corners;
            shading.light_plane = plane_of(axis, looks_out ? step_of(face.face, axis) : 0);
            shading.occlusion_plane =
                std::abs(face.normal[axis]) > least_upright_normal ? shading.light_plane : own_cell;
            plan.light_planes |= 1U << shading.light_plane;
        }
        shading.corners = tables_for(corners);
        shadings_.push_back(shading);
        sides_.push_back(face.on_border ? face_bit(face.face) : FaceMask{0});
    }
}

uint16_t ModelPlans::tables_for(const std::array<uint8_t, 4>& corners) {
    const auto place = static_cast<size_t>(std::ranges::find(corners_, corners) - corners_.begin());
    if (place == corners_.size()) {
        corners_.push_back(corners);
        std::array<uint8_t, 8>& bytes = light_bytes_.emplace_back();
        for (size_t byte = 0; byte < bytes.size(); ++byte) {
            bytes[byte] = static_cast<uint8_t>(2 * corners[byte / 2] + byte % 2);
        }
        for (unsigned of_cube = 0; of_cube < occlusion_values; ++of_cube) {
            unsigned own = 0;
            for (size_t corner = 0; corner < corners.size(); ++corner) {
                own |= (of_cube >> 2 * corners[corner] & 3U) << 2 * corner;
            }
            occlusions_.push_back(static_cast<uint8_t>(own));
        }
    }
    return static_cast<uint16_t>(place * occlusion_values);
}

} // namespace farvox::client
