#include "client/render/objects/object_mesh.hpp"

#include "client/mesh/quad.hpp"

#include <glm/geometric.hpp>

#include <cstddef>

namespace farvox::client {

ObjectQuad side_of_box(glm::vec3 low, glm::vec3 high, Face face) {
    const int axis = axis_of(face);
    const int u = u_axis_of[axis];
    const int v = v_axis_of[axis];
    const bool clockwise = face == Face::east || face == Face::up || face == Face::north;

    ObjectQuad quad;
    quad.normal[axis] = static_cast<float>(step_of(face, axis));
    for (size_t index = 0; index < quad.corners.size(); ++index) {
        glm::vec3& corner = quad.corners[index];
        corner[axis] = step_of(face, axis) > 0 ? high[axis] : low[axis];
        corner[u] = ((index & 1U) != 0) != clockwise ? high[u] : low[u];
        corner[v] = (index & 2U) != 0 ? high[v] : low[v];
        quad.uvs[index] = {corner[u], 1 - corner[v]};
    }
    return quad;
}

ObjectMesh::ObjectMesh() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    gl::add_attribute<Vertex>(0, 3, GL_FLOAT, offsetof(Vertex, position));
    gl::add_attribute<Vertex>(1, 3, GL_FLOAT, offsetof(Vertex, normal));
    gl::add_attribute<Vertex>(2, 2, GL_FLOAT, offsetof(Vertex, uv));
    gl::add_attribute<Vertex>(3, 4, GL_UNSIGNED_SHORT, offsetof(Vertex, surface));
    gl::add_attribute<Vertex>(4, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, tint));
}

void ObjectMesh::add_quad(const glm::mat4& place, const ObjectQuad& quad, const ObjectSurface& surface) {
    const glm::vec3 normal = glm::normalize(glm::mat3(place) * quad.normal);
    for (const size_t corner : {0U, 1U, 3U, 0U, 3U, 2U}) {
        vertices_.push_back(
            {.position = place * glm::vec4(quad.corners[corner], 1),
             .normal = normal,
             .uv = quad.uvs[corner],
             .surface = {surface.layer, surface.light.packed, surface.has_holes, surface.glows},
             .tint = {surface.tint.r, surface.tint.g, surface.tint.b, static_cast<uint8_t>(surface.dye)}});
    }
}

void ObjectMesh::add_triangle(const ModelTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const glm::vec3 area = glm::cross(b.position - a.position, c.position - a.position);
    if (glm::length(area) == 0) {
        return;
    }
    for (const ModelVertex& corner : triangle.corners) {
        vertices_.push_back({.position = corner.position,
                             .normal = glm::normalize(area),
                             .uv = corner.uv,
                             .surface = {ObjectSurface::model_layer, 0, 1, 0},
                             .tint = {triangle.tint.r, triangle.tint.g, triangle.tint.b, 0}});
    }
}

void ObjectMesh::add_box(const glm::mat4& place, glm::vec3 low, glm::vec3 high, const ObjectSurface& surface) {
    for (const Face face : all_faces) {
        add_quad(place, side_of_box(low, high, face), surface);
    }
}

void ObjectMesh::upload(GLenum usage) {
    buffer_.assign(std::span(vertices_), usage);
}

void ObjectMesh::draw(size_t vertices, size_t instances) const {
    bind();
    glDrawArraysInstanced(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices), static_cast<GLsizei>(instances));
}

} // namespace farvox::client
