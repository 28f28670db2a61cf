// The faces of the blocks that are not whole cubes, each distinct face once.
#pragma once

#include "common/voxel/block_registry.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace farvox::client {

struct ModelFace {
    std::array<glm::vec3, 4> corners{}; // within the cell, from 0 to 1; 0, 1, 3, 2 is counter-clockwise from the front
    std::array<glm::vec2, 4> uvs{};     // v is 0 at the texture's top
    glm::vec3 normal{};                 // up for plants, so that they are lit like the ground they stand on
    Face face = Face::up;               // whose texture it wears
    bool on_border = false;             // lies in the cell's side `face`, so an opaque neighbour hides it

    // For each corner, the nearest corner of that side, as a Quad numbers them. It takes that one's light and
    // occlusion.
    std::array<uint8_t, 4> nearest_corners{};

    bool operator==(const ModelFace&) const = default;
};

class ModelTable {
public:
    // Past limits::model_faces distinct faces, further ones are left out.
    explicit ModelTable(const BlockRegistry& registry);

    std::span<const ModelFace> faces() const { return faces_; }

    // Places in faces().
    std::span<const uint16_t> model_of(StateId state) const { return models_[state]; }
    std::span<const uint16_t> whole_cell() const { return whole_cell_; }

private:
    std::vector<uint16_t> add(std::span<const ModelFace> model);

    std::vector<ModelFace> faces_;
    std::vector<std::vector<uint16_t>> models_;
    std::vector<uint16_t> whole_cell_;
};

} // namespace farvox::client
