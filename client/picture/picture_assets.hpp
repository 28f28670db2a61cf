// One world's textures and models, laid out for the rasteriser. Immutable, so all bots of a process share them.
#pragma once

#include "client/appearance/texture_layers.hpp"
#include "client/mesh/mesh_tables.hpp"
#include "client/picture/face_mesh.hpp"
#include "common/asset/asset.hpp"
#include "common/entity/box_surface.hpp"
#include "common/entity/model_asset.hpp"
#include "protocol/wire/server_messages.hpp"

#include <map>
#include <tuple>

namespace farvox::client {

class PictureAssets {
public:
    // A grain's texels hold this for a factor of 1.
    static constexpr float grain_unit = 200;

    static bool needs(const AssetEntry& entry) {
        return entry.kind == AssetKind::texture || entry.kind == AssetKind::model;
    }

    // What `assets` lacks or has malformed gets a stand-in: a block's colour, or a creature's box.
    PictureAssets(Catalogue catalogue, std::span<const Asset> assets);

    const Catalogue& catalogue() const { return catalogue_; }
    const MeshTablesPtr& tables() const { return tables_; }

    // A layer is its mipmaps from the smallest up, so the one with side s starts at s * s / 3.
    std::span<const Rgba> texels() const { return texels_; }

    // These have their texture, flags and label. `slot` is as BlockState::texture() takes it.
    FaceSurface surface_of(StateId state, size_t slot) const;
    FaceSurface icon_of(ItemId item) const { return {.first_texel = icons_[item], .flags = FaceSurface::has_holes}; }
    FaceSurface grain_of(Grain grain) const { return {.first_texel = grains_[static_cast<size_t>(grain)]}; }

    // Whether that side of a cube wears its texture turned by a quarter.
    bool is_turned(StateId state, Face face) const { return (states_[state].turned & face_bit(face)) != 0; }

    struct KindLook {
        ModelAssetPtr asset; // null for a model of boxes
        FaceSurface surface; // of its triangles
        glm::vec2 uv_scale{1};
        float reach = 0;
    };

    const KindLook& look_of(KindId kind) const { return kinds_[kind]; }
    const EntityModel& model_of(KindId kind) const;

private:
    using Files = std::map<std::pair<AssetKind, std::string_view>, ByteView>;

    struct Layer {
        uint32_t first_texel = 0;
        bool has_holes = false;
    };

    struct StateLook {
        uint32_t first_slot = 0;
        uint8_t flags = 0;
        FaceMask turned = 0;
    };

    void add_states(const Files& files);
    void add_kind(const EntityKind& kind, const Files& files);
    Layer layer_of(const std::string& name, LayerAlpha alpha, Rgba stand_in, const Files& files);
    Layer add_layer(const Image& image, LayerAlpha alpha);

    Catalogue catalogue_;
    MeshTablesPtr tables_;
    std::vector<Rgba> texels_;
    std::map<std::tuple<std::string, LayerAlpha, uint32_t>, Layer> layers_;
    std::vector<StateLook> states_;
    std::vector<Layer> slots_;
    std::vector<uint32_t> icons_; // by item
    std::array<uint32_t, grain_count> grains_{};
    std::vector<KindLook> kinds_;
};

using PictureAssetsPtr = std::shared_ptr<const PictureAssets>;

} // namespace farvox::client
