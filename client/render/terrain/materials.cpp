#include "client/render/terrain/materials.hpp"

#include "client/render/limits.hpp"
#include "client/render/terrain/texture_layers.hpp"
#include "common/base/log.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <map>

namespace farvox::client {
namespace {

constexpr uint32_t layer_bits = 11;
constexpr uint32_t tint_shift = 2 * layer_bits;
constexpr uint32_t sways_bit = 1U << 24U;
constexpr uint32_t glows_bit = 1U << 25U;
constexpr uint32_t liquid_bit = 1U << 26U;
static_assert(limits::texture_layers <= 1U << layer_bits);

// A coarse cell's side stands for a stepped slope, where grass or snow shows more than the soil under it.
constexpr float top_share_of_distant_side = 0.75F;

constexpr uint8_t missing_translucent_alpha = 110;
constexpr Rgba missing_icon_colour{220, 60, 200};

uint32_t pack_bytes(glm::vec4 bytes) {
    const glm::uvec4 parts = glm::round(bytes);
    return parts.x | parts.y << 8U | parts.z << 16U | parts.w << 24U;
}

uint32_t flags_of(const BlockState& state) {
    return static_cast<uint32_t>(state.tint) << tint_shift | (state.sways ? sways_bit : 0) |
           (state.light != Rgb{} ? glows_bit : 0) | (state.shape == Shape::liquid ? liquid_bit : 0);
}

const std::string& texture_of(const BlockState& state, Face face) {
    return state.textures[static_cast<size_t>(face)];
}

Image picture_of(const TextureSet& pictures, const std::string& name, Rgba fallback) {
    Result<Image> picture = pictures.load(name);
    if (picture) {
        return std::move(*picture);
    }
    if (!name.empty() && pictures.is_complete) {
        log::warn("{}; drawing a plain colour instead", picture.error().message);
    }
    return speckled_picture(fallback);
}

} // namespace

// The layers made so far. Past the limit, further faces get the plain layer.
class Materials::LayerSet {
public:
    explicit LayerSet(const TextureSet& pictures) : pictures_(pictures) {}

    uint32_t find_or_add(const BlockState& state, Face face, LayerAlpha alpha) {
        const std::string& name = texture_of(state, face);
        const std::pair key(name.empty() ? "block " + state.name : name, alpha);
        if (const auto found = places_.find(key); found != places_.end()) {
            return found->second;
        }
        if (layers_.size() >= max_layers_) {
            return plain_layer;
        }
        const uint8_t opacity = state.look == Look::translucent ? missing_translucent_alpha : 255;
        layers_.push_back(
            make_layer(picture_of(pictures_, name, {state.colour.r, state.colour.g, state.colour.b, opacity}), alpha));
        return places_[key] = static_cast<uint32_t>(layers_.size() - 1);
    }

    glm::vec4 average(uint32_t layer) const {
        const Rgba texel = layers_[layer].back().pixels[0];
        return {texel.r, texel.g, texel.b, texel.a};
    }

    // With room for items' icons after these layers.
    void upload(gl::Texture& array) const {
        for (int level = 0; level < layer_levels; ++level) {
            std::vector<Rgba> texels;
            for (const LayerMipmaps& layer : layers_) {
                texels.insert(texels.end(), layer[level].pixels.begin(), layer[level].pixels.end());
            }
            const size_t layers = layers_.size() + limits::item_icons;
            texels.resize(layers * layers_[0][level].pixels.size());
            array.allocate(glm::ivec2(layer_side >> level), texels.data(), static_cast<int>(layers), level);
        }
    }

