#include "client/render/objects/part_mesh.hpp"

#include "common/entity/box_surface.hpp"

namespace farvox::client {
namespace {

constexpr Rgb half_grey{127, 127, 127};

float bulk_of(const ModelBox& box) {
    const glm::vec3 size = box.high - box.low;
    return std::max({size.x * size.y, size.y * size.z, size.z * size.x});
}

void add_model_box(ObjectMesh& mesh, const EntityModel& model, const ModelBox& box, size_t coat) {
    const ObjectSurface surface{.tint = colour_of(box, model, coat, {half_grey, half_grey, half_grey, half_grey}),
                                .layer = ObjectSurface::first_grain_layer + static_cast<int>(box.grain),
                                .glows = box.glows,
                                .dye = box.dye};
    for (const Face face : all_faces) {
        if (const std::optional<BoxSide> side = side_of(box, face)) {
            mesh.add_quad(glm::mat4(1), {side->corners, side->texels, side->normal}, surface);
        }
    }
}

} // namespace

void build_part_mesh(InstancedMesh& target, const EntityModel& model, const ModelPart& part, size_t coat) {
    // Under a sixteenth of the largest side in the model, and under six texels, a box is not missed from afar.
    float largest = 0;
    for (const ModelPart& any : model.parts) {
        for (const ModelBox& box : any.boxes) {
            largest = std::max(largest, bulk_of(box));
        }
    }
    const float least_bulk = std::min(largest / 16, 6.0F / (box_units * box_units));
    const auto add_boxes = [&](bool details) {
        for (const ModelBox& box : part.boxes) {
            if ((bulk_of(box) < least_bulk && !box.glows) == details) {
                add_model_box(target.mesh(), model, box, coat);
            }
        }
    };
    for (const ModelTriangle& triangle : part.triangles) {
        target.mesh().add_triangle(triangle);
    }
    add_boxes(false);
    target.begin_details();
    add_boxes(true);
    target.mesh().upload(GL_STATIC_DRAW);
}

gl::Texture make_grain_texture() {
    std::vector<uint8_t> texels;
    for (int y = 0; y < grain_side * grain_count; ++y) {
        for (int x = 0; x < grain_side; ++x) {
            texels.push_back(static_cast<uint8_t>(128 * grain_at(static_cast<Grain>(y / grain_side), {x, y})));
        }
    }
    gl::Texture texture(gl::Unit::source, GL_TEXTURE_2D, gl::r8);
    texture.allocate({grain_side, grain_side * grain_count}, texels.data());
    return texture;
}

} // namespace farvox::client
