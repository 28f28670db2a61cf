#include "common/sim/items/inventory.hpp"

#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/collision.hpp"
#include "common/sim/items/wear.hpp"
#include "common/sim/sight.hpp"

#include <algorithm>
#include <ranges>

namespace farvox {

int count_of(std::span<const ItemStack> stacks, ItemId item) {
    int count = 0;
    for (const ItemStack& stack : stacks) {
        count += stack.item == item ? stack.count : 0;
    }
    return count;
}

void take_from(ItemStack& stack, int count) {
    FARVOX_ASSERT(count >= 0 && count <= stack.count);
    stack = stack.with_count(stack.count - count);
}

ItemStack add_items(Stacks stacks, ItemStack items, const ItemBook& book) {
    for (const bool into_empty : {false, true}) {
        for (ItemStack& stack : stacks) {
            if (!items.empty() && (into_empty ? stack.empty() : stack.stacks_with(items))) {
                move_between(items, stack, items.count, book);
            }
        }
    }
    return items;
}

int remove_items(Stacks stacks, ItemId item, int count) {
    int taken = 0;
    for (const bool plain : {true, false}) {
        for (ItemStack& stack : std::views::reverse(stacks)) {
            if (stack.item == item && stack.data.empty() == plain) {
                const int share = std::min<int>(stack.count, count - taken);
                take_from(stack, share);
                taken += share;
            }
        }
    }
    return taken;
}

int remove_matching(Stacks stacks, const ItemStack& wanted) {
    int taken = 0;
    for (ItemStack& stack : std::views::reverse(stacks)) {
        const int share = stack.stacks_with(wanted) ? std::min<int>(stack.count, wanted.count - taken) : 0;
        take_from(stack, share);
        taken += share;
    }
    return taken;
}

int remove_however_worn(Stacks stacks, const ItemStack& wanted) {
    int taken = remove_matching(stacks, wanted);
    for (ItemStack& stack : std::views::reverse(stacks)) {
        const int share = differs_only_in_wear(stack, wanted) ? std::min<int>(stack.count, wanted.count - taken) : 0;
        take_from(stack, share);
        taken += share;
    }
    return taken;
}

bool move_between(ItemStack& from, ItemStack& to, int count, const ItemBook& book) {
    if (&from == &to || from.empty()) {
        return false;
    }
    if (!to.empty() && !to.stacks_with(from)) {
        if (count >= from.count) {
            std::swap(from, to);
            return true;
        }
        return false;
    }

    const int moved = std::min({count, int{from.count}, book[from.item].max_stack - to.count});
    if (moved <= 0) {
        return false;
    }
    to = from.with_count(to.count + moved);
    take_from(from, moved);
    return true;
}

Outcome craft(Stacks stacks, const Recipe& recipe, int times, const ItemBook& book) {
    std::vector<ItemStack> after(stacks.begin(), stacks.end());
    for (int made = 0; made < times; ++made) {
        for (const Ingredient& input : recipe.inputs) {
            int lacking = input.count;
            for (const ItemId item : input.any_of) {
                lacking -= remove_items(after, item, lacking);
            }
            if (lacking > 0) {
                return Outcome::missing_items;
            }
        }
        if (!add_items(after, recipe.output, book).empty()) {
            return Outcome::no_room;
        }
    }
    std::ranges::copy(after, stacks.begin());
    return Outcome::accepted;
}

int times_craftable(std::span<const ItemStack> stacks, const Recipe& recipe, const ItemBook& book) {
    const int most = std::max(1, book[recipe.output.item].max_stack / recipe.output.count);
    std::vector<ItemStack> trial(stacks.begin(), stacks.end());
    int times = 0;
    while (times < most && craft(trial, recipe, 1, book) == Outcome::accepted) {
        ++times;
    }
    return times;
}

std::set<std::string, std::less<>> stations_in_reach(const BlockSource& world, const Body& body) {
    std::set<std::string, std::less<>> found;
    Bounds{body.eye() - limits::reach_blocks, body.eye() + limits::reach_blocks}.for_each_cell([&](BlockPos cell) {
        const std::string& station = world.state_at(cell).station;
        if (!station.empty() && !found.contains(station) && check_reach(body, cell) == Outcome::accepted &&
            can_see(world, body.eye(), cell)) {
            found.insert(station);
        }
    });
    return found;
}

bool station_in_reach(const BlockSource& world, const Body& body, std::string_view station) {
    return station.empty() || stations_in_reach(world, body).contains(station);
}

} // namespace farvox
