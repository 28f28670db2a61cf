// Borders, over the lit picture. Each side is a thin box, whose pixels find the ground and the wall by their rays.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/gl/vertex_stream.hpp"
#include "client/render/image.hpp"

namespace farvox::client {

class BorderPass {
public:
    BorderPass();

    void draw(const Frame& frame);

private:
    struct Instance {
        glm::vec3 low;
        glm::vec3 high;
        glm::vec2 look; // its reach, and 1 for a barrier
        Rgba colour;
    };

    gl::VertexStream<Instance> instances_;
};

} // namespace farvox::client
