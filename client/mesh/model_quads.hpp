// The quads of the cells that are not whole cubes. They are never merged.
#pragma once

#include "client/mesh/cell_list.hpp"
#include "client/mesh/face_style.hpp"
#include "client/mesh/padded_chunk.hpp"

namespace farvox::client {

// Large, and meant to be reused.
class ModelQuads {
public:
    // Replaces what it held.
    void find(const PaddedChunk& chunk, const FaceStyle& style);

    // By the range that they go to.
    std::span<const Quad> models() const { return models_; }
    std::span<const Quad> plants() const { return plants_; }
    std::span<const Quad> translucent() const { return translucent_; }
    std::span<const Quad> still_liquid() const { return still_liquid_; } // translucent too, but in any order

    // For each axis, a bit for each coordinate at which there is a model.
    const std::array<RowBits, 3>& extent() const { return extent_; }

private:
    // The quads of one axis that are shaded like the side of a cube, and wait for their light.
    struct Waiting {
        struct Place {
            std::vector<Quad>* range;
            size_t quad;
        };

        std::vector<Place> places;
        std::vector<uint16_t> fronts; // as find_corner_lights() takes them
    };

    void add_cell(const PaddedChunk& chunk, const FaceStyle& style, uint32_t index);
    void add_standing_liquid(const PaddedChunk& chunk, const FaceStyle& style, LocalPos cell, Quad plain);
    void await_light(std::vector<Quad>& range, Face face, LocalPos cell, Offset front);
    void shade_last(std::vector<Quad>& range, const ModelFace& face, const FaceStyle& style, LocalPos cell);
    void light_waiting(const FaceStyle& style);

    std::vector<Quad> models_;
    std::vector<Quad> plants_;
    std::vector<Quad> translucent_;
    std::vector<Quad> still_liquid_;
    std::array<RowBits, 3> extent_{};

    std::array<Waiting, 3> waiting_;
    std::vector<uint64_t> lights_;
    BitGrid to_list_;
    CellList cells_{};
};

} // namespace farvox::client
