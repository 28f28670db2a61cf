// Triangles of all that is not terrain: the parts of models, items, particles, the outline and signs' text.
#pragma once

#include "client/render/frame_input.hpp"
#include "client/render/gl/objects.hpp"
#include "client/render/image.hpp"
#include "client/render/terrain/materials.hpp"

#include <glm/mat4x4.hpp>

namespace farvox::client {

// Corners 0, 1, 3, 2 run counter-clockwise from the front.
struct ObjectQuad {
    std::array<glm::vec3, 4> corners{};
    std::array<glm::vec2, 4> uvs{};
    glm::vec3 normal{0};
};

ObjectQuad side_of_box(glm::vec3 low, glm::vec3 high, Face face);

struct ObjectSurface {
    // As a layer, it stands for the texture of the model that is being drawn.
    static constexpr int model_layer = UINT16_MAX;

    // These layers stand for the grains, in their order.
    static constexpr int first_grain_layer = 65000;

    Rgb tint{255, 255, 255}; // multiplies the grey texels
    int layer = Materials::plain_layer;
    ThingLight light;
    bool has_holes = false;
    bool glows = false;

    // In an InstancedMesh, the colour of each instance that takes the place of `tint`, which holds half its shade.
    Dye dye = Dye::none;
};

// `place` arguments lead from the shape's own space to that of the camera's position. They may not shear or mirror.
class ObjectMesh {
public:
    ObjectMesh();

    void clear() { vertices_.clear(); }
    void add_quad(const glm::mat4& place, const ObjectQuad& quad, const ObjectSurface& surface);

    void add_triangle(const ModelTriangle& triangle);

    // It wears the part of the texture that a block from 0 to 1 would show in its place.
    void add_box(const glm::mat4& place, glm::vec3 low, glm::vec3 high, const ObjectSurface& surface);

    void upload(GLenum usage = GL_STREAM_DRAW);
    void bind() const { glBindVertexArray(array_.name()); }
    void draw() const { draw(vertices_.size(), 1); }
    void draw(size_t vertices, size_t instances) const;
    size_t vertices() const { return vertices_.size(); }
    bool empty() const { return vertices_.empty(); }

private:
    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec2 uv;
        glm::vec<4, uint16_t> surface; // layer, light, holes, glow
        Rgba tint;                     // alpha is the dye
    };

    std::vector<Vertex> vertices_;
    gl::VertexArray array_;
    gl::Buffer buffer_;
};

} // namespace farvox::client
