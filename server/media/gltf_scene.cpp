#include "server/media/gltf_scene.hpp"

#include "common/asset/limits.hpp"
#include "common/entity/limits.hpp"
#include "common/textures/texture_files.hpp"
#include "server/media/face_sides.hpp"
#include "server/media/gltf_animations.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace farvox::server {
namespace {

// A face with less area, in square blocks, is the edge of a sheet.
constexpr float least_face_area = 1e-9F;
constexpr float least_face_width = 2e-4F;

constexpr float blended_cutoff = 0.05F;

// In pictures: how far a face may reach over the edge of one that repeats.
constexpr float repeat_slack = 0.01F;

struct Surface {
    glm::vec3 colour{1}; // linear
    std::optional<size_t> image;
    int uv_set = 0;
    std::array<int, 2> wraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_REPEAT};
    bool is_two_sided = false;
    bool is_invisible = false;
};

// The attributes of one primitive. All but the positions may be empty.
struct Vertices {
    std::vector<float> positions;
    std::vector<float> uvs;
    std::vector<float> colours; // three or four numbers each
    std::vector<float> joints;
    std::vector<float> weights;

    size_t size() const { return positions.size() / 3; }

    ModelVertex at(size_t index) const {
        return {glm::make_vec3(&positions[3 * index]), uvs.empty() ? glm::vec2(0) : glm::make_vec2(&uvs[2 * index])};
    }

    glm::vec3 colour_at(size_t index) const {
        return colours.empty() ? glm::vec3(1) : glm::make_vec3(&colours[colours.size() / size() * index]);
    }

    float strongest_joint(size_t index) const {
        const auto first = weights.begin() + static_cast<ptrdiff_t>(4 * index);
        return joints[std::max_element(first, first + 4) - weights.begin()];
    }
};

Result<SceneNode> read_node(const tinygltf::Node& source) {
    for (const std::vector<double>* numbers : {&source.matrix, &source.translation, &source.rotation, &source.scale}) {
        if (!std::ranges::all_of(*numbers, [](double number) { return std::abs(number) <= limits::model_number; })) {
            return fail("a node is moved or scaled by more than {}", limits::model_number);
        }
    }
    SceneNode node{source.name};
    if (source.matrix.size() == 16) {
        const glm::mat4 matrix = glm::make_mat4(source.matrix.data());
        const glm::mat3 axes(matrix);
        node.translation = matrix[3];
        node.scale = glm::vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])) *
                     (glm::determinant(axes) < 0 ? -1.0F : 1.0F);
        if (node.scale.x * node.scale.y * node.scale.z != 0) {
            node.rotation = glm::mat3(axes[0] / node.scale.x, axes[1] / node.scale.y, axes[2] / node.scale.z);
        }
    }
    if (source.translation.size() == 3) {
        node.translation = glm::make_vec3(source.translation.data());
    }
    if (source.rotation.size() == 4) {
        node.rotation = glm::dquat(source.rotation[3], source.rotation[0], source.rotation[1], source.rotation[2]);
    }
    if (source.scale.size() == 3) {
        node.scale = glm::make_vec3(source.scale.data());
    }
    node.rotation = glm::normalize(node.rotation);
    return node;
}

Rgb tint_of(const glm::vec3& linear) {
    const glm::vec<3, uint8_t> tint = glm::round(glm::convertLinearToSRGB(linear) * 255.0F);
    return {tint.r, tint.g, tint.b};
}

// Pictures share an atlas, where none can repeat. So a face is moved from the repeat that it lies in to the first.
Result<> move_into_picture(ModelTriangle& triangle, const Surface& surface) {
    for (int axis = 0; const int wrap : surface.wraps) {
        auto& [a, b, c] = triangle.corners;
        const auto [low, high] = std::minmax({a.uv[axis], b.uv[axis], c.uv[axis]});
        const bool repeats = surface.image && wrap != TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        const float repeat =
            repeats && (low < -repeat_slack || high > 1 + repeat_slack) ? std::floor(low + repeat_slack) : 0;
        if (repeats && high > repeat + 1 + repeat_slack) {
            return fail("a face reaches over the edge of a texture that repeats; keep its UVs within the picture");
        }
        const bool is_mirrored = wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT && std::fmod(repeat, 2.0F) != 0;
        for (ModelVertex& corner : triangle.corners) {
            const float within = std::clamp(corner.uv[axis] - repeat, 0.0F, 1.0F);
            corner.uv[axis] = is_mirrored ? 1 - within : within;
        }
        ++axis;
    }
    return {};
}

