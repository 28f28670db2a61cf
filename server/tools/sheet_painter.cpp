#include "server/tools/sheet_painter.hpp"

#include "common/entity/box_surface.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <stb_easy_font.h>

#include <cmath>
#include <limits>

namespace farvox::server {
namespace {

constexpr Rgb paper{150, 176, 190};
constexpr Rgb ruling{136, 162, 178};
constexpr Rgb ground{118, 150, 104};
constexpr Rgb ink{16, 20, 28};
constexpr float ground_level = 0.84F;               // of a cell, from its top
constexpr glm::vec3 to_light{-0.36F, -0.72F, 0.6F}; // in the picture, whose Y runs down

} // namespace

SheetPainter::SheetPainter(glm::ivec2 cells)
    : size_(cells * cell_pixels), pixels_(static_cast<size_t>(size_.x) * static_cast<size_t>(size_.y), paper) {}

Rgb& SheetPainter::pixel(int x, int y) {
    return pixels_[static_cast<size_t>(corner_.y + y) * static_cast<size_t>(size_.x) +
                   static_cast<size_t>(corner_.x + x)];
}

void SheetPainter::paint(glm::ivec2 cell, const ModelAsset& asset, const ModelView& view, float span) {
    corner_ = cell * cell_pixels;
    nearness_.assign(size_t{cell_pixels} * cell_pixels, -std::numeric_limits<float>::infinity());
    const float block = cell_pixels / span;
    for (int y = 0; y < cell_pixels; ++y) {
        const float height = ground_level * cell_pixels - static_cast<float>(y);
        if (height < 0 || std::fmod(height, block) < 1) {
            std::fill_n(&pixel(0, y), cell_pixels - 1, height < 0 ? ground : ruling);
        }
    }

    glm::mat4 root = glm::translate(glm::mat4(1), glm::vec3(0.5F, ground_level, 0) * float{cell_pixels});
    root = glm::scale(root, glm::vec3(1, -1, 1) * block * view.posture.size);
    root = glm::rotate(root, glm::radians(view.tilt_degrees), {1, 0, 0});
    root = glm::rotate(root, glm::radians(180 + view.yaw_degrees), {0, 1, 0});
    std::vector<glm::mat4> places;
    pose_model(asset.model, root, view.playing, view.posture, places);
    for (size_t part = 0; part < places.size(); ++part) {
        if (asset.model.parts[part].shows_with(view.options)) {
            paint_part(asset.model.parts[part], places[part], asset, view.coat);
        }
    }
    write(view.label);
}

// `colour_at` gives nothing for a hole.
template <typename Colour>
void SheetPainter::fill(const Triangle& corners, const std::array<glm::vec2, 3>& uvs, bool glows, Colour colour_at) {
    const auto& [a, b, c] = corners;
    const glm::vec3 area = glm::cross(b - a, c - a);
    if (!std::isfinite(glm::length(area)) || area.z > -1e-4F) {
        return;
    }
    const float light = glows ? 1.15F : 0.76F - 0.34F * glm::dot(glm::normalize(area), to_light);
    const glm::ivec2 low = glm::clamp(glm::min(a, glm::min(b, c)), 0.0F, cell_pixels - 1.0F);
    const glm::ivec2 high = glm::clamp(glm::max(a, glm::max(b, c)), 0.0F, cell_pixels - 1.0F);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const float right = static_cast<float>(x) + 0.5F - a.x;
            const float down = static_cast<float>(y) + 0.5F - a.y;
            const float of_b = (right * (c.y - a.y) - down * (c.x - a.x)) / area.z;
            const float of_c = (down * (b.x - a.x) - right * (b.y - a.y)) / area.z;
            const float nearness = a.z + of_b * (b.z - a.z) + of_c * (c.z - a.z);
            float& nearest = nearness_[static_cast<size_t>(y) * cell_pixels + static_cast<size_t>(x)];
            if (of_b < 0 || of_c < 0 || of_b + of_c > 1 || nearness < nearest) {
                continue;
            }
            if (const std::optional<glm::vec3> colour =
                    colour_at(uvs[0] + of_b * (uvs[1] - uvs[0]) + of_c * (uvs[2] - uvs[0]))) {
                const auto lit = [&](float channel) { return static_cast<uint8_t>(std::min(channel * light, 255.0F)); };
                nearest = nearness;
                pixel(x, y) = {lit(colour->r), lit(colour->g), lit(colour->b)};
            }
        }
    }
}

void SheetPainter::paint_part(const ModelPart& part, const glm::mat4& place, const ModelAsset& asset, size_t coat) {
    const auto placed = [&](const glm::vec3& point) { return glm::vec3(place * glm::vec4(point, 1)); };
    for (const ModelBox& box : part.boxes) {
        const Rgb colour = colour_of(box, asset.model, coat, {});
        const auto colour_at = [&](glm::vec2 texel) {
            return std::optional(glm::vec3(colour.r, colour.g, colour.b) * grain_at(box.grain, glm::floor(texel)));
        };
        for (const Face face : all_faces) {
            const auto& [corners, texels, normal] = side_of(box, face).value_or(BoxSide());
            for (const auto& [b, c] : {std::pair{1U, 3U}, {3U, 2U}}) {
                fill({placed(corners[0]), placed(corners[b]), placed(corners[c])}, {texels[0], texels[b], texels[c]},
                     box.glows, colour_at);
            }
        }
    }
    for (const ModelTriangle& triangle : part.triangles) {
        const auto colour_at = [&](glm::vec2 uv) {
            const glm::ivec2 size(asset.texture.width, asset.texture.height);
            const glm::ivec2 at = glm::clamp(glm::ivec2(uv * glm::vec2(size)), glm::ivec2(0), size - 1);
            const Rgba texel =
                asset.texture
                    .pixels[static_cast<size_t>(at.y) * static_cast<size_t>(size.x) + static_cast<size_t>(at.x)];
            const glm::vec3 tint = glm::vec3(triangle.tint.r, triangle.tint.g, triangle.tint.b) / 255.0F;
            return texel.a < 128 ? std::nullopt : std::optional(glm::vec3(texel.r, texel.g, texel.b) * tint);
        };
        const auto& [a, b, c] = triangle.corners;
        fill({placed(a.position), placed(b.position), placed(c.position)}, {a.uv, b.uv, c.uv}, false, colour_at);
    }
}

void SheetPainter::write(std::string label) {
    struct Corner {
        glm::vec3 position;
        uint32_t colour;
    };
    constexpr size_t most_strokes = 512;
    constexpr int zoom = 2;
    std::vector<std::array<Corner, 4>> strokes(most_strokes);
    strokes.resize(static_cast<size_t>(
        stb_easy_font_print(2, 2, label.data(), nullptr, strokes.data(), most_strokes * sizeof(strokes[0]))));
    for (const std::array<Corner, 4>& stroke : strokes) {
        const glm::ivec2 low = glm::ivec2(stroke[0].position) * zoom;
        const glm::ivec2 high = glm::min(glm::ivec2(stroke[2].position) * zoom, cell_pixels);
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                pixel(x, y) = ink;
            }
        }
    }
}

} // namespace farvox::server
