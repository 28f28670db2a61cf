#include "server/exporting/gltf_export.hpp"

#include "common/asset/pixels.hpp"
#include "common/base/version.hpp"
#include "server/content/assets.hpp"
#include "server/tools/png_file.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <sstream>
#include <utility>

namespace farvox::server {
namespace {

constexpr uint8_t half_alpha = 128;
constexpr uint8_t plain_glass_alpha = 110;
constexpr uint8_t least_liquid_alpha = 190; // the game gives water its depth, which one sheet has to stand for
constexpr double glass_roughness = 0.15;

Rgb tint_colour(const Biome& biome, Tint tint) {
    return tint == Tint::grass ? biome.grass : tint == Tint::foliage ? biome.foliage : biome.water;
}

// As tint_if_grey in the shaders: only a texture's grey texels take the biome's colour. No material of glTF can say
// that, so each biome gets a picture of its own.
void bake_tint(Image& image, Rgb tint) {
    for (Rgba& texel : image.pixels) {
        const int spread = std::max(std::abs(texel.r - texel.g), std::abs(texel.g - texel.b));
        const int kept = std::min(spread * 12, UINT8_MAX);
        const auto tinted = [&](int part, int by) {
            return static_cast<uint8_t>(part * (by * (UINT8_MAX - kept) + UINT8_MAX * kept) / (UINT8_MAX * UINT8_MAX));
        };
        texel = {tinted(texel.r, tint.r), tinted(texel.g, tint.g), tinted(texel.b, tint.b), texel.a};
    }
}

Result<Image> picture_of(const ExportedSurface& surface, const ExportedScene& scene) {
    const FaceMaterial& material = surface.material;
    const auto [red, green, blue] = surface.plain_colour;
    Image image =
        Image::filled(1, 1, {red, green, blue, material.look == Look::translucent ? plain_glass_alpha : Rgba().a});
    if (const Asset* asset = find_asset(scene.assets, AssetKind::texture, material.texture)) {
        image = FARVOX_TRY(decode_pixels(*asset->bytes));
    }
    if (material.tint != Tint::none) {
        bake_tint(image, tint_colour(scene.biomes.at(material.biome), material.tint));
    }
    const uint8_t least_alpha = material.look == Look::opaque  ? Rgba().a
                                : material.tint == Tint::water ? least_liquid_alpha
                                                               : uint8_t{0};
    for (Rgba& texel : image.pixels) {
        texel.a = std::max(texel.a, least_alpha);
    }
    return image;
}

std::string alpha_mode(Look look, const Image& image) {
    const bool has_holes = std::ranges::any_of(image.pixels, [](Rgba texel) { return texel.a < half_alpha; });
    return look == Look::translucent ? "BLEND" : has_holes ? "MASK" : "OPAQUE";
}

struct Triangles {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<std::array<float, 2>> uvs;
    std::vector<uint32_t> indices;

    void add(const PlacedQuad& placed) {
        const auto& [cell, quad] = placed;
        std::array<glm::vec3, 4> corners{};
        std::ranges::transform(quad.corners, corners.begin(), [](const ModelPoint& point) {
            return glm::vec3(point[0], point[1], point[2]) / float{model_units};
        });
        const glm::vec3 normal = glm::normalize(glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
        const auto first = static_cast<uint32_t>(positions.size());
        const uint32_t count = corners[3] == corners[2] ? 3 : 4;
        for (uint32_t corner = 0; corner < count; ++corner) {
            const auto& [u, v] = quad.uvs[corner];
            positions.push_back(glm::vec3(cell.x, cell.y, cell.z) + corners[corner]);
            normals.push_back(normal);
            uvs.push_back({static_cast<float>(u) / model_units, static_cast<float>(v) / model_units});
            if (corner >= 2) {
                indices.insert(indices.end(), {first, first + corner - 1, first + corner});
            }
        }
    }
};

class GltfBuilder {
public:
    explicit GltfBuilder(const std::string& name) {
        model_.asset.generator = fmt::format("Farvox {}", version());
        model_.buffers.emplace_back();
        model_.meshes.emplace_back().name = name;
        model_.nodes.emplace_back().name = name;
        model_.nodes[0].mesh = 0;
        model_.scenes.emplace_back().nodes = {0};
        model_.defaultScene = 0;

        tinygltf::Sampler& sampler = model_.samplers.emplace_back();
        sampler.magFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
        sampler.minFilter = TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
        sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    }

