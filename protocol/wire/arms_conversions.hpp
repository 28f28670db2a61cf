// Between generated and plain types, for how an item is used, held and worn, and what it is worth in a fight. Private
// to this module.
#pragma once

#include "common/entity/limits.hpp"
#include "protocol/schema/catalogue_generated.h"
#include "protocol/wire/conversions.hpp"

namespace farvox::wire {

inline flatbuffers::Offset<fb::Worn> write_worn(Builder& builder, const Worn& worn) {
    const fb::Rgb colour = to_wire(worn.colour);
    const fb::Rgb trim = to_wire(worn.trim);
    return worn.show.empty() ? 0 : fb::CreateWorn(builder, builder.CreateVectorOfStrings(worn.show), &colour, &trim);
}

inline Worn read_worn(const fb::Worn& worn, Checker& check) {
    const auto read_name = [&](const flatbuffers::String& name) { return check.name(&name); };
    return {check.list(worn.show(), limits::model_options, read_name), from_wire(*worn.colour()),
            from_wire(*worn.trim())};
}

inline flatbuffers::Offset<fb::ItemArms> write_arms(Builder& builder, const ItemType& item) {
    if (item.use == ItemUse::none && item.weapon == Weapon() && item.shot == Shot() && !item.aims_at_liquids &&
        item.grip == Grip::small && !item.armour) {
        return 0;
    }
    const auto worn = write_worn(builder, item.worn);
    const Armour armour = item.armour.value_or(Armour());
    return fb::CreateItemArms(builder, static_cast<fb::ItemUse>(item.use), builder.CreateSharedString(item.behaviour),
                              item.aims_at_liquids, item.hold_seconds, item.is_shield, item.weapon.damage,
                              item.weapon.reach, item.weapon.seconds, item.weapon.knockback, item.shot.speed,
                              item.shot.damage, item.armour.has_value(), static_cast<fb::ArmourSlot>(armour.slot),
                              armour.points, static_cast<fb::Grip>(item.grip), worn, item.zoom);
}

inline ItemType with_arms(ItemType item, const fb::ItemArms* arms, Checker& check) {
    if (arms == nullptr) {
        return item;
    }
    constexpr float largest = 64;
    for (const float number :
         {arms->hold_seconds(), arms->reach(), arms->seconds(), arms->knockback(), arms->shot_speed()}) {
        check.require(number >= 0 && number <= largest, "an item is malformed");
    }
    item.use = known_or(arms->use(), ItemUse::click);
    item.behaviour = check.name(arms->behaviour());
    item.aims_at_liquids = arms->aims_at_liquids();
    item.hold_seconds = arms->hold_seconds();
    item.is_shield = arms->is_shield();
    item.zoom = std::clamp<uint8_t>(arms->zoom(), 1, ViewFocus::max_zoom);
    item.weapon = {arms->damage(), arms->reach(), arms->seconds(), arms->knockback()};
    item.shot = {arms->shot_speed(), arms->shot_damage()};
    if (arms->is_armour() && arms->armour_slot() <= fb::ArmourSlot::MAX) {
        item.armour = {static_cast<ArmourSlot>(arms->armour_slot()), arms->armour_points()};
    }
    item.grip = known_or(arms->grip(), Grip::small);
    item.worn = arms->worn() != nullptr ? read_worn(*arms->worn(), check) : Worn();
    return item;
}

} // namespace farvox::wire
