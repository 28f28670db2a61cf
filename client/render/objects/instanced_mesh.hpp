// A mesh that is built once, and drawn in one call for all the places that a batch has it in.
#pragma once

#include "client/render/objects/object_mesh.hpp"

#include <bitset>

namespace farvox::client {

// What is drawn together: into the near depth slice, into the far one, and into the shadow maps. The last two leave out
// a mesh's details.
enum class Batch : uint8_t { near, far, distant, shadow };

constexpr size_t batch_count = 4;

using Batches = std::bitset<batch_count>;

class InstancedMesh {
public:
    // Fill and upload it before the first frame.
    ObjectMesh& mesh() { return mesh_; }

    // What is added to the mesh from now on is detail.
    void begin_details() { coarse_vertices_ = mesh_.vertices(); }

    void add_instance(Batches batches, const glm::mat4& place, const DrawnEntity& entity, const Outfit& dyes);
    void clear_instances();
    bool has_instances() const { return has_instances_; }

    void upload_instances();
    void draw(Batch batch) const;

private:
    struct Instance {
        glm::mat4x3 place;
        uint32_t light = 0; // and above its 16 bits, whether it is hurt
        std::array<Rgba, 4> dyes{};
    };

    ObjectMesh mesh_;
    size_t coarse_vertices_ = SIZE_MAX;
    std::array<std::vector<Instance>, batch_count> instances_;
    std::array<gl::Buffer, batch_count> buffers_;
    bool has_instances_ = false;
};

} // namespace farvox::client