bool is_sliver(const ModelTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const float longest = std::max({glm::distance(a.position, b.position), glm::distance(b.position, c.position),
                                    glm::distance(c.position, a.position)});
    const float twice_area = glm::length(glm::cross(b.position - a.position, c.position - a.position));
    return twice_area < std::max(least_face_area, longest * least_face_width);
}

class SceneReader {
public:
    explicit SceneReader(GltfFile file) : file_(std::move(file)), places_(model().nodes.size()) {}

    Result<GltfScene> read() {
        FARVOX_TRY(read_tree());
        for (size_t index = 0; index < places_.size(); ++index) {
            if (const std::optional<size_t> place = places_[index]; place && model().nodes[index].mesh >= 0) {
                FARVOX_TRY(read_mesh(model().nodes[index], *place));
            }
        }
        if (std::ranges::all_of(scene_.nodes, [](const SceneNode& node) { return node.triangles.empty(); })) {
            return fail("it has no face that can be seen");
        }
        scene_.animations = FARVOX_TRY(read_animations(file_, places_));
        return std::move(scene_);
    }

private:
    using MeshFaces = std::map<size_t, std::vector<MeshFace>>; // by the node that they move with

    const tinygltf::Model& model() const { return file_.model(); }

    // Breadth first, so that parents come before their children.
    Result<> read_tree() {
        if (model().nodes.size() > limits::gltf_nodes) {
            return fail("it has {} nodes, and may have at most {}", model().nodes.size(), limits::gltf_nodes);
        }
        const auto* root = FARVOX_TRY(GltfFile::item(model().scenes, std::max(model().defaultScene, 0), "scene"));
        std::vector<const tinygltf::Node*> sources;
        const auto add = [&](std::span<const int> indices, std::optional<size_t> parent) -> Result<> {
            for (const int index : indices) {
                const tinygltf::Node* source = FARVOX_TRY(GltfFile::item(model().nodes, index, "node"));
                if (std::exchange(places_[index], sources.size())) {
                    return fail("node {} has two parents, or is its own ancestor", index);
                }
                SceneNode node = FARVOX_TRY(read_node(*source));
                node.parent = parent;
                scene_.nodes.push_back(std::move(node));
                sources.push_back(source);
            }
            return {};
        };
        FARVOX_TRY(add(root->nodes, std::nullopt));
        for (size_t place = 0; place < sources.size(); ++place) {
            FARVOX_TRY(add(sources[place]->children, place));
        }
        return {};
    }

    // A texel under `cutoff` becomes a hole, and any other opaque.
    Result<size_t> read_image(int source, float cutoff) {
        const auto [found, is_new] = image_places_.try_emplace({source, cutoff}, scene_.images.size());
        if (!is_new) {
            return found->second;
        }
        if (scene_.images.size() == limits::gltf_images) {
            return fail("it has more than {} textures", limits::gltf_images);
        }
        const ByteView bytes = FARVOX_TRY(file_.image_bytes(source));
        Image image =
            FARVOX_TRY(decode_png(fmt::format("image {}", source), text_of(bytes), limits::model_texture_side));
        for (Rgba& texel : image.pixels) {
            texel.a = static_cast<float>(texel.a) < cutoff * UINT8_MAX ? 0 : UINT8_MAX;
        }
        holes_.emplace_back(image);
        scene_.images.push_back(std::move(image));
        return found->second;
    }

