// Draws posed models and their labels into a picture, without a graphics card.
#pragma once

#include "common/entity/model_asset.hpp"
#include "common/entity/model_pose.hpp"

namespace farvox::server {

struct ModelView {
    float yaw_degrees = 0; // at 0 it faces the viewer, and at 90 the right of the picture
    float tilt_degrees = 0;
    PlayingAnimations playing{};
    Posture posture;
    size_t coat = 0;
    ModelOptions options = 0;
    std::string label;
};

// A grid of square cells.
class SheetPainter {
public:
    static constexpr int cell_pixels = 192;

    explicit SheetPainter(glm::ivec2 cells);

    // `span` is the cell's side in blocks. Lines mark the ground, and each block above it.
    void paint(glm::ivec2 cell, const ModelAsset& asset, const ModelView& view, float span);

    glm::ivec2 size() const { return size_; }
    std::span<const Rgb> pixels() const { return pixels_; }

private:
    using Triangle = std::array<glm::vec3, 3>; // in pixels from the cell's corner, and rising towards the viewer

    template <typename Colour>
    void fill(const Triangle& corners, const std::array<glm::vec2, 3>& uvs, bool glows, Colour colour_at);
    void paint_part(const ModelPart& part, const glm::mat4& place, const ModelAsset& asset, size_t coat);
    void write(std::string label);
    Rgb& pixel(int x, int y);

    glm::ivec2 size_;
    glm::ivec2 corner_{0}; // of the cell that is being painted
    std::vector<Rgb> pixels_;
    std::vector<float> nearness_; // of that cell's pixels
};

} // namespace farvox::server
