// Entities, particles, the hand and the block outline into the G-buffer.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/objects/entity_meshes.hpp"

namespace farvox::client {

class ObjectPass {
public:
    // Comes before the shadow pass, which draws the entities and particles() too.
    void build(const Frame& frame, const MeshTables& tables, Materials& materials, EntityMeshes& entities);
    void draw(const Frame& frame, const EntityMeshes& entities) const;

    const ObjectMesh& particles() const { return particles_; }

private:
    ObjectMesh particles_;
    ObjectMesh aids_; // what casts no shadow: what only this player sees, and flat particles
};

// With the program that is in use.
void draw_in_both_slices(const Frame& frame, const gl::Program& program, const ObjectMesh& mesh);

// Blends the mesh over surfaces that the G-buffer already holds, so that it is lit like them.
void draw_decals(const Frame& frame, Shader shader, const ObjectMesh& mesh);

template <typename T>
std::span<const T> at_most(size_t count, std::span<const T> items) {
    return items.first(std::min(count, items.size()));
}

} // namespace farvox::client
