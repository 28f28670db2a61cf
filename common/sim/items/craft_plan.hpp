// Works out which parts to make first, so that a recipe can be made from raw materials: logs to a pickaxe.
#pragma once

#include "common/sim/items/inventory.hpp"
#include "common/sim/limits.hpp"

namespace farvox {

using Stations = std::set<std::string, std::less<>>;

struct CraftPlan {
    std::vector<CraftStep> steps; // the parts, and last what was asked for
    std::vector<ItemStack> uses;  // of what was carried before; a count may be more than a stack's
};

// All of the steps in order, or none: accepted, missing_items or no_room. Stations are the caller's to check.
Outcome craft(Stacks stacks, std::span<const CraftStep> steps, const ItemBook& book);

// What is carried is used before anything is made. A part is never made at a station that works over time, from
// anything that wears or carries data, or from the very thing that it is for. The book must outlive this.
class CraftPlanner {
public:
    CraftPlanner(const ItemBook& book, std::span<const ItemStack> stacks, const Stations& stations);

    // Nothing if the items or the room are lacking. The station of `recipe` itself is the caller's to check.
    std::optional<CraftPlan> plan(uint16_t recipe, int times);

    // For as many as can be made, up to a stack.
    std::optional<CraftPlan> plan_most(uint16_t recipe);

    // Whether some of it is carried, or could be made if there were enough of what is.
    bool is_obtainable(const Ingredient& ingredient) const;

private:
    struct Change {
        ItemId item = no_item;
        int count = 0;
    };

    struct Part {
        uint16_t recipe = 0;
        int depth = 0;
    };

    void find_makers(std::span<const uint16_t> usable);
    bool gather(const Recipe& recipe, int times);
    bool gather(const Ingredient& ingredient, int count);
    bool make_one_of(const Ingredient& ingredient);
    void change(ItemId item, int count);
    void undo_to(size_t changes, size_t parts);
    std::vector<CraftStep> merged_parts() const;

    const ItemBook& book_;
    std::vector<ItemStack> stacks_;
    std::vector<int> counts_;                   // by item, with `changes_` applied
    std::vector<bool> is_spared_;               // by item: no part is made from it
    std::vector<std::vector<uint16_t>> makers_; // by item: the recipes for it whose inputs are all obtainable

    // Of the search in progress.
    std::vector<Change> changes_;
    std::vector<Part> parts_;   // one for each time that a recipe is made
    std::vector<ItemId> goals_; // what was asked for, the part that it needs, and so on
    int tries_left_ = 0;
};

} // namespace farvox
