// The scene's meshes as they lie on the GPU, and where the shown ones are from the camera.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/terrain/multi_draw.hpp"
#include "client/render/terrain/quad_pool.hpp"
#include "client/render/terrain/translucency.hpp"
#include "client/scene/frame.hpp"

namespace farvox::client {

// The faces in `bounds` that can point towards the camera.
FaceMask faces_seen_from_camera(const Extent& bounds);

// The faces that a light from this direction falls on.
FaceMask faces_lit_from(glm::vec3 direction);

// A chunk that the scene shows in this frame.
struct ShownChunk {
    const DrawnChunk* drawn = nullptr;
    const MeshLayout* layout = nullptr;
    uint32_t first_quad = 0;
    Extent bounds; // of all that is drawn, skirts included
    Translucency translucency;
    uint32_t dense_quads = 0; // all its translucent ones, drawn or not, if it is full of them

    // Whether the camera, or the frozen frustum, may see any of it.
    bool in_view(const Frame& frame) const;

    void add_range(MultiDraw& list, QuadRange range) const;

    // `first` is the start of six ranges by Face.
    void add_faces(MultiDraw& list, QuadRange first, FaceMask faces) const;

    // Those of the skirts that the scene asks for.
    void add_skirts(MultiDraw& list, FaceMask faces) const;
};

class TerrainMeshes {
public:
    // Frees and uploads what the scene says, and lists what it shows.
    void apply(const SceneFrame& scene, const glm::dvec3& eye, const BlockRegistry& blocks);

    // Past `budget` quads in dense chunks, from near to far, the translucent range holds only the nearest layer.
    void fit_glass(size_t budget, const glm::dvec3& eye);

    // From near to far. Valid as long as the SceneFrame.
    std::span<const ShownChunk> shown() const { return shown_; }

    // Changes whenever the shown meshes do.
    uint64_t signature() const { return signature_; }

    // Sorts the chunk's translucent quads again if the eye has left the cell that they were sorted for.
    void sort_translucent(const ShownChunk& chunk, const glm::dvec3& eye);

    // Draws a list unless it is empty.
    void draw(const Frame& frame, const MultiDraw& list, Shader shader, const glm::mat4& projection) const;

    size_t bytes() const { return pool_.bytes(); }

private:
    struct Resident {
        std::optional<QuadPool::Run> run; // none while the id is free, or if the pool had no room
        MeshLayout layout;
        Translucency translucency;
        glm::vec2 dither_interval{0, 1};
        uint64_t serial = 0;

        std::vector<Quad> translucent; // kept only if they need sorting, or are dense
        bool is_thinned = false;
        FaceMask covered = 0; // when it was thinned
        std::optional<glm::ivec3> sorted_for;
    };

    void release(MeshId id);
    void upload(const MeshUpload& upload, const BlockRegistry& blocks);
    void show(const DrawnChunk& drawn, const glm::dvec3& eye);

    QuadPool pool_;
    QuadIndices indices_;
    std::vector<Resident> residents_; // by MeshId
    std::vector<ShownChunk> shown_;
    std::vector<Quad> thinned_;
    std::vector<ChunkKey> dense_; // in order; within one call of fit_glass(), those that it has come to
    uint64_t uploads_ = 0;
    uint64_t signature_ = 0;
    bool reported_full_ = false;
};

} // namespace farvox::client
