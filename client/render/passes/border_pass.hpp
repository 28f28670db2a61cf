// Borders, over the lit picture. Each side is a thin box, whose pixels find the ground and the wall along their own
// ray.
#pragma once

#include "client/render/frame/frame.hpp"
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

    std::vector<Instance> instances_;
    gl::VertexArray array_;
    gl::Buffer buffer_;
};

} // namespace farvox::client
