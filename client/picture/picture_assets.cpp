#include "client/picture/picture_assets.hpp"

#include "client/appearance/block_look.hpp"
#include "client/appearance/item_look.hpp"
#include "client/picture/limits.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace farvox::client {
namespace {

constexpr uint8_t least_solid_alpha = 128;

uint8_t surface_flags_of(const BlockState& state) {
    const auto flag = [](bool holds, uint8_t bit) { return holds ? bit : uint8_t{0}; };
    return flag(state.is_opaque_cube(), FaceSurface::has_tint_mask) |
           flag(is_soft_ground(state) || state.sways, FaceSurface::is_land) |
           flag(state.light != Rgb{}, FaceSurface::glows) |
           flag(state.shape == Shape::liquid && state.look == Look::translucent, FaceSurface::is_liquid);
}

Image picture_of(Grain grain) {
    Image image = Image::filled(grain_side, grain_side);
    for (int y = 0; y < grain_side; ++y) {
        for (int x = 0; x < grain_side; ++x) {
            const auto grey = static_cast<uint8_t>(PictureAssets::grain_unit * grain_at(grain, {x, y}));
            image.at(x, y) = {grey, grey, grey};
        }
    }
    return image;
}

} // namespace

PictureAssets::PictureAssets(Catalogue catalogue, std::span<const Asset> assets)
    : catalogue_(std::move(catalogue)),
      tables_(std::make_shared<const MeshTables>(catalogue_.blocks, catalogue_.biomes)) {
    Files files;
    for (const auto& [entry, bytes] : assets) {
        files[{entry.kind, entry.name}] = *bytes;
    }

    add_layer(Image::filled(1, 1, {255, 255, 255}), LayerAlpha::opacity); // for whatever finds no room
    for (size_t grain = 0; grain < grains_.size(); ++grain) {
        grains_[grain] = add_layer(picture_of(static_cast<Grain>(grain)), LayerAlpha::opacity).first_texel;
    }
    add_states(files);
    for (const ItemType& item : catalogue_.items->items()) {
        icons_.push_back(
            item.icon.empty() ? 0 : layer_of(item.icon, LayerAlpha::cutout, missing_icon_colour, files).first_texel);
    }
    for (const EntityKind& kind : catalogue_.entity_kinds->all()) {
        add_kind(kind, files);
    }
    layers_.clear();
}

FaceSurface PictureAssets::surface_of(StateId state, size_t slot) const {
    const StateLook& look = states_[state];
    const Layer& layer = slots_[look.first_slot + slot];
    return {.first_texel = layer.first_texel,
            .flags = static_cast<uint8_t>(look.flags | (layer.has_holes ? FaceSurface::has_holes : 0)),
            .label = state};
}

const EntityModel& PictureAssets::model_of(KindId kind) const {
    return kinds_[kind].asset ? kinds_[kind].asset->model : (*catalogue_.entity_kinds)[kind].model;
}

// The states of one block mostly follow each other and wear the same textures.
void PictureAssets::add_states(const Files& files) {
    const BlockState* last = nullptr;
    for (const BlockState& state : catalogue_.blocks->states()) {
        const bool is_alike = last != nullptr && state.textures == last->textures && state.colour == last->colour &&
                              state.model_textures == last->model_textures &&
                              alpha_for_holes(state) == alpha_for_holes(*last);
        StateLook look{is_alike ? states_.back().first_slot : static_cast<uint32_t>(slots_.size()),
                       surface_flags_of(state)};
        for (size_t slot = 0; !is_alike && slot < face_count + state.model_textures.size(); ++slot) {
            slots_.push_back(layer_of(state.texture(slot), alpha_for_holes(state), stand_in_for(state), files));
        }
        for (const Face face : all_faces) {
            look.turned |= grain_lies_across(state, face) ? face_bit(face) : FaceMask{0};
        }
        states_.push_back(look);
        last = &state;
    }
}

// A model's own texture goes into the corner of a square.
void PictureAssets::add_kind(const EntityKind& kind, const Files& files) {
    KindLook& look = kinds_.emplace_back(KindLook{.reach = reach_of(kind)});
    const auto file = files.find({AssetKind::model, kind.name});
    Result<ModelAsset> decoded = file == files.end() ? fail("it has none") : decode_model(file->second);
    if (!decoded) {
        return;
    }
    look.asset = std::make_shared<const ModelAsset>(*std::move(decoded));
    const Image& image = look.asset->texture;
    const int side = std::max(image.width, image.height);
    const size_t first = texels_.size();
    if (side == 0 || first + static_cast<size_t>(side) * side > limits::picture_texels) {
        return;
    }
    texels_.resize(first + static_cast<size_t>(side) * side);
    for (int y = 0; y < image.height; ++y) {
        std::copy_n(&image.at(0, y), image.width, &texels_[first + static_cast<size_t>(y) * side]);
    }
    look.surface = {.first_texel = static_cast<uint32_t>(first),
                    .flags = FaceSurface::has_holes,
                    .whole_side = static_cast<uint16_t>(side)};
    look.uv_scale = glm::vec2(image.width, image.height) / static_cast<float>(side);
}

PictureAssets::Layer PictureAssets::layer_of(const std::string& name, LayerAlpha alpha, Rgba stand_in,
                                             const Files& files) {
    const auto file = files.find({AssetKind::texture, name});
    const auto [known, is_new] =
        layers_.try_emplace({name, alpha, file == files.end() ? std::bit_cast<uint32_t>(stand_in) : 0});
    if (is_new) {
        const Result<Image> image = file == files.end() ? fail("it is missing") : decode_pixels(file->second);
        known->second = add_layer(image ? *image : speckled_picture(stand_in), alpha);
    }
    return known->second;
}

PictureAssets::Layer PictureAssets::add_layer(const Image& image, LayerAlpha alpha) {
    if (texels_.size() >= limits::picture_texels) {
        return {};
    }
    const LayerMipmaps levels = make_layer(image, alpha);
    const auto is_hole = [](Rgba texel) { return texel.a < least_solid_alpha; };
    const Layer layer{static_cast<uint32_t>(texels_.size()),
                      alpha == LayerAlpha::cutout && std::ranges::any_of(levels[0].pixels, is_hole)};
    for (const auto& level : std::views::reverse(levels)) {
        texels_.insert(texels_.end(), level.pixels.begin(), level.pixels.end());
    }
    return layer;
}

} // namespace farvox::client
