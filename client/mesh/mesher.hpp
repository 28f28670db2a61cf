// Turns one chunk of level 0 into its mesh.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/chunk_sight.hpp"
#include "client/mesh/neighbourhood.hpp"

#include <memory>

namespace farvox::client {

struct MeshOptions {
    bool lit = true;                // otherwise everything has full sky light
    const TintMap* tints = nullptr; // otherwise everything has the first biome's colours
    uint8_t skirts = 0;             // bit s: make the skirt of skirt_faces[s]
};

// A mesh in its maker's own memory.
struct MeshView {
    MeshLayout layout;
    std::span<const Quad> quads;
};

// Holds about 2 MB of scratch space, so make one for each thread and reuse it. It keeps to the instruction set that
// Highway had chosen when it was made, and all of those give the same quads.
class Mesher {
public:
    // What each instruction set implements.
    class Form {
    public:
        virtual ~Form() = default;
        virtual MeshView mesh(const Neighbourhood& around, const MeshOptions& options) = 0;
        virtual ChunkSight sight() const = 0;
    };

    explicit Mesher(MeshTablesPtr tables);

    // The quads are valid until the next call.
    MeshView mesh(const Neighbourhood& around, const MeshOptions& options) { return form_->mesh(around, options); }

    // Replaces what `copy` held.
    void mesh(const Neighbourhood& around, const MeshOptions& options, ChunkMesh& copy) {
        const MeshView made = mesh(around, options);
        copy.layout = made.layout;
        copy.quads.assign(made.quads.begin(), made.quads.end());
    }

    // Of the chunk that was meshed last.
    ChunkSight sight() const { return form_->sight(); }

private:
    MeshTablesPtr tables_;
    std::unique_ptr<Form> form_;
};

} // namespace farvox::client