    Result<Surface> read_surface(int index) {
        if (index < 0) {
            return Surface();
        }
        const tinygltf::Material* material = FARVOX_TRY(GltfFile::item(model().materials, index, "material"));
        const tinygltf::PbrMetallicRoughness& pbr = material->pbrMetallicRoughness;
        const glm::vec4 factor = pbr.baseColorFactor.size() == 4
                                     ? glm::vec4(glm::clamp(glm::make_vec4(pbr.baseColorFactor.data()), 0.0, 1.0))
                                     : glm::vec4(1);
        const auto masked = static_cast<float>(std::clamp(material->alphaCutoff, 0.0, 1.0));
        const float unless_opaque = material->alphaMode == "MASK" ? masked : blended_cutoff;
        const float cutoff = material->alphaMode == "OPAQUE" ? 0 : unless_opaque;
        Surface surface{
            .colour = glm::vec3(factor), .is_two_sided = material->doubleSided, .is_invisible = factor.a < cutoff};
        if (pbr.baseColorTexture.index < 0 || surface.is_invisible) {
            return surface;
        }
        const auto* texture = FARVOX_TRY(GltfFile::item(model().textures, pbr.baseColorTexture.index, "texture"));
        surface.image = FARVOX_TRY(read_image(texture->source, cutoff > 0 ? cutoff / factor.a : 0));
        surface.uv_set = pbr.baseColorTexture.texCoord;
        if (texture->sampler >= 0) {
            const auto* sampler = FARVOX_TRY(GltfFile::item(model().samplers, texture->sampler, "texture sampler"));
            surface.wraps = {sampler->wrapS, sampler->wrapT};
        }
        return surface;
    }

    Result<Vertices> read_vertices(const tinygltf::Primitive& primitive, int uv_set, bool is_skinned) {
        Vertices vertices;
        const auto read = [&](const std::string& name, int width, std::vector<float>& values, bool needed) -> Result<> {
            const auto found = primitive.attributes.find(name);
            if (found == primitive.attributes.end()) {
                return needed ? fail("a mesh has no {}", name) : Result<>();
            }
            values = FARVOX_TRY(file_.numbers(found->second, width));
            return values.size() == vertices.size() * width ? Result<>()
                                                            : fail("a mesh has the wrong number of {}", name);
        };
        FARVOX_TRY(read("POSITION", 3, vertices.positions, true));
        FARVOX_TRY(read(fmt::format("TEXCOORD_{}", uv_set), 2, vertices.uvs, false));
        if (const auto found = primitive.attributes.find("COLOR_0"); found != primitive.attributes.end()) {
            const auto* colours = FARVOX_TRY(GltfFile::item(model().accessors, found->second, "accessor"));
            FARVOX_TRY(read(found->first, colours->type == TINYGLTF_TYPE_VEC3 ? 3 : 4, vertices.colours, true));
        }
        if (is_skinned) {
            FARVOX_TRY(read("JOINTS_0", 4, vertices.joints, true));
            FARVOX_TRY(read("WEIGHTS_0", 4, vertices.weights, true));
        }
        return vertices;
    }

    Result<std::vector<float>> read_indices(const tinygltf::Primitive& primitive, size_t vertices) {
        std::vector<float> indices(vertices);
        std::iota(indices.begin(), indices.end(), 0.0F);
        if (primitive.indices >= 0) {
            indices = FARVOX_TRY(file_.numbers(primitive.indices, 1));
        }
        if (!std::ranges::all_of(indices,
                                 [&](float index) { return index >= 0 && index < static_cast<float>(vertices); })) {
            return fail("a mesh names a vertex that it does not have");
        }
        read_triangles_ += indices.size() / 3;
        if (read_triangles_ > limits::model_triangles) {
            return fail("it has more than {} triangles", limits::model_triangles);
        }
        return indices;
    }

    // Blockbench's "export groups as armature" binds each face to one bone. Any other skin is made as rigid. Gives the
    // bone's node, and moves the triangle into its space.
    Result<size_t> bind_to_joint(const tinygltf::Skin& skin, std::span<const float> unbinds, float joint,
                                 ModelTriangle& triangle) const {
        if (joint < 0 || joint >= static_cast<float>(skin.joints.size())) {
            return fail("a mesh names a joint that its skin does not have");
        }
        const auto bone = static_cast<size_t>(joint);
        FARVOX_TRY(GltfFile::item(model().nodes, skin.joints[bone], "node"));
        const std::optional<size_t> place = places_[skin.joints[bone]];
        if (!place) {
            return fail("a joint is not in the scene");
        }
        if (16 * bone < unbinds.size()) {
            triangle = transformed(triangle, glm::make_mat4(&unbinds[16 * bone]));
        }
        return *place;
    }

