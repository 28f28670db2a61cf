#include "server/content/blocks/block_media.hpp"

#include "server/content/assets.hpp"
#include "server/content/media/model_files.hpp"
#include "server/media/block_mesh.hpp"

namespace farvox::server {
namespace {

// Its tiles become textures, named by what they show, so that models which share one share its layer too.
PartsPtr parts_of_mesh(BlockMesh mesh, BlockBasics& basics) {
    BlockParts parts;
    for (const Image& tile : mesh.tiles) {
        Bytes pixels = encode_pixels(tile);
        std::string name = fmt::format("model:{:016x}", hash_bytes(pixels));
        parts.textures.push_back({name});
        basics.add_texture(make_asset(AssetKind::texture, std::move(name), std::move(pixels)));
    }
    for (ModelQuad& quad : mesh.quads) {
        quad.texture += face_count;
    }
    parts.quads = Shared(std::move(mesh.quads));
    return std::make_shared<const BlockParts>(std::move(parts));
}

void read_mesh_key(const DataValue& name, BlockBasics& basics, Changes<StateDraft>& changes) {
    const std::optional<ModelFile> file = read_model_file(name);
    if (!file) {
        return;
    }
    const Result<BlockMesh> mesh = make_block_mesh(file->scene);
    if (!mesh) {
        name.reject(fmt::format("{}: {}", file->name, mesh.error().message));
        return;
    }
    changes.emplace_back(
        [parts = parts_of_mesh(*mesh, basics), box = mesh->bounds, has_holes = mesh->has_holes](StateDraft& draft) {
            draft.parts = {parts};
            draft.state.shape = Shape::model;
            draft.state.look = has_holes ? Look::cutout : Look::opaque;
            draft.state.boxes = {box};
            draft.state.blocks_sky =
                box.max[0] - box.min[0] == box_units && box.max[2] - box.min[2] == box_units && !has_holes;
            draft.state.textures.fill(parts->textures.front().name);
        });
}

// An empty name takes away one that a kind or the block itself has given.
void read_effect_key(const DataValue& value, AssetKind kind, std::string BlockEffects::*field,
                     const BlockBasics& basics, Changes<StateDraft>& changes) {
    if (!value) {
        return;
    }
    const std::string name = value.text().empty() ? "" : read_asset_name(basics.assets(), kind, value);
    changes.emplace_back([field, name](StateDraft& draft) {
        BlockEffects effects = *draft.state.effects;
        effects.*field = name;
        draft.state.effects = Shared(std::move(effects));
    });
}

} // namespace

void read_media_keys(const DataValue& table, BlockBasics& basics, Changes<StateDraft>& changes) {
    if (const DataValue name = table["model"]) {
        read_mesh_key(name, basics, changes);
    }
    if (const DataValue sounds = table["sounds"]) {
        read_effect_key(sounds["dig"], AssetKind::sound, &BlockEffects::dig_sound, basics, changes);
        read_effect_key(sounds["place"], AssetKind::sound, &BlockEffects::place_sound, basics, changes);
        read_effect_key(sounds["step"], AssetKind::sound, &BlockEffects::step_sound, basics, changes);
    }
    read_effect_key(table["particles"], AssetKind::particles, &BlockEffects::particles, basics, changes);
}

} // namespace farvox::server
