// Turns the chunks of a column above level 0 into meshes.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/chunk_sight.hpp"
#include "client/mesh/far/far_cells.hpp"
#include "client/mesh/far/far_lamps.hpp"
#include "client/mesh/far/far_quad.hpp"

#include <glm/vec3.hpp>

namespace farvox::client {

// A far cell is a box, so what hides a face is a matter of extents and not only of bits. Masks still find the few cells
// that can have a face at all.
//
// It holds about half a megabyte of scratch space, so make one on the heap for each thread and reuse it.
class FarMesher {
public:
    explicit FarMesher(MeshTablesPtr tables) : tables_(std::move(tables)) {}

    // `around` must outlive the calls of mesh(). Without `relief` there are about half as many quads: the ground keeps
    // to whole cells, and trees are cubes.
    void begin(const ColumnsAround& around, bool relief);

    // Of that column's chunk `y`. Replaces what `mesh` held. Bit s of `skirts`: make the skirt of skirt_faces[s].
    void mesh(int32_t y, uint8_t skirts, ChunkMesh& mesh);

    // Of the chunk that was meshed last.
    ChunkSight sight() const;

private:
    bool is_hidden(glm::ivec3 cell, Face face) const;
    PackedLight sky_light(glm::ivec3 cell, Face face) const;
    Quad quad_at(glm::ivec3 cell, Face face, StateId state) const;
    Quad opaque_quad(glm::ivec3 cell, Face face) const;
    StateId translucent_at(glm::ivec3 cell) const;

    void add_opaque(Face face, ChunkMesh& mesh);
    void add_skirt(Face face, ChunkMesh& mesh);
    void add_lamps(ChunkMesh& mesh);
    void add_translucent(Face face, ChunkMesh& mesh);
    void merge_into(ChunkMesh& mesh, Face face, bool has_offsets);

    MeshTablesPtr tables_;
    const ColumnsAround* around_ = nullptr;
    bool relief_ = true;
    int first_y_ = 0;
    bool is_empty_ = true;

    TintMap tints_{};
    FarSurface surface_;
    FarLamps lamps_;
    FarCells cells_;
    std::vector<Quad> faces_;                      // of one cell each, by Y, Z and X
    std::array<uint32_t, chunk_volume> quad_at_{}; // while merging: the quad that ends at a cell, if any does
};

} // namespace farvox::client