    Result<> add_material(const std::string& name, const FaceMaterial& worn, const Image& image) {
        const std::string png = FARVOX_TRY(encode_png(image));
        const auto [texture, is_new] = textures_.emplace(png, static_cast<int>(model_.textures.size()));
        if (is_new) {
            tinygltf::Image& stored = model_.images.emplace_back();
            stored.name = name;
            stored.mimeType = "image/png";
            stored.bufferView = add_view(std::span(png), 0);
            model_.textures.emplace_back().source = texture->second;
            model_.textures.back().sampler = 0;
        }
        tinygltf::Material& material = model_.materials.emplace_back();
        material.name = name;
        material.alphaMode = alpha_mode(worn.look, image);
        material.doubleSided = worn.is_two_sided;
        material.pbrMetallicRoughness.baseColorTexture.index = texture->second;
        material.pbrMetallicRoughness.metallicFactor = 0;
        material.pbrMetallicRoughness.roughnessFactor = worn.look == Look::translucent ? glass_roughness : 1;
        if (worn.glow > 0) {
            material.emissiveTexture.index = texture->second;
            material.emissiveFactor.assign(3, static_cast<double>(worn.glow) / max_light);
        }
        return {};
    }

    // It wears the last material.
    void add_primitive(const Triangles& triangles) {
        tinygltf::Primitive& primitive = model_.meshes[0].primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = static_cast<int>(model_.materials.size()) - 1;
        primitive.indices = add_accessor(triangles.indices, TINYGLTF_TYPE_SCALAR);
        primitive.attributes["NORMAL"] = add_accessor(triangles.normals, TINYGLTF_TYPE_VEC3);
        primitive.attributes["TEXCOORD_0"] = add_accessor(triangles.uvs, TINYGLTF_TYPE_VEC2);
        primitive.attributes["POSITION"] = add_accessor(triangles.positions, TINYGLTF_TYPE_VEC3);

        glm::vec3 low = triangles.positions.front();
        glm::vec3 high = low;
        for (const glm::vec3& position : triangles.positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        model_.accessors.back().minValues = {low.x, low.y, low.z};
        model_.accessors.back().maxValues = {high.x, high.y, high.z};
    }

    Result<std::string> finish(GltfForm form) {
        std::ostringstream out;
        if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, out, false, form == GltfForm::binary) || !out) {
            return fail("there is not enough memory for the model; export it in parts");
        }
        return std::move(out).str();
    }

private:
    template <typename T>
    int add_view(std::span<const T> values, int target) {
        std::vector<unsigned char>& buffer = model_.buffers[0].data;
        tinygltf::BufferView& view = model_.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = (buffer.size() + sizeof(float) - 1) / sizeof(float) * sizeof(float);
        view.byteLength = values.size_bytes();
        view.target = target;
        buffer.resize(view.byteOffset + view.byteLength);
        std::memcpy(&buffer[view.byteOffset], values.data(), view.byteLength);
        return static_cast<int>(model_.bufferViews.size()) - 1;
    }

    // Scalars are indices, and all else is made of floats.
    template <typename T>
    int add_accessor(const std::vector<T>& values, int type) {
        const bool is_index = type == TINYGLTF_TYPE_SCALAR;
        tinygltf::Accessor& accessor = model_.accessors.emplace_back();
        accessor.bufferView =
            add_view(std::span(values), is_index ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.componentType = is_index ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = type;
        accessor.count = values.size();
        return static_cast<int>(model_.accessors.size()) - 1;
    }

    tinygltf::Model model_;
    std::map<std::string, int> textures_; // by their PNG's bytes
};

} // namespace

Result<std::string> write_gltf(ExportedScene scene, GltfForm form) {
    GltfBuilder builder(scene.name);
    for (ExportedSurface& surface : scene.surfaces) {
        const FaceMaterial& material = surface.material;
        const std::string name = material.tint == Tint::none
                                     ? material.texture
                                     : fmt::format("{} ({})", material.texture, scene.biomes.at(material.biome).name);
        const Image image = FARVOX_TRY(picture_of(surface, scene));
        FARVOX_TRY(builder.add_material(name, material, image));
        Triangles triangles;
        for (const PlacedQuad& quad : std::exchange(surface.quads, {})) {
            triangles.add(quad);
        }
        builder.add_primitive(triangles);
    }
    return builder.finish(form);
}

} // namespace farvox::server
