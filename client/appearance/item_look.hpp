// How an item is drawn, in a hand or on the ground.
#pragma once

#include "client/mesh/tint_table.hpp"
#include "common/asset/pixels.hpp"
#include "common/entity/entity_kind.hpp"
#include "common/voxel/block_registry.hpp"

namespace farvox::client {

// Things out of the ground belong to no biome.
constexpr TintColours loose_tints{.grass = {124, 190, 84}, .foliage = {92, 168, 66}, .water = {70, 130, 210}};

constexpr Rgba missing_icon_colour{220, 60, 200};

// A block as it looks in the world, or a picture given some thickness.
struct ItemLook {
    StateId state = air;
    std::string_view icon; // a picture in assets/textures, for an item that is no block; it wins over `state`

    ItemForm grip = ItemForm::icon; // of a picture

    bool empty() const { return state == air && icon.empty(); }
};

ItemLook look_of(const ItemType& item);

ItemForm form_of(const ItemLook& item, const BlockRegistry& blocks);

// A picture whose grip the model has no place for is held as any other.
ItemForm held_form(const ItemLook& item, const EntityModel& model, ModelOptions options, const BlockRegistry& blocks);

// How far from its feet anything of an entity is drawn, at its usual size.
float reach_of(const EntityKind& kind);

} // namespace farvox::client
