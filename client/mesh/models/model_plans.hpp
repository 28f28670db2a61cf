// For each state that is no cube: which of its faces a neighbour may hide, and which cells shade each of them.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/light/light_table.hpp"
#include "client/mesh/models/model_table.hpp"

namespace farvox::client {

// A face is shaded like a cube's side by one of the nine planes of 3 by 3 cells that pass through or beside its cell.
constexpr uint8_t plane_of(int axis, int step) {
    return static_cast<uint8_t>(4 * axis + step + 1);
}

// What stands in for a plane: the light of the face's own cell with no occlusion, and a plant's darker root.
constexpr uint8_t own_cell = plane_of(0, 2);
constexpr uint8_t plant_root = plane_of(1, 2);
constexpr size_t plane_count = 12;

struct FaceShading {
    uint8_t light_plane;
    uint8_t occlusion_plane;
    uint16_t corners; // 256 times the number of its way of taking corners from the side
};

struct ModelPlan {
    // A bit for each of the first 32 of so many faces.
    static constexpr uint32_t first_of(unsigned count) { return count >= 32 ? ~0U : (1U << count) - 1; }

    uint32_t first_faces = 0;  // those of its own
    uint32_t first = 0;        // in ModelPlans::sides() and shadings()
    uint16_t count = 0;        // of its faces
    uint16_t light_planes = 0; // a bit for each that some face uses, other than own_cell
    FaceMask borders = 0;      // the sides in which it has faces
    QuadRange range = QuadRange::models;
    bool is_liquid = false; // the six faces of a brimming cell then follow its own
    bool is_opaque = false;
};

class ModelPlans {
public:
    // A vector of this many sides may be loaded from any face on.
    static constexpr size_t slack = 32;

    ModelPlans(const BlockRegistry& registry, const ModelTable& models, const LightTable& lights);

    const ModelPlan& operator[](StateId state) const { return plans_[state]; }

    // For each face: the bit of the side that it lies in, if any, and its shading.
    const FaceMask* sides() const { return sides_.data(); }
    const FaceShading* shadings() const { return shadings_.data(); }

    // For each way of taking corners: 256 entries that turn the occlusion of a cube's side into that of a face, and
    // for each byte of its lights, the byte of the side's that it takes.
    const uint8_t* occlusions() const { return occlusions_.data(); }
    const std::array<uint8_t, 8>* light_bytes() const { return light_bytes_.data(); }

private:
    void add(const BlockState& state, std::span<const ModelFace> faces, FaceMask closed, ModelPlan& plan);
    uint16_t tables_for(const std::array<uint8_t, 4>& corners);

    std::vector<ModelPlan> plans_; // by state; those that look alike share their faces
    std::vector<FaceMask> sides_;
    std::vector<FaceShading> shadings_;
    std::vector<uint8_t> occlusions_;
    std::vector<std::array<uint8_t, 8>> light_bytes_;
    std::vector<std::array<uint8_t, 4>> corners_; // of each way, as ModelFace::nearest_corners
};

} // namespace farvox::client
