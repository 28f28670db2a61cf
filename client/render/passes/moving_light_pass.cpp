#include "client/render/passes/moving_light_pass.hpp"

#include "client/render/limits.hpp"
#include "client/render/passes/object_pass.hpp"

namespace farvox::client {
namespace {

constexpr float light_radius = LightReach::radius + 0.5F;

// Keeps the drawing to the pixels that a light's sphere may cover.
void scissor_around(const Frame& frame, const glm::vec3& centre) {
    const glm::vec3 seen = centre * frame.view.axes();
    const float nearest = -seen.z - light_radius;
    const float furthest = -seen.z + light_radius;
    glm::vec2 low(-1);
    glm::vec2 high(1);
    if (nearest > near_plane_blocks) {
        const glm::vec2 from = (glm::vec2(seen) - light_radius) / frame.view.half_extent();
        const glm::vec2 to = (glm::vec2(seen) + light_radius) / frame.view.half_extent();
        low = glm::clamp(glm::min(from / nearest, from / furthest), low, high);
        high = glm::clamp(glm::max(to / nearest, to / furthest), low, high);
    }
    const glm::vec2 half_size = glm::vec2(frame.targets.size()) / 2.0F;
    const glm::ivec2 corner((low + 1.0F) * half_size);
    const glm::ivec2 size = glm::ivec2((high - low) * half_size) + 2;
    glScissor(corner.x, corner.y, size.x, size.y);
}

} // namespace

void MovingLightPass::draw(const Frame& frame) {
    frame.targets.draw_into_block_light();
    gl::set_state({.blend = gl::Blend::add});
    glBlendEquation(GL_MAX);
    glEnable(GL_SCISSOR_TEST);
    const gl::Program& program = frame.shaders.use(Shader::moving_light);

    size_t place = 0;
    for (const MovingLight& light : at_most(limits::moving_lights, frame.input.lights)) {
        const glm::vec3 position = frame.view.relative(light.position);
        if (frame.view.sees({position, glm::vec3(light_radius)})) {
            if (place == reaches_.size()) {
                reaches_.emplace_back(gl::Unit::source, GL_TEXTURE_3D, gl::rg8, gl::bilinear);
            }
            reaches_[place++].allocate(glm::ivec2(LightReach::side), light.reach->cells.data(), LightReach::side);
            program.set("u_position", position);
            program.set("u_levels", light.levels);
            program.set("u_corner", frame.view.corner_of(light.reach->centre) - float{LightReach::radius});
            scissor_around(frame, position);
            frame.shaders.cover_target();
        }
    }
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
}

} // namespace farvox::client
