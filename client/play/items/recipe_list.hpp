// Which recipes the recipe book shows, and in what order.
#pragma once

#include "client/play/items/stock.hpp"
#include "common/sim/items/craft_plan.hpp"

namespace farvox::client {

// How many items that would do for it the player carries.
int count_at_hand(const Ingredient& ingredient, const Stock& stock);

struct RecipeCategory {
    std::string name;
    ItemId icon = no_item;
};

// Each word of `search` must be in the name of what a recipe makes or takes. A search looks in every category.
struct RecipeFilter {
    std::string search;
    std::string category; // empty for all

    bool operator==(const RecipeFilter&) const = default;
};

class RecipeList {
public:
    // In the order of the list.
    enum class Readiness : uint8_t { ready, lacks_station, lacks_amount, has_some, has_none };

    struct Entry {
        uint16_t recipe = 0;
        Readiness readiness = Readiness::has_none;
        bool is_named = true;          // the search found what it makes, and not only what it takes
        std::optional<CraftPlan> plan; // to make it once, with the parts that it lacks
        std::vector<bool> lacks;       // by input: too little is carried, and the rest cannot be made on the way
    };

    // While `holds_still`, a change of stock moves no entry, so that another click meets the same recipe. Nothing is
    // worked out unless something changed.
    void update(const ItemBook& book, const BlockRegistry& blocks, const Stock& stock, const RecipeFilter& filter,
                bool holds_still);

    std::span<const Entry> entries() const { return entries_; }

    // Those of things to carry come before those of blocks.
    std::span<const RecipeCategory> categories() const { return categories_; }

private:
    void find_categories(const ItemBook& book, const BlockRegistry& blocks);
    void find(const ItemBook& book, const BlockRegistry& blocks);
    void assess(const ItemBook& book);

    std::span<const Recipe> recipes_; // only compared, to notice another book
    RecipeFilter filter_;
    Stock stock_;
    std::vector<RecipeCategory> categories_;
    std::vector<Entry> entries_;
    bool is_sorted_ = false;
};

} // namespace farvox::client
