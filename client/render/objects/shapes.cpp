#include "client/render/objects/shapes.hpp"

#include "client/render/frame/scatter.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace farvox {
namespace {

// Things out of the ground belong to no biome.
constexpr TintColours loose_tints{.grass = {124, 190, 84}, .foliage = {92, 168, 66}, .water = {70, 130, 210}};

constexpr int chips_per_burst = 24;
constexpr float chip_size_blocks = 0.14F;
constexpr float chip_gravity = 14;

constexpr Rgb outline_colour{16, 16, 20};
constexpr float outline_width_per_block_away = 0.0016F;

ObjectSurface surface_of(const ShapeContext& context, StateId id, Face face, ThingLight light) {
    const BlockState& state = context.tables.registry()[id];
    return {.tint = state.tint == Tint::none ? Rgb{255, 255, 255} : loose_tints.of(state.tint),
            .layer = context.materials.cutout_layer(id, face),
            .light = light,
            .has_holes = state.look == Look::cutout || (state.look == Look::translucent && state.shape == Shape::cube),
            .glows = state.light != Rgb{}};
}

glm::vec3 corner_of(const CameraView& view, BlockPos pos) {
    return view.relative({pos.x, pos.y, pos.z});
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

} // namespace

void add_block(const ShapeContext& context, const glm::mat4& place, StateId state, ThingLight light) {
    const ModelTable& models = context.tables.model_table();
    const bool is_cube = context.tables.registry()[state].shape == Shape::cube;
    for (const uint16_t index : is_cube ? models.whole_cell() : models.model_of(state)) {
        const ModelFace& face = models.faces()[index];
        context.mesh.add_quad(place, {face.corners, face.uvs, face.normal},
                              surface_of(context, state, face.face, light));
    }
}

// Each chip is cut from its own part of the block, and shrinks away where the block stood.
void add_dig_burst(const ShapeContext& context, const DigBurst& burst) {
    const float age = burst.age_s;
    if (age < 0 || age >= DigBurst::lifetime_s) {
        return;
    }
    const float half_size = chip_size_blocks / 2 * (1 - glm::smoothstep(0.5F, 1.0F, age / DigBurst::lifetime_s));
    const ObjectSurface surface = surface_of(context, burst.state, Face::south, burst.light);

    for (int chip = 0; chip < chips_per_burst; ++chip) {
        const auto random = [&](int part) { return scatter(burst.pos.x ^ burst.pos.y, burst.pos.z, 4 * chip + part); };
        const glm::vec3 start = 0.15F + 0.7F * glm::vec3(random(0), random(1), random(2));
        const glm::vec3 velocity = (start - 0.5F) * 3.0F + glm::vec3(0, 1.5F + 1.5F * random(3), 0);

        glm::vec3 travel = velocity * age - glm::vec3(0, chip_gravity / 2 * age * age, 0);
        travel.y = std::max(travel.y, half_size - start.y);
        const glm::mat4 place = glm::translate(glm::mat4(1), corner_of(context.view, burst.pos) + travel);
        const float half = half_size * (0.6F + 0.4F * random(3));
        context.mesh.add_box(place, start - half, start + half, surface);
    }
}

void add_outline(const ShapeContext& context, const BlockOutline& outline) {
    const glm::vec3 corner = corner_of(context.view, outline.pos);
    for (const Box& box : context.tables.registry()[outline.state].boxes) {
        add_edges(context.mesh, corner + glm::vec3(box.min[0], box.min[1], box.min[2]) / float{box_units},
                  corner + glm::vec3(box.max[0], box.max[1], box.max[2]) / float{box_units});
    }
}

} // namespace farvox
