#include "client/render/objects/instanced_mesh.hpp"

#include <cstddef>

namespace farvox::client {

void InstancedMesh::add_instance(Batches batches, const glm::mat4& place, const DrawnEntity& entity,
                                 const Outfit& dyes) {
    const auto dye = [](Rgb colour) { return Rgba{colour.r, colour.g, colour.b}; };
    const Instance instance{glm::mat4x3(place),
                            entity.light.packed | (entity.is_hurt ? 1U << 16U : 0),
                            {dye(dyes.skin), dye(dyes.hair), dye(dyes.shirt), dye(dyes.trousers)}};
    for (size_t batch = 0; batch < batch_count; ++batch) {
        if (batches[batch] && (coarse_vertices_ > 0 || static_cast<Batch>(batch) < Batch::distant)) {
            instances_[batch].push_back(instance);
        }
    }
    has_instances_ = true;
}

void InstancedMesh::clear_instances() {
    std::ranges::for_each(instances_, [](std::vector<Instance>& batch) { batch.clear(); });
    has_instances_ = false;
}

void InstancedMesh::upload_instances() {
    for (size_t batch = 0; batch < batch_count; ++batch) {
        if (!instances_[batch].empty()) {
            buffers_[batch].assign(std::span(instances_[batch]), GL_STREAM_DRAW);
        }
    }
}

void InstancedMesh::draw(Batch batch) const {
    const std::vector<Instance>& instances = instances_[static_cast<size_t>(batch)];
    if (instances.empty()) {
        return;
    }
    mesh_.bind();
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[static_cast<size_t>(batch)].name());
    GLuint location = 5; // as in shaders/objects.vert
    const auto add = [&](GLint parts, GLenum type, size_t offset) {
        gl::add_attribute<Instance>(location, parts, type, offset);
        glVertexAttribDivisor(location++, 1);
    };
    for (size_t column = 0; column < 4; ++column) {
        add(3, GL_FLOAT, offsetof(Instance, place) + column * sizeof(glm::vec3));
    }
    add(1, GL_UNSIGNED_INT, offsetof(Instance, light));
    for (size_t dye = 0; dye < 4; ++dye) {
        add(4, GL_UNSIGNED_BYTE, offsetof(Instance, dyes) + dye * sizeof(Rgba));
    }
    mesh_.draw(std::min(mesh_.vertices(), batch < Batch::distant ? SIZE_MAX : coarse_vertices_), instances.size());
}

} // namespace farvox::client
