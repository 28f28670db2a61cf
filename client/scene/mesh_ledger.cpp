#include "client/scene/mesh_ledger.hpp"

namespace farvox::client {

void MeshLedger::begin_frame() {
    for (ChunkMesh& mesh : uploading_) {
        recycler_.recycle(std::move(mesh.quads));
    }
    uploading_.clear();
    frame_.uploads.clear();
    frame_.freed.clear();
}

MeshId MeshLedger::upload(ChunkKey key, ChunkMesh mesh) {
    if (free_ids_.empty()) {
        free_ids_.push_back(next_id_++);
    }
    const MeshId id = free_ids_.back();
    free_ids_.pop_back();

    uploading_.push_back(std::move(mesh));
    frame_.uploads.push_back({id, key, &uploading_.back()});
    return id;
}

void MeshLedger::free(MeshId id) {
    // The renderer frees before it uploads, so it must not hear of a mesh that came and went within one frame.
    if (std::erase_if(frame_.uploads, [&](const MeshUpload& upload) { return upload.id == id; }) == 0) {
        frame_.freed.push_back(id);
    }
    free_ids_.push_back(id);
}

} // namespace farvox::client
