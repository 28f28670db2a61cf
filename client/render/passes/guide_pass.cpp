#include "client/render/passes/guide_pass.hpp"

#include <cstddef>

namespace farvox::client {
namespace {

constexpr float guide_width_of_window = 1.0F / 190;
constexpr float least_guide_pixels = 2.5F;

} // namespace

void draw_highlight(const Frame& frame, const Highlight& highlight) {
    frame.targets.draw_into_window();
    gl::set_state({.blend = gl::Blend::premultiplied});
    const gl::Program& program = frame.shaders.use(Shader::highlight);
    program.set("u_low", frame.view.relative(highlight.low));
    program.set("u_high", frame.view.relative(highlight.high));
    program.set("u_colour", glm::vec3(highlight.colour.r, highlight.colour.g, highlight.colour.b) / 255.0F);
    program.set("u_is_round", highlight.is_round ? 1 : 0);
    frame.shaders.cover_target();
}

GuidePass::GuidePass()
    : vertices_(gl::Step::each_vertex, {{3, GL_FLOAT, offsetof(Vertex, position)},
                                        {1, GL_FLOAT, offsetof(Vertex, across)},
                                        {3, GL_UNSIGNED_BYTE, offsetof(Vertex, colour)}}) {}

void GuidePass::draw(const Frame& frame) {
    for (const GuideLine& line : frame.input.aids.lines) {
        add_ribbon(frame, line);
    }

    frame.targets.draw_into_window();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::guides).set("u_window_size", glm::vec2(frame.targets.window_size()));
    glDrawArrays(GL_TRIANGLES, 0, vertices_.flush());
}

// A ribbon that faces the camera and widens with its depth, and so is equally wide all along on the screen.
void GuidePass::add_ribbon(const Frame& frame, const GuideLine& line) {
    const CameraView& view = frame.view;
    const std::array ends{view.relative(line.from), view.relative(line.to)};
    const glm::vec3 normal = glm::cross(ends[0], ends[1]);
    const glm::vec3 sideways = normal - view.forward() * glm::dot(normal, view.forward());
    if (glm::length(sideways) == 0) {
        return;
    }
    const float width =
        std::max(guide_width_of_window, least_guide_pixels / static_cast<float>(frame.targets.window_size().y));
    const glm::vec3 spread = glm::normalize(sideways) * (width * view.half_extent().y);
    for (const unsigned corner : {0U, 1U, 3U, 0U, 3U, 2U}) {
        const glm::vec3 end = ends[corner / 2];
        const float across = corner % 2 == 0 ? -1 : 1;
        vertices_.items().push_back({end + spread * (across * glm::dot(end, view.forward())),
                                     across,
                                     {line.colour.r, line.colour.g, line.colour.b}});
    }
}

} // namespace farvox::client
