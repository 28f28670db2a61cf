#include "client/play/items/stock.hpp"

namespace farvox::client {
namespace {

template <typename AnyStock>
auto* stack_in(AnyStock& stock, Slot slot) {
    if (slot < stock.inventory.size()) {
        return &stock.inventory[slot];
    }
    if (is_armour_slot(slot)) {
        return &stock.armour[slot - first_armour_slot];
    }
    const auto in_container = static_cast<size_t>(slot - first_container_slot);
    return in_container < stock.container.size() ? &stock.container[in_container] : nullptr;
}

} // namespace

ItemStack* Stock::find(Slot slot) {
    return stack_in(*this, slot);
}

ItemStack Stock::at(Slot slot) const {
    const ItemStack* stack = stack_in(*this, slot);
    return stack != nullptr ? *stack : ItemStack();
}

} // namespace farvox::client
