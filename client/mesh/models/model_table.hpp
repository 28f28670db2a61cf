// The faces of the blocks that are not whole cubes, each distinct model once.
#pragma once

#include "client/mesh/models/side_mask.hpp"
#include "common/voxel/block_registry.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <ranges>

namespace farvox::client {

struct ModelFace {
    std::array<glm::vec3, 4> corners{}; // within the cell, from 0 to 1; 0, 1, 3, 2 is counter-clockwise from the front
    std::array<glm::vec2, 4> uvs{};     // v is 0 at the texture's top
    glm::vec3 normal{};                 // up for foliage, so that it is lit like the ground it stands on
    Face face = Face::up;               // the nearest to its normal
    uint8_t texture = 0;                // as BlockState::texture() takes it
    bool on_border = false;             // lies in the cell's side `face`, so an opaque neighbour hides it
    bool is_foliage = false;
    bool is_plant = false; // it bends in the wind, and sinks into the ground far away

    // For each corner, the nearest corner of the side `face`, as a Quad numbers them. It takes that one's light and
    // occlusion.
    std::array<uint8_t, 4> nearest_corners{};

    SideMask area; // if it is on the border
};

class ModelTable {
public:
    // Places in faces().
    using Places = std::ranges::iota_view<uint32_t, uint32_t>;

    struct Model {
        uint32_t first = 0;
        uint32_t count = 0;
        FaceMask borders = 0;                      // the sides in which it has faces
        std::array<SideMask, face_count> covers{}; // by Face

        Places places() const { return {first, first + count}; }
    };

    // Past limits::model_faces, further models are left out.
    explicit ModelTable(const BlockRegistry& registry);

    std::span<const ModelFace> faces() const { return faces_; }

    // States that look alike have the same number. That of a cube, or of air, has no faces.
    size_t model_count() const { return models_.size(); }
    size_t number_of(StateId state) const { return numbers_[state]; }
    const Model& model(StateId state) const { return models_[numbers_[state]]; }

    Places model_of(StateId state) const { return model(state).places(); }
    Places whole_cell() const { return models_[whole_cell_].places(); }

    // The faces of a liquid that has more of itself above. They follow those of its model.
    Places brimming(StateId liquid) const;

private:
    uint32_t add(const BlockModel& quads);

    std::vector<ModelFace> faces_;
    std::vector<Model> models_{Model{}};
    std::vector<uint32_t> numbers_; // by state
    uint32_t whole_cell_ = 0;
};

} // namespace farvox::client
