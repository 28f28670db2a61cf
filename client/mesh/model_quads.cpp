#include "client/mesh/model_quads.hpp"

#include "client/mesh/shading.hpp"

namespace farvox {
namespace {

constexpr uint32_t plant_root_occlusion = 0b00'00'01'01; // the two lower corners

// One cell that holds a model.
class ModelCell {
public:
    ModelCell(const PaddedChunk& chunk, const FaceStyle& style, LocalPos cell)
        : chunk_(chunk), style_(style), cell_(cell), index_(padded_index(cell.x, cell.y, cell.z)),
          state_(style.tables->registry()[chunk.state_at(cell.index())]) {}

    void add_quads(const CellMask& opaque, ModelQuads& quads) const {
        const ModelTable& table = style_.tables->model_table();
        std::vector<Quad>& range = state_.look == Look::translucent ? quads.translucent
                                   : state_.shape == Shape::cross   ? quads.plants
                                                                    : quads.models;
        const bool submerged = holds_same_liquid(Face::up);
        for (const uint16_t place : submerged ? table.whole_cell() : table.model_of(chunk_.state_at(cell_.index()))) {
            const ModelFace& face = table.faces()[place];
            if (!face.on_border || !(opaque.has(cell_, Offset::towards(face.face)) || is_under_liquid(face))) {
                range.push_back(quad_of(face, place));
            }
        }
    }

private:
    const BlockState& beside(Face face) const { return style_.tables->registry()[chunk_.state_beside(cell_, face)]; }

    bool holds_same_liquid(Face face) const {
        return state_.shape == Shape::liquid && beside(face).name == state_.name;
    }

    // Whether the neighbouring liquid stands at least as high as the face.
    bool is_under_liquid(const ModelFace& face) const {
        if (!holds_same_liquid(face.face)) {
            return false;
        }
        const BlockState& other = beside(face.face);
        return axis_of(face.face) == 1 || other.is_default || other.boxes.empty() ||
               static_cast<float>(other.boxes[0].max[1]) >= face.corners[2].y * box_units;
    }

    Quad quad_of(const ModelFace& face, int place) const {
        Quad quad{static_cast<uint32_t>(cell_.x | cell_.y << Quad::y_shift | cell_.z << Quad::z_shift |
                                        face_count << Quad::face_shift | place << Quad::width_shift),
                  chunk_.state_at(cell_.index()),
                  (style_.light != nullptr ? (*style_.light)[index_] : full_sky_light) * Quad::all_corners};
        if (style_.tints != nullptr) {
            quad.set_tint((*style_.tints)[cell_.column_index()]);
        }

        if (state_.shape == Shape::cross) {
            quad.surface |= plant_root_occlusion << Quad::occlusion_shift;
        } else if (state_.solid) {
            shade_like_a_cube(face, quad);
        }
        return quad;
    }

    // Each corner takes the light and occlusion of the nearest corner of the cell.
    void shade_like_a_cube(const ModelFace& face, Quad& quad) const {
        const int axis = axis_of(face.face);
        const Offset front =
            Offset{cell_.x, cell_.y, cell_.z} + (face.on_border ? Offset::towards(face.face) : Offset{});
        const uint32_t occlusion = style_.occluders->corners(front, axis);
        const int ahead = padded_index(front.x, front.y, front.z);
        const uint64_t lights = style_.light != nullptr ? corner_lights(*style_.light, ahead, axis) : quad.lights;

        quad.lights = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const glm::vec3& point = face.corners[corner];
            const int nearest = (point[u_axis_of[axis]] > 0.5F ? 1 : 0) + (point[v_axis_of[axis]] > 0.5F ? 2 : 0);
            quad.surface |= ((occlusion >> (2 * nearest)) & 3U) << (Quad::occlusion_shift + 2 * corner);
            quad.lights |= uint64_t{static_cast<PackedLight>(lights >> (16 * nearest))} << (16 * corner);
        }
    }

    const PaddedChunk& chunk_;
    const FaceStyle& style_;
    LocalPos cell_;
    int index_;
    const BlockState& state_;
};

} // namespace

void find_model_quads(PaddedChunk& chunk, const FaceStyle& style, ModelQuads& quads) {
    quads.models.clear();
    quads.plants.clear();
    quads.translucent.clear();
    quads.extent = {};
    if (chunk.state_count(CellKind::model) == 0) {
        return;
    }

    const CellMask& filled = chunk.at_least(CellKind::model);
    const CellMask& cubes = chunk.at_least(CellKind::translucent);
    const CellMask& opaque = chunk.at_least(CellKind::opaque);
    for_each_bit(filled.slices(), [&](int y) {
        for (int z = 0; z < chunk_size; ++z) {
            for_each_bit(filled.row(y, z) & ~cubes.row(y, z), [&](int x) {
                ModelCell(chunk, style, {x, y, z}).add_quads(opaque, quads);
                quads.extent[0] |= 1U << x;
                quads.extent[1] |= 1U << y;
                quads.extent[2] |= 1U << z;
            });
        }
    });
}

} // namespace farvox
