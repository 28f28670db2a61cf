#include "client/ui/kit/model_painter.hpp"

#include "common/map/map_painter.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cfloat>

namespace farvox::client::ui {
namespace {

// An orthographic camera 30 degrees above the horizon.
const glm::vec3 camera_right{0.7071F, 0, -0.7071F};
const glm::vec3 camera_up{-0.3536F, 0.8660F, -0.3536F};
const glm::vec3 camera_back{0.6124F, 0.5F, 0.6124F};
const glm::vec3 brightness_by_axis{0.62F, 1.0F, 0.82F};

constexpr int samples_across = 2;
constexpr float filled_share = 0.98F;
constexpr float edge_slack = 1e-4F; // so that no sample falls between two triangles
constexpr uint8_t least_opaque_alpha = 250;

const Biome temperate{"", {128, 196, 84}, {96, 172, 66}, {72, 136, 232}};

// To the right, down, and towards the camera.
glm::vec3 seen_at(glm::vec3 point) {
    return {glm::dot(point, camera_right), -glm::dot(point, camera_up), glm::dot(point, camera_back)};
}

Rgba texel_at(const Image& texture, float u, float v) {
    return texture.at(std::clamp(static_cast<int>(u * static_cast<float>(texture.width)), 0, texture.width - 1),
                      std::clamp(static_cast<int>(v * static_cast<float>(texture.height)), 0, texture.height - 1));
}

bool is_partly_translucent(const Image& texture) {
    return std::ranges::any_of(texture.pixels, [](Rgba texel) { return texel.a > 0 && texel.a < least_opaque_alpha; });
}

} // namespace

QuadCanvas::QuadCanvas(int side)
    : side_(side * samples_across), samples_(static_cast<size_t>(side_) * side_, glm::vec4(0)),
      nearness_(samples_.size(), -FLT_MAX) {}

// Opaque texels go first and set the depth. Translucent ones are then blended over them, in no order.
Image QuadCanvas::paint(std::span<const Quad> quads, int side, float max_block_share) {
    glm::vec3 low(FLT_MAX);
    glm::vec3 high(-FLT_MAX);
    std::map<const Image*, bool> has_translucence;
    for (const Quad& quad : quads) {
        for (const glm::vec3 corner : quad.corners) {
            low = glm::min(low, seen_at(corner));
            high = glm::max(high, seen_at(corner));
        }
        if (!has_translucence.contains(quad.texture)) {
            has_translucence[quad.texture] = is_partly_translucent(*quad.texture);
        }
    }

    QuadCanvas canvas(side);
    const auto samples = static_cast<float>(canvas.side_);
    const float scale = samples * std::min(filled_share / std::max(high.x - low.x, high.y - low.y), max_block_share);
    for (const bool translucent : {false, true}) {
        for (const Quad& quad : quads) {
            if (translucent && !has_translucence[quad.texture]) {
                continue;
            }
            const auto corner = [&](size_t index) {
                return Corner{(seen_at(quad.corners[index]) - (low + high) / 2.0F) * scale + samples / 2,
                              quad.uvs[index]};
            };
            const float brightness = glm::dot(quad.normal * quad.normal, brightness_by_axis);
            canvas.add_triangle({corner(0), corner(1), corner(3)}, *quad.texture, brightness, translucent);
            canvas.add_triangle({corner(0), corner(3), corner(2)}, *quad.texture, brightness, translucent);
        }
    }
    return canvas.picture();
}

void QuadCanvas::add_triangle(const std::array<Corner, 3>& corners, const Image& texture, float brightness,
                              bool translucent) {
    const auto& [a, b, c] = corners;
    const glm::vec3 to_b = b.at - a.at;
    const glm::vec3 to_c = c.at - a.at;
    const float area = to_b.x * to_c.y - to_b.y * to_c.x;
    if (area >= 0) {
        return; // seen from behind
    }
    const glm::ivec2 first = glm::max(glm::ivec2(glm::min(a.at, glm::min(b.at, c.at))), 0);
    const glm::ivec2 last = glm::min(glm::ivec2(glm::max(a.at, glm::max(b.at, c.at))), side_ - 1);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const float right = static_cast<float>(x) + 0.5F - a.at.x;
            const float down = static_cast<float>(y) + 0.5F - a.at.y;
            const float of_b = (right * to_c.y - down * to_c.x) / area;
            const float of_c = (down * to_b.x - right * to_b.y) / area;
            const float nearness = a.at.z + of_b * to_b.z + of_c * to_c.z;
            const size_t index = static_cast<size_t>(y) * side_ + x;
            if (of_b < -edge_slack || of_c < -edge_slack || of_b + of_c > 1 + edge_slack ||
                nearness < nearness_[index]) {
                continue;
            }
            const Rgba texel = texel_at(texture, a.uv.x + of_b * (b.uv.x - a.uv.x) + of_c * (c.uv.x - a.uv.x),
                                        a.uv.y + of_b * (b.uv.y - a.uv.y) + of_c * (c.uv.y - a.uv.y));
            const auto lit = [&](uint8_t part) { return static_cast<float>(part) * brightness; };
            const glm::vec4 colour{lit(texel.r), lit(texel.g), lit(texel.b), UINT8_MAX};
            if (!translucent && texel.a >= least_opaque_alpha) {
                samples_[index] = colour;
                nearness_[index] = nearness;
            } else if (translucent && texel.a < least_opaque_alpha) {
                samples_[index] = glm::mix(samples_[index], colour, static_cast<float>(texel.a) / UINT8_MAX);
            }
        }
    }
}

