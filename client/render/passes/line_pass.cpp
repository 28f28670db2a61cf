#include "client/render/passes/line_pass.hpp"

#include <cstddef>

namespace farvox::client {
namespace {

constexpr Rgb frustum_colour{255, 230, 60};

} // namespace

LinePass::LinePass()
    : vertices_(gl::Step::each_vertex,
                {{3, GL_FLOAT, offsetof(Vertex, position)}, {3, GL_UNSIGNED_BYTE, offsetof(Vertex, colour)}}) {}

void LinePass::draw(const Frame& frame) {
    const DebugOptions& debug = frame.input.debug;
    if (debug.lines != nullptr) {
        add(frame.view, *debug.lines);
    }
    if (debug.frozen_frustum) {
        frustum_.clear();
        frustum_.add_edges(frame.culling_view.frustum_corners(frame.input.detail_blocks), frustum_colour);
        add(frame.view, frustum_);
    }

    frame.targets.draw_into_window();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::lines).set("u_window_size", glm::vec2(frame.targets.window_size()));
    glDrawArrays(GL_LINES, 0, vertices_.flush());
}

void LinePass::add(const CameraView& view, const DebugLines& lines) {
    for (const DebugLines::Line& line : lines.lines()) {
        const Rgba colour{line.colour.r, line.colour.g, line.colour.b};
        vertices_.items().push_back({view.relative(line.from), colour});
        vertices_.items().push_back({view.relative(line.to), colour});
    }
}

} // namespace farvox::client
