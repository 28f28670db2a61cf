// Debug lines and the frozen frustum, over the finished picture.
#pragma once

#include "client/render/frame/frame.hpp"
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
    std::vector<Vertex> vertices_;
    gl::VertexArray array_;
    gl::Buffer buffer_;
};

} // namespace farvox::client
