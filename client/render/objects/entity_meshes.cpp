#include "client/render/objects/entity_meshes.hpp"

#include "client/render/limits.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr float icon_rim_reach_blocks = 8;
constexpr float detail_reach_blocks = 32; // at a vertical field of view of 70 degrees
constexpr float shadow_range_blocks = 48;
constexpr float usual_half_height = 0.7F; // of the picture, one block away, at that field of view

// An entity out of view may still throw its shadow into it, from this many times its reach away.
constexpr float shadow_reach = 2;

// The hand is shrunk towards the eye until it fits inside the body, where no wall can cut it.
constexpr float hand_scale = 0.16F;

// Where the copies of a stack's item lie, in the item's own space.
constexpr std::array<glm::vec3, 3> pile{{{0, 0, 0}, {0.22F, 0.16F, -0.18F}, {-0.18F, 0.28F, 0.16F}}};

Batches batches_of(const Frame& frame, const Extent& bounds) {
    const CameraView& view = frame.view;
    const float distance = glm::length(bounds.centre);
    const bool is_distant = distance * view.half_extent().y > detail_reach_blocks * usual_half_height;
    Batches batches;
    const auto set = [&](Batch batch, bool is_in) { batches[static_cast<size_t>(batch)] = is_in; };
    if (view.sees(bounds)) {
        set(Batch::near, view.touches(DepthSlice::near, bounds));
        set(is_distant && batches.none() ? Batch::distant : Batch::far, view.touches(DepthSlice::far, bounds));
    }
    set(Batch::shadow, frame.settings.shadows && distance < shadow_range_blocks &&
                           view.sees({bounds.centre, bounds.half_size * shadow_reach}));
    return batches;
}

// It keeps its place and size in the picture whatever the field of view.
glm::mat4 root_of(const FirstPersonHand& hand, const CameraView& view) {
    const float zoom = view.half_extent().y / usual_half_height;
    const glm::mat4 eye = glm::scale(glm::mat4(view.axes()), glm::vec3(zoom, zoom, 1) * hand_scale);
    return glm::translate(eye, glm::vec3(hand.shift, 0));
}

Outfit dyes_of(const DrawnEntity& entity, const ModelPart& part) {
    for (const Garment& garment : entity.garments) {
        if ((garment.options & part.needs) != 0) {
            return {entity.outfit.skin, entity.outfit.hair, garment.colour, garment.trim};
        }
    }
    return entity.outfit;
}

} // namespace

EntityMeshes::EntityMeshes(EntityKindsPtr kinds) : kinds_(std::move(kinds)), models_(kinds_->all().size()) {
    std::ranges::transform(kinds_->all(), std::back_inserter(reaches_), reach_of);
}

void EntityMeshes::place(const Frame& frame, const MeshTables& tables, Materials& materials) {
    std::ranges::for_each(shown_, &InstancedMesh::clear_instances, &Shown::mesh);
    shown_.clear();
    filled_.reset();
    if (items_.size() > limits::item_meshes) {
        items_.clear();
    }

    const Placing placing{frame.view, tables, materials};
    const std::span<const DrawnEntity> entities = frame.input.entities;
    for (const DrawnEntity& entity : entities.first(std::min(entities.size(), limits::drawn_entities))) {
        const glm::vec3 feet = frame.view.relative(entity.feet);
        if (const Batches batches = batches_of(frame, {feet, glm::vec3(reaches_[entity.kind] * entity.scale)});
            batches.any()) {
            glm::mat4 root = glm::translate(glm::mat4(1), feet);
            root = glm::rotate(root, -glm::radians(entity.yaw_degrees), {0, 1, 0});
            root = glm::rotate(root, glm::radians(entity.pitch_degrees), {1, 0, 0});
            root = glm::rotate(root, glm::radians(entity.roll_degrees), {0, 0, 1});
            show_model(placing, entity, glm::scale(root, glm::vec3(entity.scale)), batches);
        }
    }
    if (const std::optional<FirstPersonHand>& hand = frame.input.hand) {
        show_model(placing, hand->figure, root_of(*hand, frame.view), Batches().set(static_cast<size_t>(Batch::near)));
    }
    std::ranges::for_each(shown_, &InstancedMesh::upload_instances, &Shown::mesh);
}

