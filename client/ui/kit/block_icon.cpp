#include "client/ui/kit/block_icon.hpp"
#include "common/map/map_painter.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <glm/glm.hpp>
#include <optional>

namespace farvox::client::ui {
namespace {

// The icon looks at the east, top and south faces; these go by axis.
constexpr std::array seen_faces{Face::east, Face::up, Face::south};
constexpr std::array face_brightness{0.62F, 1.0F, 0.82F};

// An orthographic camera 30 degrees above the horizon.
const glm::vec3 camera_right{0.7071F, 0, -0.7071F};
const glm::vec3 camera_up{-0.3536F, 0.8660F, -0.3536F};
const glm::vec3 camera_back{0.6124F, 0.5F, 0.6124F};
constexpr float blocks_across = 1.62F;

constexpr int samples_across = 2;
constexpr int widest_flat_model = 4; // in sixteenths; anything as thin as a torch reads better flat

const Biome temperate{"", {128, 196, 84}, {96, 172, 66}, {72, 136, 232}};

using Textures = std::array<Image, seen_faces.size()>;

Image texture_of(const BlockState& block, Face face, const TextureSet& pictures) {
    Result<Image> loaded = pictures.load(block.textures[static_cast<size_t>(face)]);
    Image image = loaded ? std::move(*loaded) : Image::filled(1, 1, {block.colour.r, block.colour.g, block.colour.b});
    for (Rgba& texel : image.pixels) {
        if (texel.r == texel.g && texel.g == texel.b) {
            const Rgb colour = tinted({texel.r, texel.g, texel.b}, block.tint, temperate);
            texel = {colour.r, colour.g, colour.b, texel.a};
        }
    }
    return image;
}

// With premultiplied alpha, each part from 0 to 255.
glm::vec4 sample(const Image& texture, glm::vec2 at, float brightness) {
    const glm::ivec2 size{texture.width, texture.height};
    const glm::ivec2 texel = glm::clamp(glm::ivec2(at * glm::vec2(size)), glm::ivec2(0), size - 1);
    const Rgba colour = texture.at(texel.x, texel.y);
    return {glm::vec3(colour.r, colour.g, colour.b) * (brightness * static_cast<float>(colour.a) / 255), colour.a};
}

struct Hit {
    float nearness = 0;
    int axis = 0;
};

// Where the line through `point` along the view leaves the box on the camera's side.
std::optional<Hit> hit_box(const Box& box, glm::vec3 point) {
    float far_side = -blocks_across;
    Hit hit{blocks_across};
    for (int axis = 0; axis < 3; ++axis) {
        const auto distance_to = [&](float units) { return (units / box_units - point[axis]) / camera_back[axis]; };
        far_side = std::max(far_side, distance_to(box.min[axis]));
        if (distance_to(box.max[axis]) < hit.nearness) {
            hit = {distance_to(box.max[axis]), axis};
        }
    }
    return far_side < hit.nearness ? std::optional(hit) : std::nullopt;
}

glm::vec4 sample_boxes(const std::vector<Box>& boxes, const Textures& textures, glm::vec2 at) {
    const glm::vec3 point = 0.5F + (camera_right * (at.x - 0.5F) + camera_up * (0.5F - at.y)) * blocks_across;
    std::optional<Hit> nearest;
    for (const Box& box : boxes) {
        const std::optional<Hit> hit = hit_box(box, point);
        if (hit && (!nearest || hit->nearness > nearest->nearness)) {
            nearest = hit;
        }
    }
    if (!nearest) {
        return glm::vec4(0);
    }
    const glm::vec3 on = point + camera_back * nearest->nearness;
    const std::array<glm::vec2, 3> on_face{{{1 - on.z, 1 - on.y}, {on.x, on.z}, {on.x, 1 - on.y}}};
    return sample(textures[nearest->axis], on_face[nearest->axis], face_brightness[nearest->axis]);
}

bool is_flat(const BlockState& block) {
    const auto is_thin = [](const Box& box) {
        return box.max[0] - box.min[0] <= widest_flat_model && box.max[2] - box.min[2] <= widest_flat_model;
    };
    return block.shape == Shape::cross || block.climbable ||
           (block.shape == Shape::model && std::ranges::all_of(block.boxes, is_thin));
}

} // namespace

Image paint_block_icon(const BlockState& block, const TextureSet& pictures) {
    Textures textures;
    std::ranges::transform(seen_faces, textures.begin(), [&](Face face) { return texture_of(block, face, pictures); });
    const std::vector<Box> boxes = block.shape == Shape::model ? block.boxes : std::vector<Box>(1);
    const bool flat = is_flat(block);

    Image icon = Image::filled(icon_pixels, icon_pixels, {0, 0, 0, 0});
    for (int pixel = 0; pixel < icon_pixels * icon_pixels; ++pixel) {
        glm::vec4 sum{0};
        for (int index = 0; index < samples_across * samples_across; ++index) {
            const glm::ivec2 fine{pixel % icon_pixels * samples_across + index % samples_across,
                                  pixel / icon_pixels * samples_across + index / samples_across};
            const glm::vec2 at = (glm::vec2(fine) + 0.5F) / static_cast<float>(icon_pixels * samples_across);
            sum += flat ? sample(textures.back(), at, 1) : sample_boxes(boxes, textures, at);
        }
        if (sum.a > 0) {
            const glm::u8vec4 colour{glm::vec3(sum) * (255 / sum.a), sum.a / (samples_across * samples_across)};
            icon.pixels[pixel] = {colour.r, colour.g, colour.b, colour.a};
        }
    }
    return icon;
}

Image paint_flat_icon(const std::string& texture, const TextureSet& pictures) {
    BlockState flat{.shape = Shape::cross};
    flat.textures.fill(texture);
    return paint_block_icon(flat, pictures);
}

} // namespace farvox::client::ui
