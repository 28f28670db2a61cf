// The workers' side of the scene: lights and meshes part of a column, with scratch space and buffers that are reused.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/chunk_sight.hpp"
#include "client/mesh/neighbourhood.hpp"
#include "client/scene/chunk_span.hpp"
#include "client/scene/walls.hpp"

#include <atomic>
#include <mutex>

namespace farvox::client {

class Mesher;

struct MeshedChunk {
    int32_t y = 0;
    ChunkMesh mesh;
    ChunkSight sight;
    std::vector<Wall> walls; // only on level 0
};

struct MeshedColumn {
    // The chunks that can have faces. Below them the column is solid, and above them it is empty.
    ChunkSpan extent;

    // Those of the extent that were asked for, from the bottom up.
    std::vector<MeshedChunk> chunks;

    // Bit s: there was no column beside it towards skirt_faces[s], so that side is open unless its skirt is drawn.
    uint8_t loose_sides = 0;

    // Of all the quads. They count as waiting for as long as `receipt` lives, which must not outlive the mesher.
    size_t bytes = 0;
    std::shared_ptr<void> receipt;
};

// Any thread may call it.
class ColumnMesher {
public:
    explicit ColumnMesher(MeshTablesPtr tables);
    ~ColumnMesher();

    static ChunkSpan extent_of(const ColumnsAround& around);

    MeshedColumn mesh(const ColumnsAround& around, ChunkSpan span);

    // For the meshes to come. Gives whether that is a change.
    bool set_far_relief(bool on) { return far_relief_.exchange(on) != on; }

    // Whether so many quads wait for their upload that no more should be made.
    bool is_swamped() const;

    // Takes back the buffer of a mesh that has been uploaded.
    void recycle(std::vector<Quad> buffer);

private:
    struct Workshop;

    std::unique_ptr<Workshop> borrow_workshop();
    std::vector<Quad> copy_of(std::span<const Quad> quads);

    MeshTablesPtr tables_;
    std::atomic<size_t> waiting_bytes_ = 0;
    std::atomic<bool> far_relief_ = true;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Workshop>> idle_workshops_; // at most one for each worker
    std::vector<std::vector<Quad>> spare_buffers_;
};

} // namespace farvox::client
