// The quads of the cells that are not whole cubes. They are never merged.
#pragma once

#include "client/mesh/face_set.hpp"

namespace farvox {

// By the range that they go to.
struct ModelQuads {
    std::vector<Quad> models;
    std::vector<Quad> plants;
    std::vector<Quad> translucent;

    // For each axis, a bit for each coordinate at which there is a model.
    std::array<RowBits, 3> extent{};
};

// Replaces what `quads` held.
void find_model_quads(PaddedChunk& chunk, const FaceStyle& style, ModelQuads& quads);

} // namespace farvox
