// What an item does in the hand and on the body: its use, its blow, its shot and its armour.
#pragma once

#include <cstdint>

namespace farvox {

// What the place button does with an item. The numbers go over the wire.
enum class ItemUse : uint8_t { none, click, hold };

// The defaults are a bare hand's.
struct Weapon {
    uint16_t damage = 1;
    float reach = 3;      // in blocks, from the eye
    float seconds = 0.5F; // until the next blow
    float knockback = 4;  // in blocks a second

    bool operator==(const Weapon&) const = default;
};

// Of an item that is held and then let go, at its fullest. Its behaviour does the shooting.
struct Shot {
    float speed = 0; // in blocks a second
    uint16_t damage = 0;

    bool operator==(const Shot&) const = default;
};

// In blocks a second squared. Less than a body's, which gives an arrow an arc that can be learned.
constexpr double shot_gravity = 20;

enum class ArmourSlot : uint8_t { head, body, legs, feet };

struct Armour {
    ArmourSlot slot = ArmourSlot::head;
    uint8_t points = 0;

    bool operator==(const Armour&) const = default;
};

} // namespace farvox
