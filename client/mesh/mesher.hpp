// Turns one chunk, at any level, into its mesh.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/chunk_sight.hpp"
#include "client/mesh/cube_quads.hpp"
#include "client/mesh/light_flood.hpp"
#include "client/mesh/model_quads.hpp"

namespace farvox::client {

struct MeshOptions {
    bool lit = true;                // otherwise everything has full sky light
    const TintMap* tints = nullptr; // otherwise everything has the first biome's colours
    uint8_t skirts = 0;             // bit s: make the skirt of skirt_faces[s]
};

// Holds about 1 MB of scratch space, so make one on the heap for each thread and reuse it.
class Mesher {
public:
    explicit Mesher(MeshTablesPtr tables) : tables_(std::move(tables)) {}

    // Replaces what `mesh` held.
    void mesh(const Neighbourhood& around, const MeshOptions& options, ChunkMesh& mesh);

    // Of the chunk that was meshed last.
    ChunkSight sight();

private:
    // A chunk that is known from the palettes alone to have no faces is not unpacked.
    enum class Contents : uint8_t { nothing, sealed, unpacked };

    // One call of mesh().
    struct Task {
        const Neighbourhood& around;
        const MeshOptions& options;
        ChunkMesh& mesh;
        std::array<RowBits, 3> extent{};
        bool shading_ready = false;
    };

    Contents survey(const Neighbourhood& around, const MeshOptions& options) const;
    void prepare_shading(Task& task);
    FaceStyle style_of(Task& task, CellKind kind);
    void add_faces(Task& task, Face face, CellKind kind, bool shaded);
    template <typename Visible>
    void find_faces(RowBits slices, Visible visible);
    void add_opaque(Task& task);
    void add_cutout(Task& task);
    void add_skirts(Task& task);
    void add_models(Task& task);
    RowGroup translucent_faces(int y, int z, Face face, bool mixed) const;
    RowGroup without_wet_neighbours(RowGroup faces, int y, int z, Face face) const;
    void add_translucent(Task& task);

    MeshTablesPtr tables_;
    Contents contents_ = Contents::nothing;
    int level_ = 0;

    PaddedChunk chunk_;
    FaceSet faces_;
    Occluders occluders_;
    CubeQuads cube_quads_;
    ModelQuads model_quads_;
    LightFlood flood_;
    ChunkLight light_;
    ChunkTints tints_;
};

} // namespace farvox::client
