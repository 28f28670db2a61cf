// Debug lines and the frozen frustum, over the finished picture.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/gl/vertex_stream.hpp"
#include "client/render/image.hpp"

namespace farvox::client {

class LinePass {
public:
    LinePass();

    void draw(const Frame& frame);

private:
    struct Vertex {
        glm::vec3 position;
        Rgba colour;
    };

    void add(const CameraView& view, const DebugLines& lines);

    DebugLines frustum_;
    gl::VertexStream<Vertex> vertices_;
};

} // namespace farvox::client
