// What the models and liquids beside a cell that is no cube hide of it.
#pragma once

#include "client/mesh/cubes/padded_chunk.hpp"

namespace farvox::client {

// Faces are bits, by their place in a model. Of the 32 from `first` on, this gives those that the model of `other`
// covers, which lies on that side of `own`. One that can be seen through hides only its like, as panes do.
RowBits faces_behind_model(const MeshTables& tables, StateId own, Face side, StateId other, unsigned first);

// The same for the first 32. Builds repeat a few pairs of models many times, so it keeps recent answers.
class CoveredFaces {
public:
    RowBits of(const MeshTables& tables, StateId own, Face side, StateId other) {
        const uint32_t pair = own | uint32_t{other} << 16U;
        Answer& answer = answers_[static_cast<size_t>(side)][pair * 0x9e37'79b1 >> (32 - place_bits)];
        if (answer.pair != pair) [[unlikely]] {
            answer = {pair, faces_behind_model(tables, own, side, other, 0)};
        }
        return answer.faces;
    }

private:
    static constexpr int place_bits = 11;

    struct Answer {
        uint32_t pair = 0;
        RowBits faces = 0;
    };

    std::array<std::array<Answer, size_t{1} << place_bits>, face_count> answers_{};
};

// A cell that holds a liquid, or stands in one.
struct WetCell {
    const PaddedChunk& chunk;
    const MeshTables& tables;
    size_t cell; // a LocalPos::index()
    StateId id;

    // Those that show of a liquid that does not fill its cell. Under more of itself it has a brimming cell's.
    RowBits faces_of_liquid() const;

    // The sides on which the liquid that the block stands in shows.
    FaceMask sides_of_standing_liquid() const;

private:
    StateId same_liquid(Face side) const;
    bool is_submerged(Face side, float top) const;
};

} // namespace farvox::client
