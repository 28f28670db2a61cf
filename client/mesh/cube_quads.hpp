// Gives merged rectangles their state, light and tint, which makes them quads.
#pragma once

#include "client/mesh/face_set.hpp"

namespace farvox::client {

class CubeQuads {
public:
    // Quads are made in batches that stay in the nearest cache, one step at a time, so that most steps are vectorised.
    static constexpr size_t batch_size = 256;

    void append(FaceRectangles rectangles, Face face, const PaddedChunk& chunk, const FaceStyle& style,
                std::vector<Quad>& quads);

private:
    void make_batch(FaceRectangles batch, Face face, const PaddedChunk& chunk, const FaceStyle& style);

    alignas(64) std::array<Quad, batch_size> quads_{};
};

} // namespace farvox::client
