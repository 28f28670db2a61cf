#include "common/sim/items/wear.hpp"

#include <algorithm>
#include <charconv>

namespace farvox {

int wear_of(const ItemStack& stack, const ItemBook& book) {
    const int64_t durability = book[stack.item].durability;
    const std::string text = durability > 0 ? stack.data.value(wear_key) : "";
    int64_t wear = 0;
    std::from_chars(text.data(), text.data() + text.size(), wear);
    return static_cast<int>(std::clamp<int64_t>(wear, 0, durability));
}

bool is_worn_out(const ItemStack& stack, const ItemBook& book) {
    return book[stack.item].durability > 0 && wear_of(stack, book) == book[stack.item].durability;
}

ItemStack with_wear(ItemStack stack, int wear, const ItemBook& book) {
    wear = std::clamp<int>(wear, 0, book[stack.item].durability);
    if (const Result<ItemData> data = stack.data.with(wear_key, wear == 0 ? "" : std::to_string(wear))) {
        stack.data = *data;
    }
    return stack;
}

bool differs_only_in_wear(const ItemStack& one, const ItemStack& other) {
    return one.item == other.item &&
           (one.data == other.data || *one.data.with(wear_key, "") == *other.data.with(wear_key, ""));
}

} // namespace farvox
