// The cracks in blocks that are being dug, blended into the G-buffer's albedo.
#pragma once

#include "client/render/limits.hpp"
#include "client/render/objects/shapes.hpp"
#include "client/render/passes/object_pass.hpp"

namespace farvox::client {

class CrackPass {
public:
    void draw(const Frame& frame, const BlockRegistry& registry) {
        if (frame.input.cracks.empty()) {
            return;
        }
        mesh_.clear();
        for (const Crack& crack : at_most(limits::drawn_cracks, frame.input.cracks)) {
            add_crack(mesh_, frame.view, crack, registry[crack.state]);
        }
        mesh_.upload();
        draw_decals(frame, Shader::cracks, mesh_);
    }

private:
    ObjectMesh mesh_;
};

} // namespace farvox::client
