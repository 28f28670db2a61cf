#include "client/render/objects/shapes.hpp"

#include "client/appearance/scatter.hpp"
#include "client/appearance/texture_layers.hpp"
#include "client/mesh/bit_grid.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr int chips_per_burst = 24;
constexpr float chip_size_blocks = 0.14F;
constexpr float chip_gravity = 14;

constexpr float icon_half_thickness = 0.03F;

constexpr Rgb removal_colour{255, 84, 70};

constexpr Rgb outline_colour{16, 16, 20};
constexpr float outline_width_per_block_away = 0.0016F;

ObjectSurface surface_of(const ShapeContext& context, StateId id, size_t slot, ThingLight light) {
    const BlockState& state = context.tables.registry()[id];
    return {.tint = state.tint == Tint::none ? Rgb{255, 255, 255} : loose_tints.of(state.tint),
            .layer = context.materials.cutout_layer(id, slot),
            .light = light,
            .has_holes = !state.is_opaque_cube() && state.shape != Shape::liquid,
            .glows = state.light != Rgb{}};
}

void add_edges(ObjectMesh& mesh, glm::vec3 low, glm::vec3 high) {
    const float half_width = outline_width_per_block_away * glm::length((low + high) / 2.0F);
    for (int axis = 0; axis < 3; ++axis) {
        for (int edge = 0; edge < 4; ++edge) {
            glm::vec3 from = low;
            from[(axis + 1) % 3] = (edge % 2 == 0 ? low : high)[(axis + 1) % 3];
            from[(axis + 2) % 3] = (edge / 2 == 0 ? low : high)[(axis + 2) % 3];
            glm::vec3 to = from;
            to[axis] = high[axis];
            mesh.add_box(glm::mat4(1), from - half_width, to + half_width, {.tint = outline_colour});
        }
    }
}

// From 0 to 1 in its own space.
void add_block(const ShapeContext& context, const glm::mat4& place, StateId state, ThingLight light) {
    const ModelTable& models = context.tables.model_table();
    const bool is_cube = context.tables.registry()[state].shape == Shape::cube;
    for (const uint32_t index : is_cube ? models.whole_cell() : models.model_of(state)) {
        const ModelFace& face = models.faces()[index];
        context.mesh.add_quad(place, {face.corners, face.uvs, face.normal},
                              surface_of(context, state, face.texture, light));
    }
}

// It stands on the middle of its space's floor, wherever it is in its cell. A door or a bed is whole, and smaller.
void add_loose_block(const ShapeContext& context, const glm::mat4& place, StateId id, ThingLight light) {
    constexpr float scale_of_two_cells = 0.75F;

    const BlockState& state = context.tables.registry()[id];
    glm::vec3 low(state.boxes.empty() ? 0 : 1);
    glm::vec3 high(state.boxes.empty() ? 1 : 0);
    for (const Box& box : state.boxes) {
        const Extent extent = extent_of(box);
        low = glm::min(low, extent.centre - extent.half_size);
        high = glm::max(high, extent.centre + extent.half_size);
    }
    const std::optional<OtherPart>& other = state.other_part;
    const Offset side = other ? Offset::towards(other->side) : Offset();
    const glm::vec3 to_other(side.x, side.y, side.z);
    const glm::vec3 middle = (low + high + to_other) / 2.0F;

    glm::mat4 cell = glm::scale(glm::translate(place, {0, -0.5F, 0}), glm::vec3(other ? scale_of_two_cells : 1));
    cell = glm::translate(cell, -glm::vec3(middle.x, std::min(to_other.y, 0.0F), middle.z));
    add_block(context, cell, id, light);
    if (other) {
        add_block(context, glm::translate(cell, to_other), other->state, light);
    }
}

// Each row and column of texels gets a strip on both its sides, and the alpha test leaves only those at the outline.
void add_icon_rim(ObjectMesh& mesh, const glm::mat4& place, const ObjectSurface& surface) {
    constexpr float texel = 1.0F / layer_side;
    for (int line = 0; line < layer_side; ++line) {
        const float from = static_cast<float>(line) * texel;
        for (const int axis : {0, 1}) {
            glm::vec3 low(0, 0, -icon_half_thickness);
            glm::vec3 high(1, 1, icon_half_thickness);
            low[axis] = from;
            high[axis] = from + texel;
            for (const Face face : {all_faces[2 * axis], all_faces[2 * axis + 1]}) {
                ObjectQuad quad = side_of_box(low, high, face);
                for (size_t corner = 0; corner < quad.uvs.size(); ++corner) {
                    glm::vec2 point = quad.corners[corner];
                    point[axis] = from + texel / 2;
                    quad.uvs[corner] = {point.x, 1 - point.y};
                }
                mesh.add_quad(place, quad, surface);
            }
        }
    }
}