void EntityMeshes::draw(Batch batch) const {
    const gl::Texture* bound = nullptr;
    for (const auto& [mesh, texture] : shown_) {
        if (texture != nullptr && texture != std::exchange(bound, texture)) {
            texture->bind();
        }
        mesh->draw(batch);
    }
}

void EntityMeshes::show_model(const Placing& placing, const DrawnEntity& entity, const glm::mat4& root,
                              Batches batches) {
    const EntityModel& model = entity.model ? entity.model->model : kinds()[entity.kind].model;
    pose_model(model, root, entity.animations, entity.posture, places_);
    std::vector<InstancedMesh>& meshes = meshes_of(entity, model);
    const std::optional<gl::Texture>& texture = models_[entity.kind].texture;
    const ItemForm form = held_form(entity.item, model, entity.options, placing.tables.registry());
    filled_ |= batches;

    for (size_t index = 0; index < model.parts.size(); ++index) {
        const ModelPart& part = model.parts[index];
        if (!part.shows_with(entity.options)) {
            continue;
        }
        if (InstancedMesh& mesh = meshes[index]; !mesh.mesh().empty()) {
            note({&mesh, texture ? &*texture : &grains_});
            mesh.add_instance(batches, places_[index], entity, dyes_of(entity, part));
        }
        if (form != ItemForm::none && part.holds == form) {
            show_item(placing, entity, places_[index], batches);
        }
    }
}

void EntityMeshes::show_item(const Placing& placing, const DrawnEntity& entity, const glm::mat4& place,
                             Batches batches) {
    const ItemLook& item = entity.item;
    const bool is_picture = !item.icon.empty();
    const auto rim = static_cast<IconRim>(is_picture && glm::length(glm::vec3(place[3])) < icon_rim_reach_blocks);
    const auto [found, is_new] =
        items_.try_emplace(ItemKey(item.state, is_picture ? placing.materials.icon_layer(item.icon) : -1, rim));
    InstancedMesh& mesh = found->second;
    if (is_new) {
        add_item({mesh.mesh(), placing.view, placing.tables, placing.materials}, glm::mat4(1), item, {}, rim);
        mesh.mesh().upload(GL_STATIC_DRAW);
    }
    note({&mesh});
    for (const glm::vec3& offset : std::span(pile).first(std::clamp<int>(entity.item_count, 1, pile.size()))) {
        mesh.add_instance(batches, glm::translate(place, offset), entity, entity.outfit);
    }
}

// All entities of a kind have the same model in one frame, so no mesh goes that is already shown.
std::vector<InstancedMesh>& EntityMeshes::meshes_of(const DrawnEntity& entity, const EntityModel& model) {
    ModelMeshes& meshes = models_[entity.kind];
    if (meshes.asset != entity.model) {
        meshes = {.asset = entity.model};
    }
    if (meshes.asset && !meshes.texture) {
        const Image& image = meshes.asset->texture;
        meshes.texture.emplace(gl::Unit::source, GL_TEXTURE_2D, gl::rgba8);
        meshes.texture->allocate({image.width, image.height}, image.pixels.data());
    }
    std::vector<InstancedMesh>& parts = meshes.coats[entity.coat];
    while (parts.size() < model.parts.size()) {
        const ModelPart& part = model.parts[parts.size()];
        build_part_mesh(parts.emplace_back(), model, part, entity.coat);
    }
    return parts;
}

// Call it before the mesh gets an instance.
void EntityMeshes::note(Shown shown) {
    if (!shown.mesh->has_instances()) {
        shown_.push_back(shown);
    }
}

} // namespace farvox::client
