#include "client/render/terrain/materials.hpp"

#include "client/appearance/block_look.hpp"
#include "client/appearance/item_look.hpp"
#include "client/mesh/far/far_quad.hpp"
#include "client/render/limits.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <unordered_set>

namespace farvox::client {
namespace {

constexpr uint32_t layer_bits = 11;
constexpr uint32_t tint_shift = 2 * layer_bits;
constexpr uint32_t sways_bit = 1U << 24U;
constexpr uint32_t glows_bit = 1U << 25U;
constexpr uint32_t liquid_bit = 1U << 26U;
constexpr uint32_t lying_bit = 1U << 27U;
constexpr uint32_t soft_ground_bit = 1U << 28U;
static_assert(limits::texture_layers <= 1U << layer_bits);

// A coarse cell's side stands for a stepped slope, where grass or snow shows more than the soil under it.
constexpr float top_share_of_distant_side = 0.75F;

uint32_t pack_bytes(glm::vec4 bytes) {
    const glm::uvec4 parts = glm::round(bytes);
    return parts.x | parts.y << 8U | parts.z << 16U | parts.w << 24U;
}

uint32_t flags_of(const BlockState& state) {
    return static_cast<uint32_t>(state.tint) << tint_shift | (state.sways ? sways_bit : 0) |
           (state.light != Rgb{} ? glows_bit : 0) | (state.shape == Shape::liquid ? liquid_bit : 0) |
           (is_soft_ground(state) ? soft_ground_bit : 0);
}

// A texel for each texture that a state can wear, and a last one for the place of its model's first face.
// shaders/lib/quad.glsl and material.glsl read them.
constexpr size_t texels_per_state = face_count + limits::model_textures + 1;
static_assert(texels_per_state == 15);

struct StateTexel {
    uint32_t layers_and_flags = 0;
    uint32_t distant_colour = 0;
};

int layer_for(TextureArray& textures, const BlockState& state, size_t slot, LayerAlpha alpha) {
    return textures.layer_of(state.texture(slot), alpha, stand_in_for(state));
}

// A picture is worn with its tint mask and with its holes, and seldom in a third way.
size_t layers_wanted(const BlockRegistry& blocks) {
    std::unordered_set<std::string_view> pictures;
    size_t nameless = 0;
    const BlockState* last = nullptr;
    for (const BlockState& state : blocks.states()) {
        if (last == nullptr || state.textures != last->textures || state.model_textures != last->model_textures) {
            pictures.insert(state.textures.begin(), state.textures.end());
            pictures.insert(state.model_textures.begin(), state.model_textures.end());
        }
        nameless += state.textures[0].empty() ? 1 : 0;
        last = &state;
    }
    return 2 * (pictures.size() + nameless) + limits::item_icons;
}

} // namespace

Materials::Materials(const MeshTables& tables, TextureSetPtr pictures)
    : tables_(tables), is_prepared_(tables.registry().size()),
      textures_(std::move(pictures), layers_wanted(tables.registry())) {
    const std::vector<StateTexel> blank(tables.registry().size() * texels_per_state);
    state_table_.assign(std::span(blank));
    upload_tints(tables.tints());
    upload_model_faces(tables.model_faces());
}

void Materials::set_pictures(TextureSetPtr pictures) {
    textures_.set_pictures(std::move(pictures));
    for (size_t id = 0; id < is_prepared_.size(); ++id) {
        if (is_prepared_[id]) {
            upload_state(static_cast<StateId>(id));
        }
    }
}

void Materials::prepare(const ChunkMesh& mesh, int level) {
    const auto prepare_state = [&](StateId state) {
        if (!is_prepared_[state]) {
            is_prepared_[state] = true;
            upload_state(state);
        }
    };
    for (const Quad& quad : mesh.quads) {
        prepare_state(quad.state());
    }
    for (const Quad& quad : std::span(mesh.quads).first(level > 0 ? mesh.layout.first(QuadRange::translucent) : 0)) {
        prepare_state(FarLook::second_state_of(quad));
    }
}

int Materials::cutout_layer(StateId state, size_t slot) {
    const BlockState& block = tables_.registry()[state];
    return layer_for(textures_, block, slot, alpha_for_holes(block));
}

int Materials::icon_layer(std::string_view name) {
    return textures_.layer_of(std::string(name), LayerAlpha::cutout, missing_icon_colour);
}

size_t Materials::bytes() const {
    return textures_.bytes() + state_table_.bytes() + tint_table_.bytes() + model_table_.bytes();
}

void Materials::upload_state(StateId id) {
    const BlockState& state = tables_.registry()[id];
    const auto average = [&](int layer) {
        const Rgba texel = textures_.average(layer);
        return glm::vec4(texel.r, texel.g, texel.b, texel.a);
    };
    std::array<StateTexel, texels_per_state> texels{};
    for (size_t slot = 0; slot < face_count + state.model_textures.size(); ++slot) {
        texels[slot].layers_and_flags = static_cast<uint32_t>(cutout_layer(id, slot)) << layer_bits | flags_of(state);
    }

    // Only a cube is drawn without the alpha test, and whatever is a box from afar.
    if (state.shape == Shape::cube || state.has_bulk() || state.solid) {
        constexpr auto up = static_cast<size_t>(Face::up);
        const bool has_topping = state.texture(up) != state.texture(static_cast<size_t>(Face::down));
        const glm::vec4 top_colour = average(layer_for(textures_, state, up, LayerAlpha::tint_mask));
        for (const Face face : all_faces) {
            const int solid = layer_for(textures_, state, static_cast<size_t>(face), LayerAlpha::tint_mask);
            const float top_share = has_topping && face != Face::down ? top_share_of_distant_side : 0;
            StateTexel& texel = texels[static_cast<size_t>(face)];
            texel.layers_and_flags |= static_cast<uint32_t>(solid) | (grain_lies_across(state, face) ? lying_bit : 0);
            texel.distant_colour = pack_bytes(glm::mix(average(solid), top_colour, top_share));
        }
    }
    texels.back().layers_and_flags = tables_.model_table().model(id).first;
    state_table_.write(id * texels_per_state, std::span<const StateTexel>(texels));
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

// One texel for each corner of each face: its place, its place on the texture, the normal, and the face's texture and
// flags.
void Materials::upload_model_faces(std::span<const ModelFace> faces) {
    constexpr unsigned part_bits = 10;
    constexpr float normal_units = 127;
    const auto pack = [](const glm::vec3& point) {
        const glm::uvec3 units = point * float{model_units};
        return units.x | units.y << part_bits | units.z << (2 * part_bits);
    };
    std::vector<glm::uvec4> texels;
    texels.reserve(4 * faces.size());
    for (const ModelFace& face : faces) {
        const uint32_t normal = pack_bytes({(face.normal + 1.0F) * normal_units, 0});
        const uint32_t surface = face.texture | unsigned{face.is_foliage} << 4U | unsigned{face.is_plant} << 5U;
        for (size_t corner = 0; corner < face.corners.size(); ++corner) {
            texels.emplace_back(pack(face.corners[corner]), pack({face.uvs[corner], 0}), normal, surface);
        }
    }
    model_table_.assign(std::span(texels));
}

} // namespace farvox::client
