#include "client/render/objects/entity_meshes.hpp"

#include "client/render/limits.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr float icon_rim_reach_blocks = 8;

// An entity out of view may still throw its shadow into it, from this many times its height away.
constexpr float shadow_reach = 4.5F;

// Where the copies of a stack's item lie, in the item's own space.
constexpr std::array<glm::vec3, 3> pile{{{0, 0, 0}, {0.22F, 0.16F, -0.18F}, {-0.18F, 0.28F, 0.16F}}};

} // namespace

void EntityMeshes::place(std::span<const DrawnEntity> entities, const CameraView& view, const MeshTables& tables,
                         Materials& materials) {
    std::ranges::for_each(shown_, &InstancedMesh::clear_instances, &Shown::mesh);
    shown_.clear();
    if (items_.size() > limits::item_meshes) {
        items_.clear();
    }

    for (const DrawnEntity& entity : entities.first(std::min(entities.size(), limits::drawn_entities))) {
        const EntityKind& kind = kinds()[entity.kind];
        const glm::vec3 feet = view.relative(entity.feet);
        const auto size = static_cast<float>(std::max(kind.shape.height, 2 * kind.shape.half_width));
        if (!view.sees({feet, glm::vec3(size * shadow_reach)})) {
            continue;
        }

        const glm::mat4 upright =
            glm::rotate(glm::translate(glm::mat4(1), feet), -glm::radians(entity.yaw_degrees), {0, 1, 0});
        const EntityModel& model = entity.model ? entity.model->model : kind.model;
        pose_model(model, glm::rotate(upright, glm::radians(entity.roll_degrees), {0, 0, 1}), entity.animations,
                   entity.pitch_degrees, places_);
        auto& [asset, parts, texture] = meshes_of(entity, model);
        const ItemForm form = form_of(entity.item, tables.registry());
        for (size_t part = 0; part < parts.size(); ++part) {
            if (!parts[part].mesh().empty()) {
                show({&parts[part], texture ? &*texture : nullptr}, places_[part], entity);
            }
            if (form != ItemForm::none && model.parts[part].holds == form) {
                const auto rim =
                    static_cast<IconRim>(form == ItemForm::icon && glm::length(feet) < icon_rim_reach_blocks);
                InstancedMesh& item = mesh_of(entity.item, rim, view, tables, materials);
                for (const glm::vec3& offset :
                     std::span(pile).first(std::clamp<int>(entity.item_count, 1, pile.size()))) {
                    show({&item}, glm::translate(places_[part], offset), entity);
                }
            }
        }
    }
    std::ranges::for_each(shown_, &InstancedMesh::upload_instances, &Shown::mesh);
}

void EntityMeshes::draw() const {
    for (const auto& [mesh, texture] : shown_) {
        if (texture != nullptr) {
            texture->bind();
        }
        mesh->draw();
    }
}

// All entities of a kind have the same model in one frame, so no mesh goes that is already shown.
EntityMeshes::ModelMeshes& EntityMeshes::meshes_of(const DrawnEntity& entity, const EntityModel& model) {
    ModelMeshes& meshes = models_[entity.kind];
    if (meshes.asset != entity.model) {
        meshes = {.asset = entity.model};
    }
    if (meshes.asset && !meshes.texture) {
        const Image& image = meshes.asset->texture;
        meshes.texture.emplace(gl::Unit::source, GL_TEXTURE_2D, gl::rgba8);
        meshes.texture->allocate({image.width, image.height}, image.pixels.data());
    }
    while (meshes.parts.size() < model.parts.size()) {
        const ModelPart& part = model.parts[meshes.parts.size()];
        ObjectMesh& mesh = meshes.parts.emplace_back().mesh();
        add_part(mesh, glm::mat4(1), part, {}, nullptr);
        for (const ModelTriangle& triangle : part.triangles) {
            mesh.add_triangle(triangle);
        }
        mesh.upload(GL_STATIC_DRAW);
    }
    return meshes;
}

InstancedMesh& EntityMeshes::mesh_of(const ItemLook& item, IconRim rim, const CameraView& view,
                                     const MeshTables& tables, Materials& materials) {
    const ItemKey key(item.state, item.icon.empty() ? -1 : materials.icon_layer(item.icon), rim);
    const auto [found, is_new] = items_.try_emplace(key);
    if (is_new) {
        ObjectMesh& mesh = found->second.mesh();
        add_item({mesh, view, tables, materials}, glm::mat4(1), item, {}, rim);
        mesh.upload(GL_STATIC_DRAW);
    }
    return found->second;
}

void EntityMeshes::show(Shown shown, const glm::mat4& place, const DrawnEntity& entity) {
    if (!shown.mesh->has_instances()) {
        shown_.push_back(shown);
    }
    shown.mesh->add_instance(place, entity);
}

} // namespace farvox::client