// From 0 to 1 in X and Y.
void add_icon(const ShapeContext& context, const glm::mat4& place, std::string_view icon, ThingLight light,
              IconRim rim) {
    const ObjectSurface surface{.layer = context.materials.icon_layer(icon), .light = light, .has_holes = true};
    for (const Face face : {Face::north, Face::south}) {
        context.mesh.add_quad(place, side_of_box({0, 0, -icon_half_thickness}, {1, 1, icon_half_thickness}, face),
                              surface);
    }
    if (rim == IconRim::drawn) {
        add_icon_rim(context.mesh, place, surface);
    }
}

} // namespace

Extent extent_of(const Box& box) {
    const glm::vec3 low = glm::vec3(box.min[0], box.min[1], box.min[2]) / float{box_units};
    const glm::vec3 high = glm::vec3(box.max[0], box.max[1], box.max[2]) / float{box_units};
    return {(low + high) / 2.0F, (high - low) / 2.0F};
}

void add_item(const ShapeContext& context, const glm::mat4& place, const ItemLook& item, ThingLight light,
              IconRim rim) {
    if (item.icon.empty()) {
        add_loose_block(context, place, item.state, light);
    } else {
        add_icon(context, glm::translate(place, {-0.5F, -0.5F, 0}), item.icon, light, rim);
    }
}

// Each chip is cut from its own part of the block, and shrinks away where the block stood.
void add_dig_burst(const ShapeContext& context, const DigBurst& burst) {
    const float age = burst.age_s;
    if (age < 0 || age >= DigBurst::lifetime_s) {
        return;
    }
    const float half_size = chip_size_blocks / 2 * (1 - glm::smoothstep(0.5F, 1.0F, age / DigBurst::lifetime_s));
    const ObjectSurface surface = surface_of(context, burst.state, static_cast<size_t>(Face::south), burst.light);

    for (int chip = 0; chip < chips_per_burst; ++chip) {
        const auto random = [&](int part) { return scatter(burst.pos.x ^ burst.pos.y, burst.pos.z, 4 * chip + part); };
        const glm::vec3 start = 0.15F + 0.7F * glm::vec3(random(0), random(1), random(2));
        const glm::vec3 velocity = (start - 0.5F) * 3.0F + glm::vec3(0, 1.5F + 1.5F * random(3), 0);

        glm::vec3 travel = velocity * age - glm::vec3(0, chip_gravity / 2 * age * age, 0);
        travel.y = std::max(travel.y, half_size - start.y);
        const glm::mat4 place = glm::translate(glm::mat4(1), context.view.corner_of(burst.pos) + travel);
        const float half = half_size * (0.6F + 0.4F * random(3));
        context.mesh.add_box(place, start - half, start + half, surface);
    }
}

void add_preview_face(const ShapeContext& context, const PreviewFace& face) {
    const ModelFace& model = context.tables.model_faces()[face.model_face];
    context.mesh.add_quad(glm::translate(glm::mat4(1), glm::vec3(face.cell)), {model.corners, model.uvs, model.normal},
                          face.state == air ? ObjectSurface{.tint = removal_colour}
                                            : surface_of(context, face.state, model.texture, {}));
}

void add_outline(const ShapeContext& context, const BlockOutline& outline) {
    for (const Box& box : context.tables.registry()[outline.state].boxes) {
        const Extent extent = extent_of(box);
        const glm::vec3 centre = context.view.corner_of(outline.pos) + extent.centre;
        add_edges(context.mesh, centre - extent.half_size, centre + extent.half_size);
    }
}

void add_crack(ObjectMesh& mesh, const CameraView& view, const Crack& crack, const BlockState& state) {
    const glm::mat4 place = glm::translate(glm::mat4(1), view.corner_of(crack.pos));
    const auto progress = static_cast<uint8_t>(std::clamp(crack.progress, 0.0F, 1.0F) * 255);
    for (const Box& box : state.boxes) {
        const Extent extent = extent_of(box);
        const glm::vec3 half_size = extent.half_size + decal_lift_blocks;
        if (state.shape != Shape::cross) {
            mesh.add_box(place, extent.centre - half_size, extent.centre + half_size, {.tint = {progress, 0, 0}});
        }
    }
}

} // namespace farvox::client
