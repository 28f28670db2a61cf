// One world's meshes of model parts and of items, and where this frame has them.
#pragma once

#include "client/render/objects/shapes.hpp"

#include <map>

namespace farvox::client {

// Each part of a kind, and each item, is one draw call however many entities show it. A mesh is made when it is first
// shown.
class EntityMeshes {
public:
    explicit EntityMeshes(EntityKindsPtr kinds) : kinds_(std::move(kinds)), models_(kinds_->all().size()) {}

    const EntityKinds& kinds() const { return *kinds_; }

    // Poses the entities, in place of those of the frame before.
    void place(std::span<const DrawnEntity> entities, const CameraView& view, const MeshTables& tables,
               Materials& materials);

    bool empty() const { return shown_.empty(); }

    // With the program that is in use.
    void draw() const;

private:
    using ItemKey = std::tuple<StateId, int, IconRim>; // with the layer of its icon, or -1

    struct ModelMeshes {
        ModelAssetPtr asset; // null for the model in the catalogue
        std::vector<InstancedMesh> parts;
        std::optional<gl::Texture> texture;
    };

    struct Shown {
        InstancedMesh* mesh = nullptr;
        const gl::Texture* texture = nullptr; // null for one that needs only the blocks'
    };

    ModelMeshes& meshes_of(const DrawnEntity& entity, const EntityModel& model);
    InstancedMesh& mesh_of(const ItemLook& item, IconRim rim, const CameraView& view, const MeshTables& tables,
                           Materials& materials);
    void show(Shown shown, const glm::mat4& place, const DrawnEntity& entity);

    EntityKindsPtr kinds_;
    std::vector<ModelMeshes> models_; // by kind
    std::map<ItemKey, InstancedMesh> items_;
    std::vector<Shown> shown_;
    std::vector<glm::mat4> places_; // of one entity's parts
};

} // namespace farvox::client
