#include "client/mesh/model_quads.hpp"

#include "client/mesh/corner_light.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr uint32_t plant_root_occlusion = 0b00'00'01'01; // the two lower corners

// A cell of liquid among its neighbours.
struct LiquidCell {
    const PaddedChunk& chunk;
    const BlockRegistry& registry;
    LocalPos cell;

    const BlockState& beside(Face face) const { return registry[chunk.state_beside(cell, face)]; }
    bool goes_on(Face face) const { return beside(face).name == registry[chunk.state_at(cell.index())].name; }

    // Whether the neighbouring liquid stands at least as high as the face.
    bool covers(const ModelFace& face) const {
        if (!goes_on(face.face)) {
            return false;
        }
        const BlockState& other = beside(face.face);
        return axis_of(face.face) == 1 || other.is_default || other.boxes.empty() ||
               static_cast<float>(other.boxes[0].max[1]) >= face.corners[2].y * box_units;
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

void ModelQuads::shade_last(std::vector<Quad>& range, const ModelFace& face, const FaceStyle& style, LocalPos cell) {
    const int axis = axis_of(face.face);
    const bool looks_out = face.on_border || style.tables->cover(range.back().state()).closes(face.face);
    const Offset front = looks_out ? Offset::towards(face.face) : Offset{};
    const uint32_t occlusion = axis == 0   ? style.occluders->corners<0>(cell, front)
                               : axis == 1 ? style.occluders->corners<1>(cell, front)
                                           : style.occluders->corners<2>(cell, front);
    range.back().surface |= static_cast<uint32_t>(from_nearest_corners<2>(occlusion, face)) << Quad::occlusion_shift;

    if (style.light != nullptr) {
        waiting_[axis].places.push_back({&range, range.size() - 1});
        waiting_[axis].fronts.push_back(
            static_cast<uint16_t>(padded_index(cell.x + front.x, cell.y + front.y, cell.z + front.z)));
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

    std::vector<Quad>& range = state.look == Look::translucent ? translucent_ : is_plant ? plants_ : models_;
    const auto add = [&](uint32_t place) {
        range.emplace_back() = {plain.place | place << Quad::width_shift, plain.surface, plain.lights};
    };
    if (is_plant) {
        std::ranges::for_each(table.model_of(id), add);
        return;
    }

    const CellMask& opaque = chunk.at_least(CellKind::opaque);
    const bool is_liquid = state.shape == Shape::liquid;
    const LiquidCell liquid{chunk, style.tables->registry(), cell};
    for (const uint16_t place : is_liquid&& liquid.goes_on(Face::up) ? table.whole_cell() : table.model_of(id)) {
        const ModelFace& face = table.faces()[place];
        if (face.on_border && (opaque.has(cell, Offset::towards(face.face)) || (is_liquid && liquid.covers(face)))) {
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
            quad.lights = from_nearest_corners<16>(lights_[n], style.tables->model_faces()[quad.model_face()]);
        }
        waiting.places.clear();
        waiting.fronts.clear();
    }
}

void ModelQuads::find(const PaddedChunk& chunk, const FaceStyle& style) {
    models_.clear();
    plants_.clear();
    translucent_.clear();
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
