// A builder's guide lines and highlight, over the finished picture.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/gl/vertex_stream.hpp"
#include "client/render/image.hpp"

namespace farvox::client {

void draw_highlight(const Frame& frame, const Highlight& highlight);

class GuidePass {
public:
    GuidePass();

    void draw(const Frame& frame);

private:
    struct Vertex {
        glm::vec3 position;
        float across; // from -1 to 1 over the line's width
        Rgba colour;
    };

    void add_ribbon(const Frame& frame, const GuideLine& line);

    gl::VertexStream<Vertex> vertices_;
};

} // namespace farvox::client
