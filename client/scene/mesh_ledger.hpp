// Gives meshes their ids, and writes each frame's uploads and frees.
#pragma once

#include "client/scene/column_mesher.hpp"
#include "client/scene/frame.hpp"

#include <deque>

namespace farvox::client {

class MeshLedger {
public:
    MeshLedger(SceneFrame& frame, ColumnMesher& recycler) : frame_(frame), recycler_(recycler) {}

    // The renderer has had the last frame's meshes, so their buffers go back to the workers.
    void begin_frame();

    MeshId upload(ChunkKey key, ChunkMesh mesh);
    void free(MeshId id);

private:
    SceneFrame& frame_;
    ColumnMesher& recycler_;
    std::deque<ChunkMesh> uploading_; // the frame points at them
    std::vector<MeshId> free_ids_;
    MeshId next_id_ = 0;
};

} // namespace farvox::client
