// Closes the caves at the edge of level 0 with unlit rock, in the G-buffer.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/objects/object_mesh.hpp"

namespace farvox::client {

class CaveEndPass {
public:
    // After the terrain, which hides nearly all of them.
    void draw(const Frame& frame);

private:
    ObjectMesh mesh_;
};

} // namespace farvox::client