Image QuadCanvas::picture() const {
    Image image = Image::filled(side_ / samples_across, side_ / samples_across, {0, 0, 0, 0});
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::vec4* above = &samples_[static_cast<size_t>(y * side_ + x) * samples_across];
            const glm::vec4* below = above + side_;
            if (const float alpha = above[0].a + above[1].a + below[0].a + below[1].a; alpha > 0) {
                const glm::vec4 sum = above[0] + above[1] + below[0] + below[1];
                const glm::u8vec4 colour{glm::vec3(sum) * (UINT8_MAX / alpha), alpha / 4};
                image.at(x, y) = {colour.r, colour.g, colour.b, colour.a};
            }
        }
    }
    return image;
}

const Image& ModelPainter::texture_of(const std::string& name, const BlockState& block) {
    const bool is_opaque = block.is_opaque_cube();
    const auto [entry, is_new] =
        textures_.try_emplace({name.empty() ? "block " + block.name : name, block.tint, is_opaque});
    if (is_new) {
        Result<Image> loaded = pictures_->load(name);
        entry->second =
            loaded ? std::move(*loaded) : Image::filled(1, 1, {block.colour.r, block.colour.g, block.colour.b});
        for (Rgba& texel : entry->second.pixels) {
            const Rgb plain{texel.r, texel.g, texel.b};
            const Rgb colour = texel.r == texel.g && texel.g == texel.b ? tinted(plain, block.tint, temperate) : plain;
            texel = {colour.r, colour.g, colour.b, is_opaque ? uint8_t{UINT8_MAX} : texel.a};
        }
    }
    return entry->second;
}

Image ModelPainter::paint(const PreviewMesh& mesh, int side, float max_block_share) {
    std::vector<QuadCanvas::Quad> quads;
    quads.reserve(mesh.faces.size());
    for (const PreviewFace& face : mesh.faces) {
        const ModelFace& model = tables_->model_faces()[face.model_face];
        const BlockState& block = tables_->registry()[face.state];
        QuadCanvas::Quad quad{model.corners, model.uvs, model.normal, &texture_of(block.texture(model.texture), block)};
        for (glm::vec3& corner : quad.corners) {
            corner += face.cell;
        }
        quads.push_back(quad);
    }
    return QuadCanvas::paint(quads, side, max_block_share);
}

Image ModelPainter::paint_flat(const std::string& texture, const BlockState& block, int side) {
    const Image& source = texture_of(texture, block);
    Image image = Image::filled(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y) = source.at(x * source.width / side, y * source.height / side);
        }
    }
    return image;
}

} // namespace farvox::client::ui
