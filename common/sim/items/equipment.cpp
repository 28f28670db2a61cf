#include "common/sim/items/equipment.hpp"

#include "common/sim/items/wear.hpp"

#include <algorithm>

namespace farvox {

bool fits_slot(const ItemStack& stack, size_t slot, const ItemBook& book) {
    const std::optional<Armour>& armour = book[stack.item].armour;
    return !is_armour_slot(slot) || stack.empty() || (armour && slot_for(*armour) == slot && stack.count == 1);
}

ArmourItems items_of(const ArmourStacks& armour) {
    ArmourItems items{};
    std::ranges::transform(armour, items.begin(), &ItemStack::item);
    return items;
}

int armour_points(const ArmourStacks& armour, const ItemBook& book) {
    int points = 0;
    for (size_t slot = first_armour_slot; const ItemStack& piece : armour) {
        if (fits_slot(piece, slot++, book) && !is_worn_out(piece, book)) {
            points += book[piece.item].armour.value_or(Armour()).points;
        }
    }
    return std::min(points, full_armour_points);
}

Weapon weapon_of(const ItemStack& held, const ItemBook& book) {
    return is_worn_out(held, book) ? Weapon() : book[held.item].weapon;
}

bool is_sound_shield(const ItemStack& stack, const ItemBook& book) {
    return book[stack.item].is_shield && !is_worn_out(stack, book);
}

} // namespace farvox
