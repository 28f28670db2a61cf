// One world's meshes of model parts and of items, and where this frame has them.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/objects/part_mesh.hpp"
#include "client/render/objects/shapes.hpp"

#include <map>

namespace farvox::client {

// Each part of a kind in one coat, and each item, is one draw call in a batch however many entities show it. A mesh is
// made when it is first shown.
class EntityMeshes {
public:
    explicit EntityMeshes(EntityKindsPtr kinds);

    const EntityKinds& kinds() const { return *kinds_; }

    // Poses the entities and the hand, in place of those of the frame before.
    void place(const Frame& frame, const MeshTables& tables, Materials& materials);

    bool has(Batch batch) const { return filled_[static_cast<size_t>(batch)]; }

    // With the program that is in use.
    void draw(Batch batch) const;

private:
    using ItemKey = std::tuple<StateId, int, IconRim>; // with the layer of its icon, or -1

    struct ModelMeshes {
        ModelAssetPtr asset;                                // null for the model in the catalogue
        std::map<size_t, std::vector<InstancedMesh>> coats; // each by part
        std::optional<gl::Texture> texture;
    };

    struct Shown {
        InstancedMesh* mesh = nullptr;
        const gl::Texture* texture = nullptr; // null for one that needs only the blocks'
    };

    struct Placing {
        const CameraView& view;
        const MeshTables& tables;
        Materials& materials;
    };

    void show_model(const Placing& placing, const DrawnEntity& entity, const glm::mat4& root, Batches batches);
    void show_item(const Placing& placing, const DrawnEntity& entity, const glm::mat4& place, Batches batches);
    std::vector<InstancedMesh>& meshes_of(const DrawnEntity& entity, const EntityModel& model);
    void note(Shown shown);

    EntityKindsPtr kinds_;
    gl::Texture grains_ = make_grain_texture();
    std::vector<ModelMeshes> models_; // by kind
    std::vector<float> reaches_;      // by kind: how far from its feet it may show
    std::map<ItemKey, InstancedMesh> items_;
    std::vector<Shown> shown_;
    Batches filled_;
    std::vector<glm::mat4> places_; // of one entity's parts
};

} // namespace farvox::client