    int size() const { return static_cast<int>(layers_.size()); }

private:
    const TextureSet& pictures_;
    size_t max_layers_ =
        std::min<size_t>(limits::texture_layers, gl::driver_limit(GL_MAX_ARRAY_TEXTURE_LAYERS)) - limits::item_icons;
    std::vector<LayerMipmaps> layers_{make_layer(speckled_picture({255, 255, 255}), LayerAlpha::cutout)};
    std::map<std::pair<std::string, LayerAlpha>, uint32_t> places_;
};

Materials::Materials(const MeshTables& tables, TextureSetPtr pictures) {
    set_pictures(tables.registry(), std::move(pictures));
    upload_tints(tables.tints());
    upload_model_faces(tables.model_faces());
}

void Materials::set_pictures(const BlockRegistry& blocks, TextureSetPtr pictures) {
    pictures_ = std::move(pictures);
    faces_.clear();
    LayerSet layers(*pictures_);
    for (const BlockState& state : blocks.states()) {
        add_state(state, layers);
    }
    layers.upload(textures_);
    first_icon_layer_ = layers.size();
    face_table_.assign(std::span(faces_));
    for (const auto& [name, layer] : icon_layers_) {
        upload_icon(name, layer);
    }
}

int Materials::cutout_layer(StateId state, Face face) const {
    const uint32_t word = faces_[size_t{state} * face_count + static_cast<size_t>(face)].layers_and_flags;
    return static_cast<int>(word >> layer_bits & ((1U << layer_bits) - 1));
}

int Materials::icon_layer(std::string_view name) {
    if (const auto found = icon_layers_.find(name); found != icon_layers_.end()) {
        return found->second;
    }
    if (icon_layers_.size() == limits::item_icons) {
        return plain_layer;
    }
    const int layer = first_icon_layer_ + static_cast<int>(icon_layers_.size());
    upload_icon(icon_layers_.emplace(name, layer).first->first, layer);
    return layer;
}

void Materials::upload_icon(const std::string& name, int layer) {
    const LayerMipmaps levels = make_layer(picture_of(*pictures_, name, missing_icon_colour), LayerAlpha::cutout);
    textures_.bind();
    for (int level = 0; level < layer_levels; ++level) {
        const Image& image = levels[level];
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, image.width, image.height, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, image.pixels.data());
    }
}

void Materials::set_smooth(bool smooth) {
    textures_.set_sampling(smooth ? gl::Sampling{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_REPEAT}
                                  : gl::Sampling{GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST, GL_REPEAT});
}

size_t Materials::bytes() const {
    return textures_.bytes() + face_table_.bytes() + tint_table_.bytes() + model_table_.bytes();
}

void Materials::add_state(const BlockState& state, LayerSet& layers) {
    if (state.look == Look::invisible) {
        faces_.resize(faces_.size() + face_count);
        return;
    }
    const LayerAlpha holes = state.look == Look::translucent ? LayerAlpha::opacity : LayerAlpha::cutout;
    const bool has_topping = texture_of(state, Face::up) != texture_of(state, Face::down);
    const glm::vec4 top_colour = layers.average(layers.find_or_add(state, Face::up, LayerAlpha::tint_mask));

    for (const Face face : all_faces) {
        const uint32_t solid = layers.find_or_add(state, face, LayerAlpha::tint_mask);
        const bool needs_own_alpha = state.look != Look::opaque || state.shape != Shape::cube;
        const uint32_t cutout = needs_own_alpha ? layers.find_or_add(state, face, holes) : solid;
        const float top_share = has_topping && face != Face::down ? top_share_of_distant_side : 0;
        faces_.push_back({solid | cutout << layer_bits | flags_of(state),
                          pack_bytes(glm::mix(layers.average(solid), top_colour, top_share))});
    }
}

// Four texels for each entry, by Tint.
void Materials::upload_tints(std::span<const TintColours> tints) {
    std::vector<uint32_t> texels;
    for (const TintColours& colours : tints) {
        for (const Rgb colour : {Rgb{255, 255, 255}, colours.grass, colours.foliage, colours.water}) {
            texels.push_back(pack_bytes({colour.r, colour.g, colour.b, 0}));
        }
    }
    tint_table_.assign(std::span(texels));
}

// One texel for each corner of each face. Places and texture coordinates are in 128ths.
void Materials::upload_model_faces(std::span<const ModelFace> faces) {
    constexpr float units = 128;
    std::vector<glm::uvec4> texels;
    for (const ModelFace& face : faces) {
        const int axis = axis_of(face.face);
        const bool is_plant = face.normal[axis] == 0;
        for (size_t corner = 0; corner < face.corners.size(); ++corner) {
            texels.emplace_back(pack_bytes({face.corners[corner] * units, 0}),
                                pack_bytes({face.uvs[corner] * units, 0, 0}), static_cast<uint32_t>(face.face),
                                is_plant ? 1 : 0);
        }
    }
    model_table_.assign(std::span(texels));
}

} // namespace farvox::client
