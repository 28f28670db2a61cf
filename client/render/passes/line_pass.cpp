#include "client/render/passes/line_pass.hpp"

#include <cstddef>

namespace farvox::client {
namespace {

constexpr Rgb frustum_colour{255, 230, 60};

} // namespace

LinePass::LinePass() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    gl::add_attribute<Vertex>(0, 3, GL_FLOAT, offsetof(Vertex, position));
    gl::add_attribute<Vertex>(1, 3, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
}

void LinePass::draw(const Frame& frame) {
    const DebugOptions& debug = frame.input.debug;
    vertices_.clear();
    if (debug.lines != nullptr) {
        add(frame.view, *debug.lines);
    }
    if (debug.frozen_frustum) {
        frustum_.clear();
        frustum_.add_edges(frame.culling_view.frustum_corners(frame.input.detail_blocks), frustum_colour);
        add(frame.view, frustum_);
    }
    buffer_.assign(std::span(vertices_), GL_STREAM_DRAW);

    frame.targets.draw_into_window();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::lines).set("u_window_size", glm::vec2(frame.targets.window_size()));
    glBindVertexArray(array_.name());
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(vertices_.size()));
}

void LinePass::add(const CameraView& view, const DebugLines& lines) {
    for (const DebugLines::Line& line : lines.lines()) {
        const Rgba colour{line.colour.r, line.colour.g, line.colour.b};
        vertices_.push_back({view.relative(line.from), colour});
        vertices_.push_back({view.relative(line.to), colour});
    }
}

} // namespace farvox::client
