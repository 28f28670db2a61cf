// Figures, particles, the held block and the block outline into the G-buffer.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/objects/object_mesh.hpp"

namespace farvox {

class ObjectPass {
public:
    // Comes before the shadow pass, which draws bodies() too.
    void build(const Frame& frame, const MeshTables& tables, const Materials& materials);
    void draw(const Frame& frame) const;

    const ObjectMesh& bodies() const { return bodies_; }

private:
    ObjectMesh bodies_;
    ObjectMesh aids_; // what only this player sees, and so casts no shadow
};

// Draws the mesh in both depth slices, with the program in use.
void draw_in_both_slices(const Frame& frame, const gl::Program& program, const ObjectMesh& mesh);

} // namespace farvox
