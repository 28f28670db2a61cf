// The faces of a box of the world that can be seen, with the shapes that the game draws, sorted by what they wear.
#pragma once

#include "server/exporting/world_box.hpp"

namespace farvox::server {

struct FaceMaterial {
    std::string texture;
    Look look = Look::opaque;
    Tint tint = Tint::none;
    uint8_t biome = 0;         // 0 where there is no tint
    uint8_t glow = 0;          // up to max_light
    bool is_two_sided = false; // a sheet, such as a plant's

    auto operator<=>(const FaceMaterial&) const = default;
};

struct PlacedQuad {
    BlockPos cell; // from the box's lowest corner
    ModelQuad quad;
};

struct ExportedSurface {
    FaceMaterial material;
    Rgb plain_colour; // for a block whose texture is missing, as when its mod is gone
    std::vector<PlacedQuad> quads;
};

// The box's own sides are closed, as if it stood in air. Fails past limits::export_faces.
Result<std::vector<ExportedSurface>> mesh_box(const WorldBox& box, const BlockRegistry& blocks);

} // namespace farvox::server
