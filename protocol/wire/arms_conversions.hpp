// Between generated and plain types, for how an item is used and what it is worth in a fight. Private to this module.
#pragma once

#include "protocol/schema/catalogue_generated.h"
#include "protocol/wire/conversions.hpp"

namespace farvox::wire {

inline flatbuffers::Offset<fb::ItemArms> write_arms(Builder& builder, const ItemType& item) {
    if (item.use == ItemUse::none && item.weapon == Weapon() && item.shot == Shot() && !item.aims_at_liquids) {
        return 0;
    }
    const Armour armour = item.armour.value_or(Armour());
    return fb::CreateItemArms(builder, static_cast<fb::ItemUse>(item.use), builder.CreateSharedString(item.behaviour),
                              item.aims_at_liquids, item.hold_seconds, item.is_shield, item.weapon.damage,
                              item.weapon.reach, item.weapon.seconds, item.weapon.knockback, item.shot.speed,
                              item.shot.damage, item.armour.has_value(), static_cast<fb::ArmourSlot>(armour.slot),
                              armour.points);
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
    item.weapon = {arms->damage(), arms->reach(), arms->seconds(), arms->knockback()};
    item.shot = {arms->shot_speed(), arms->shot_damage()};
    if (arms->is_armour() && arms->armour_slot() <= fb::ArmourSlot::MAX) {
        item.armour = {static_cast<ArmourSlot>(arms->armour_slot()), arms->armour_points()};
    }
    return item;
}

} // namespace farvox::wire
