#include "client/mesh/model_quads.hpp"

#include "client/mesh/corner_light.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr uint32_t plant_root_occlusion = 0b00'00'01'01; // the two lower corners
constexpr float least_upright_normal = 0.9F;

// A cell that is no cube, among its neighbours.
struct ModelCell {
    const PaddedChunk& chunk;
    const MeshTables& tables;
    LocalPos cell;
    StateId id;

    bool is_against_opaque(Face side) const {
        return chunk.at_least(CellKind::opaque).has(cell, Offset::towards(side));
    }

    StateId beside(Face side) const {
        const int axis = axis_of(side);
        const int next = std::array{cell.x, cell.y, cell.z}[axis] + step_of(side, axis);
        const bool is_inside = next >= 0 && next < chunk_size;
        const bool is_empty = is_inside && !chunk.at_least(CellKind::model).has(cell, Offset::towards(side));
        return is_empty ? air : chunk.state_beside(cell, side);
    }

    // What the neighbouring model hides of a side. One that can be seen through hides only its like, as panes do.
    const SideMask* hidden_part(Face side) const {
        const BlockRegistry& blocks = tables.registry();
        const StateId other = beside(side);
        const ModelTable::Model& model = tables.model_table().model(other);
        const bool hides = (model.borders & face_bit(opposite(side))) != 0 &&
                           (blocks[other].look == Look::opaque || blocks.default_of(other) == blocks.default_of(id));
        return hides ? &model.covers[static_cast<size_t>(opposite(side))] : nullptr;
    }

    // The liquid on that side, if it is of the same block as this cell's, or else air.
    StateId same_liquid(Face side) const {
        const BlockRegistry& blocks = tables.registry();
        const StateId other = blocks.liquid_in(beside(side));
        return blocks.default_of(other) == blocks.default_of(blocks.liquid_in(id)) ? other : air;
    }

    // Whether the neighbouring liquid stands at least as high as `top`, which is from 0 to 1.
    bool is_submerged(Face side, float top) const {
        const StateId liquid = same_liquid(side);
        const BlockState& other = tables.registry()[liquid];
        return liquid != air && (axis_of(side) == 1 || other.is_default || other.boxes.empty() ||
                                 static_cast<float>(other.boxes[0].max[1]) >= top * box_units);
    }
};

// Gives each corner of a model's face the `Bits` that the nearest corner of a cube's side has.
template <unsigned Bits>
uint64_t from_nearest_corners(uint64_t of_cube, const ModelFace& face) {
    uint64_t result = 0;
    for (unsigned corner = 0; corner < 4; ++corner) {
        result |= ((of_cube >> (Bits * face.nearest_corners[corner])) & ((1U << Bits) - 1)) << (Bits * corner);
    }
    return result;
}

} // namespace

void ModelQuads::await_light(std::vector<Quad>& range, Face face, LocalPos cell, Offset front) {
    Waiting& waiting = waiting_[axis_of(face)];
    waiting.places.push_back({&range, range.size() - 1});
    waiting.fronts.push_back(static_cast<uint16_t>(padded_index(cell.x + front.x, cell.y + front.y, cell.z + front.z)));
}

void ModelQuads::shade_last(std::vector<Quad>& range, const ModelFace& face, const FaceStyle& style, LocalPos cell) {
    const int axis = axis_of(face.face);
    const bool looks_out = face.on_border || style.tables->cover(range.back().state()).closes(face.face);
    const Offset front = looks_out ? Offset::towards(face.face) : Offset{};

    // A slope leans away from the blocks that would shade a floor in its place.
    if (std::abs(face.normal[axis]) > least_upright_normal) {
        const uint32_t occlusion = axis == 0   ? style.occluders->corners<0>(cell, front)
                                   : axis == 1 ? style.occluders->corners<1>(cell, front)
                                               : style.occluders->corners<2>(cell, front);
        range.back().surface |= static_cast<uint32_t>(from_nearest_corners<2>(occlusion, face))
                                << Quad::occlusion_shift;
    }
    if (style.light != nullptr) {
        await_light(range, face.face, cell, front);
    }
}

// As the faces of a cube of still liquid, so that they look like those of the cells around.
void ModelQuads::add_standing_liquid(const PaddedChunk& chunk, const FaceStyle& style, LocalPos cell, Quad plain) {
    const ModelCell wet{chunk, *style.tables, cell, plain.state()};
    const BlockRegistry& blocks = style.tables->registry();
    const StateId liquid = blocks.liquid_in(wet.id);
    std::vector<Quad>& range = blocks[liquid].look == Look::translucent ? still_liquid_ : models_;
    for (const Face side : all_faces) {
        if (wet.is_against_opaque(side) || wet.is_submerged(side, 1) || style.tables->cover(wet.id).closes(side)) {
            continue;
        }
        constexpr uint32_t face_bits = 7U << Quad::face_shift;
        constexpr uint32_t tint_bits = ~0U << Quad::tint_high_shift;
        range.push_back({(plain.place & ~face_bits) | static_cast<uint32_t>(side) << Quad::face_shift,
                         (plain.surface & tint_bits) | liquid, plain.lights});
        if (style.light != nullptr) {
            await_light(range, side, cell, Offset::towards(side));
        }
    }
}

