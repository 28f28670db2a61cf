// What is drawn over the finished picture for a builder: blocks that are not there yet, guide lines, and a highlight.
#pragma once

#include "common/voxel/block_state.hpp"

#include <glm/vec3.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace farvox::client {

struct PreviewFace {
    glm::ivec3 cell{0};      // from the mesh's lowest corner
    StateId state = air;     // air stands for a block that will be removed
    uint32_t model_face = 0; // in the world's ModelTable

    bool operator==(const PreviewFace&) const = default;
};

// The faces of some blocks that can be seen from outside.
struct PreviewMesh {
    glm::ivec3 size{0};
    std::vector<PreviewFace> faces;
};

using PreviewMeshPtr = std::shared_ptr<const PreviewMesh>;

// The renderer keeps the mesh while the pointer stays the same. A large one takes some frames to appear whole.
struct BlockPreview {
    PreviewMeshPtr mesh;
    std::span<const BlockPos> corners; // a copy is drawn with its lowest corner at each
    float opacity = 0.5F;
    float hidden_opacity = 0; // where something stands in front of it
    bool is_refused = false;  // drawn in red
};

// As wide on the screen at any distance, and faint where something stands in front of it.
struct GuideLine {
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    Rgb colour;
};

// Tints all that is seen within a box, or within the upright cylinder that fills it.
struct Highlight {
    glm::dvec3 low{0};
    glm::dvec3 high{0};
    Rgb colour;
    bool is_round = false;
};

struct BuildingAids {
    BlockPreview preview;
    std::span<const GuideLine> lines;
    std::optional<Highlight> highlight;
};

} // namespace farvox::client
