#include "client/render/objects/particle_quads.hpp"

#include <glm/geometric.hpp>

namespace farvox::client {
namespace {

// A near one shrinks to this share of its distance, so that none fills the screen.
constexpr float widest_particle_view = 0.3F;

} // namespace

// It is lit as if it faced the sky, so that its shade does not change as the camera turns.
void add_particle(const ShapeContext& context, const DrawnParticle& particle) {
    const glm::vec3 centre = context.view.relative(particle.position);
    const float half = std::min(particle.size, glm::length(centre) * widest_particle_view) / 2;
    if (!context.view.sees({centre, glm::vec3(particle.size)})) {
        return;
    }
    const glm::vec3 right = context.view.axes()[0] * half;
    const glm::vec3 up = context.view.axes()[1] * half;
    const bool is_plain = particle.texture.empty();
    context.mesh.add_quad(
        glm::mat4(1),
        {.corners = {centre - right - up, centre + right - up, centre - right + up, centre + right + up},
         .uvs = {glm::vec2(0, 1), {1, 1}, {0, 0}, {1, 0}},
         .normal = {0, 1, 0}},
        {.tint = particle.colour,
         .layer = is_plain ? Materials::plain_layer : context.materials.icon_layer(particle.texture),
         .light = particle.light,
         .has_holes = !is_plain,
         .glows = particle.glows});
}

} // namespace farvox::client
