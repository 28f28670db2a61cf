// Poses players and entities, and draws their parts and what they hold.
#pragma once

#include "client/picture/rasteriser.hpp"
#include "client/picture/terrain_faces.hpp"
#include "common/entity/animator.hpp"
#include "common/sim/items/equipment.hpp"

namespace farvox::client {

// A player or an entity at one moment. Nothing is kept of earlier ones, so one picture never changes the next.
struct PicturedFigure {
    EntityId id = no_entity;
    KindId kind = 0;
    Activity activity; // but for its action, which is the next
    std::string action{};
    EntityLook look{};
    ItemStack items{};
    Outfit outfit{};
    ArmourItems armour{};
};

class FigureFaces {
public:
    // Both must outlive it.
    FigureFaces(const PictureAssets& assets, TerrainFaces& terrain) : assets_(assets), terrain_(terrain) {}

    // `time_s` is on any clock, and moves what stands still.
    void draw(const PicturedFigure& figure, uint16_t number, const glm::dvec3& eye, double time_s, Rasteriser& target);

private:
    void pose(const PicturedFigure& figure, const glm::vec3& feet, double time_s);
    PackedLight light_on(const PicturedFigure& figure);
    const std::vector<FaceMesh>& parts_of(KindId kind, uint8_t coat);
    const FaceMesh& mesh_of(ItemId item);
    void add_box(const ModelBox& box, const EntityModel& model, uint8_t coat);

    const PictureAssets& assets_;
    TerrainFaces& terrain_;
    FaceMeshBuilder builder_;
    std::map<std::pair<KindId, uint8_t>, std::vector<FaceMesh>> parts_; // by kind and coat
    std::map<ItemId, FaceMesh> items_;
    std::vector<glm::mat4> places_;
};

} // namespace farvox::client
