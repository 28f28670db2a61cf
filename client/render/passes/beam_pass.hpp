// Shafts of light, over the lit picture: one instanced ribbon each, which turns about its axis to face the camera.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/gl/vertex_stream.hpp"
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

    gl::VertexStream<Instance> instances_;
};

} // namespace farvox::client