    Result<> read_primitive(const tinygltf::Primitive& primitive, const tinygltf::Skin* skin, size_t place,
                            MeshFaces& faces) {
        const Surface surface = FARVOX_TRY(read_surface(primitive.material));
        if (surface.is_invisible) {
            return {};
        }
        const Vertices vertices = FARVOX_TRY(read_vertices(primitive, surface.uv_set, skin != nullptr));
        const std::vector<float> indices = FARVOX_TRY(read_indices(primitive, vertices.size()));
        std::vector<float> unbinds;
        if (skin != nullptr && skin->inverseBindMatrices >= 0) {
            unbinds = FARVOX_TRY(file_.numbers(skin->inverseBindMatrices, 16));
        }
        for (size_t first = 0; first + 3 <= indices.size(); first += 3) {
            const auto index = [&](size_t corner) { return static_cast<size_t>(indices[first + corner]); };
            const glm::vec3 painted = vertices.colour_at(index(0)) / 3.0F + vertices.colour_at(index(1)) / 3.0F +
                                      vertices.colour_at(index(2)) / 3.0F;
            ModelTriangle shape{{vertices.at(index(0)), vertices.at(index(1)), vertices.at(index(2))},
                                tint_of(surface.colour * glm::clamp(painted, 0.0F, 1.0F))};
            FARVOX_TRY(move_into_picture(shape, surface));
            if (skin != nullptr) {
                place = FARVOX_TRY(bind_to_joint(*skin, unbinds, vertices.strongest_joint(index(0)), shape));
            }
            for (const ModelVertex& corner : shape.corners) {
                if (!(glm::length(corner.position) <= limits::model_number)) {
                    return fail("a vertex is more than {} blocks from its pivot", limits::model_number);
                }
            }
            const TexelBox box =
                surface.image ? TexelBox::of(shape, scene_.images[*surface.image]) : TexelBox{{0, 0}, {1, 1}};
            const int holes = surface.image ? holes_[*surface.image].holes_in(box) : 0;
            if (holes < box.size().x * box.size().y && !is_sliver(shape)) {
                faces[place].push_back({{shape, surface.image}, surface.is_two_sided, holes > 0});
            }
        }
        return {};
    }

    Result<> read_mesh(const tinygltf::Node& node, size_t place) {
        const tinygltf::Mesh* mesh = FARVOX_TRY(GltfFile::item(model().meshes, node.mesh, "mesh"));
        const tinygltf::Skin* skin = nullptr;
        if (node.skin >= 0) {
            skin = FARVOX_TRY(GltfFile::item(model().skins, node.skin, "skin"));
        }
        MeshFaces faces;
        for (const tinygltf::Primitive& primitive : mesh->primitives) {
            if (primitive.mode != TINYGLTF_MODE_TRIANGLES) {
                return fail("a mesh is made of points, lines or strips; export it as triangles");
            }
            FARVOX_TRY(read_primitive(primitive, skin, place, faces));
        }
        for (const auto& [owner, list] : faces) {
            std::ranges::copy(visible_sides(list), std::back_inserter(scene_.nodes[owner].triangles));
        }
        return {};
    }

    GltfFile file_;
    std::vector<std::optional<size_t>> places_; // in the scene, of each of the file's nodes
    GltfScene scene_;
    std::map<std::pair<int, float>, size_t> image_places_;
    std::vector<HoleCounter> holes_; // of each of the scene's images
    size_t read_triangles_ = 0;
};

} // namespace

glm::mat4 SceneNode::transform() const {
    return glm::scale(glm::translate(glm::mat4(1), translation) * glm::mat4_cast(rotation), scale);
}

ModelTriangle transformed(ModelTriangle triangle, const glm::mat4& transform) {
    for (ModelVertex& corner : triangle.corners) {
        corner.position = transform * glm::vec4(corner.position, 1);
    }
    if (glm::determinant(glm::mat3(transform)) < 0) {
        std::swap(triangle.corners[1], triangle.corners[2]);
    }
    return triangle;
}

Result<GltfScene> read_gltf(std::string_view bytes, const LinkedFiles& linked) {
    GltfFile file = FARVOX_TRY(GltfFile::parse(bytes, linked));
    return SceneReader(std::move(file)).read();
}

} // namespace farvox::server
