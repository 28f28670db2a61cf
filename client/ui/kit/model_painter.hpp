// Paints blocks as the world draws them, seen from above their south-east corner: icons, and thumbnails of buildings.
#pragma once

#include "client/mesh/mesh_tables.hpp"
#include "client/render/building_aids.hpp"
#include "common/textures/texture_set.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace farvox::client::ui {

// A square picture with a depth buffer, which it fills with flat quads. It keeps four samples for each pixel.
class QuadCanvas {
public:
    struct Quad {
        std::array<glm::vec3, 4> corners{}; // in blocks; 0, 1, 3, 2 is counter-clockwise from the front
        std::array<glm::vec2, 4> uvs{};
        glm::vec3 normal{0};
        const Image* texture = nullptr;
    };

    // Scales the quads to fill the picture, but makes no block wider than `max_block_share` of it.
    static Image paint(std::span<const Quad> quads, int side, float max_block_share);

private:
    struct Corner {
        glm::vec3 at; // in samples, and the nearness
        glm::vec2 uv;
    };

    explicit QuadCanvas(int side);

    void add_triangle(const std::array<Corner, 3>& corners, const Image& texture, float brightness, bool translucent);
    Image picture() const;

    int side_;
    std::vector<glm::vec4> samples_; // with premultiplied alpha, each part from 0 to 255
    std::vector<float> nearness_;
};

// It keeps the textures that it has used, so each thread needs its own.
class ModelPainter {
public:
    ModelPainter(MeshTablesPtr tables, TextureSetPtr textures)
        : tables_(std::move(tables)), pictures_(std::move(textures)) {}

    const MeshTables& tables() const { return *tables_; }

    Image paint(const PreviewMesh& mesh, int side, float max_block_share);

    // The texture itself, enlarged, with the tint of that block.
    Image paint_flat(const std::string& texture, const BlockState& block, int side);

private:
    const Image& texture_of(const std::string& name, const BlockState& block);

    MeshTablesPtr tables_;
    TextureSetPtr pictures_;
    std::map<std::tuple<std::string, Tint, bool>, Image> textures_; // tinted, and made opaque or not
};

} // namespace farvox::client::ui
