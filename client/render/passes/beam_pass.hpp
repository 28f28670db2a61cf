// Shafts of light, over the lit picture: one instanced ribbon each, which turns about its axis to face the camera.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/image.hpp"

namespace farvox::client {

class BeamPass {
public:
    BeamPass();

    void draw(const Frame& frame);

private:
    struct Instance {
        glm::vec3 foot;
        glm::vec3 shape; // height, width and flare
        Rgba colour;
    };

    std::vector<Instance> instances_;
    gl::VertexArray array_;
    gl::Buffer buffer_;
};

} // namespace farvox::client