void ModelQuads::add_cell(const PaddedChunk& chunk, const FaceStyle& style, uint32_t index) {
    const LocalPos cell = LocalPos::from_index(static_cast<int>(index));
    const StateId id = chunk.state_at(cell.index());
    const BlockState& state = style.tables->registry()[id];
    const ModelTable& table = style.tables->model_table();
    extent_[0] |= 1U << cell.x;
    extent_[1] |= 1U << cell.y;
    extent_[2] |= 1U << cell.z;

    const bool is_plant = state.shape == Shape::cross;
    const PackedLight light =
        style.light != nullptr ? style.light->field[padded_index(cell.x, cell.y, cell.z)] : full_sky_light;
    Quad plain{static_cast<uint32_t>(cell.x | cell.y << Quad::y_shift | cell.z << Quad::z_shift |
                                     face_count << Quad::face_shift),
               id | (is_plant ? plant_root_occlusion << Quad::occlusion_shift : 0), light * Quad::all_corners};
    plain.set_tint(style.tints != nullptr ? (*style.tints->map)[cell.column_index()] : 0);

    const bool is_liquid = state.shape == Shape::liquid;
    if (!is_liquid && style.tables->registry().liquid_in(id) != air) {
        add_standing_liquid(chunk, style, cell, plain);
    }

    const ModelTable::Model& model = table.model(id);
    std::vector<Quad>& range = state.look == Look::translucent ? translucent_ : is_plant ? plants_ : models_;
    const auto add = [&](uint32_t place) {
        range.emplace_back() = {plain.place | (place - model.first) << Quad::width_shift, plain.surface, plain.lights};
    };
    if (is_plant) {
        std::ranges::for_each(model.places(), add);
        return;
    }

    const ModelCell around{chunk, *style.tables, cell, id};
    FaceMask hidden_sides = 0;
    std::array<const SideMask*, face_count> hidden_parts{};
    for_each_bit(is_liquid ? (1U << face_count) - 1 : unsigned{model.borders}, [&](int side) {
        if (around.is_against_opaque(all_faces[side])) {
            hidden_sides |= face_bit(all_faces[side]);
        } else if (!is_liquid) {
            hidden_parts[side] = around.hidden_part(all_faces[side]);
        }
    });
    const auto is_hidden = [&](const ModelFace& face) {
        const SideMask* part = hidden_parts[static_cast<size_t>(face.face)];
        return (hidden_sides & face_bit(face.face)) != 0 ||
               (part != nullptr && part->contains(face.area) && !face.area.empty()) ||
               (is_liquid && around.is_submerged(face.face, face.corners[2].y));
    };
    for (const uint32_t place : is_liquid&& around.same_liquid(Face::up) != air ? table.brimming(id) : model.places()) {
        const ModelFace& face = table.faces()[place];
        if (face.on_border && is_hidden(face)) {
            continue;
        }
        add(place);
        if (state.solid) {
            shade_last(range, face, style, cell);
        }
    }
}

void ModelQuads::light_waiting(const FaceStyle& style) {
    for (int axis = 0; axis < 3; ++axis) {
        Waiting& waiting = waiting_[axis];
        lights_.resize(waiting.fronts.size());
        find_corner_lights(*style.light, waiting.fronts, axis, lights_.data());
        for (size_t n = 0; n < lights_.size(); ++n) {
            Quad& quad = (*waiting.places[n].range)[waiting.places[n].quad];
            quad.lights =
                quad.is_model() ? from_nearest_corners<16>(lights_[n], style.tables->face_of(quad)) : lights_[n];
        }
        waiting.places.clear();
        waiting.fronts.clear();
    }
}

void ModelQuads::find(const PaddedChunk& chunk, const FaceStyle& style) {
    models_.clear();
    plants_.clear();
    translucent_.clear();
    still_liquid_.clear();
    extent_ = {};

    const CellMask& filled = chunk.at_least(CellKind::model);
    const CellMask& cubes = chunk.at_least(CellKind::translucent);
    for_each_group(filled.slices(),
                   [&](int y, int z) { to_list_.set_group(y, z, filled.group(y, z) & ~cubes.group(y, z)); });
    for (const uint32_t index : std::span(cells_.data(), take_cells(to_list_, filled.slices(), cells_.data()))) {
        add_cell(chunk, style, index);
    }
    if (style.light != nullptr) {
        light_waiting(style);
    }
}

} // namespace farvox::client
