#include "client/mesh/models/model_neighbours.hpp"

#include <algorithm>

namespace farvox::client {

RowBits faces_behind_model(const MeshTables& tables, StateId own, Face side, StateId other, unsigned first) {
    const ModelPlans& plans = tables.model_plans();
    if ((plans[other].borders & face_bit(opposite(side))) == 0 ||
        (!plans[other].is_opaque && tables.registry().default_of(other) != tables.registry().default_of(own))) {
        return 0;
    }

    const ModelTable& models = tables.model_table();
    const SideMask& cover = models.model(other).covers[static_cast<size_t>(opposite(side))];
    const FaceMask* sides = plans.sides() + plans[own].first + first;
    RowBits in_side = 0;
    for (unsigned n = 0; n < std::min<unsigned>(plans[own].count - first, chunk_size); ++n) {
        in_side |= RowBits{sides[n] == face_bit(side)} << n;
    }
    RowBits hidden = 0;
    for (const int n : SetBits(in_side)) {
        const SideMask& area = models.faces()[models.model(own).first + first + n].area;
        hidden |= RowBits{cover.contains(area) && !area.empty()} << n;
    }
    return hidden;
}

// The liquid on that side, if it is of the same block as this cell's, or else air.
StateId WetCell::same_liquid(Face side) const {
    const BlockRegistry& blocks = tables.registry();
    const StateId other = blocks.liquid_in(chunk.state_beside(cell, side));
    return blocks.default_of(other) == blocks.default_of(blocks.liquid_in(id)) ? other : air;
}

// Whether the neighbouring liquid stands at least as high as `top`, which is from 0 to 1.
bool WetCell::is_submerged(Face side, float top) const {
    const StateId liquid = same_liquid(side);
    const BlockState& other = tables.registry()[liquid];
    return liquid != air && (axis_of(side) == 1 || other.is_default || other.boxes.empty() ||
                             static_cast<float>(other.boxes[0].max[1]) >= top * box_units);
}

RowBits WetCell::faces_of_liquid() const {
    const ModelTable& models = tables.model_table();
    const FaceMask against_opaque =
        chunk.at_least(CellKind::opaque).sides_of(LocalPos::from_index(static_cast<int>(cell)));
    const ModelTable::Model& model = models.model(id);
    RowBits shown = 0;
    for (const uint32_t place : same_liquid(Face::up) != air ? models.brimming(id) : model.places()) {
        const ModelFace& face = models.faces()[place];
        const bool is_hidden = face.on_border && ((against_opaque & face_bit(face.face)) != 0 ||
                                                  is_submerged(face.face, face.corners[2].y));
        if (!is_hidden && place - model.first < chunk_size) {
            shown |= 1U << (place - model.first);
        }
    }
    return shown;
}

FaceMask WetCell::sides_of_standing_liquid() const {
    const unsigned closed = chunk.at_least(CellKind::opaque).sides_of(LocalPos::from_index(static_cast<int>(cell))) |
                            tables.light_table().cover(id).closed_sides();
    FaceMask shown = 0;
    for (const Face side : all_faces) {
        shown |= (closed & face_bit(side)) == 0 && !is_submerged(side, 1) ? face_bit(side) : 0;
    }
    return shown;
}

} // namespace farvox::client
