// Draws what an eye sees, on the CPU, from the game's own meshes, textures and light.
#pragma once

#include "client/picture/figure_faces.hpp"

namespace farvox::client {

// All that a picture depends on, besides its assets.
struct PictureScene {
    glm::dvec3 eye{0};
    Gaze gaze;
    double fov_degrees = 70; // from top to bottom
    int32_t view_blocks = 0;
    double time_of_day = 0.5;
    double time_s = 0;
    Immersion immersion{};
    bool is_sheltered = false; // something is between the eye and the sky
    Rgb held_light{};
    std::vector<ColumnPtr> columns{};
    std::vector<PicturedFigure> figures{}; // Pixels::figures counts them from 1
};

// It keeps meshes from one picture to the next, and belongs to one thread at a time.
class SoftwareRenderer {
public:
    explicit SoftwareRenderer(PictureAssetsPtr assets);

    const PictureAssetsPtr& assets() const { return assets_; }

    // Each side runs from 1 to limits::picture_side.
    Pixels draw(const PictureScene& scene, int width, int height);

private:
    PictureAssetsPtr assets_;
    TerrainFaces terrain_;
    FigureFaces figures_;
    std::unique_ptr<Rasteriser> rasteriser_;
};

} // namespace farvox::client
