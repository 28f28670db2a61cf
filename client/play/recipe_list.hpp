// Which recipes the recipe book shows, and in what order.
#pragma once

#include "client/play/stock.hpp"

namespace farvox::client {

// How many items that would do for it the player carries.
int count_at_hand(const Ingredient& ingredient, const Stock& stock);

class RecipeList {
public:
    // In the order of the list.
    enum class Readiness : uint8_t { ready, lacks_station, lacks_amount, has_some, has_none };

    struct Entry {
        uint16_t recipe = 0;
        Readiness readiness = Readiness::has_none;
        int times = 0;
        bool is_named = true; // the search found what it makes, and not only what it takes
    };

    // Each word of `search` must be in the name of what a recipe makes or takes. While `holds_still`, a change of stock
    // moves no entry, so that a second click meets the same recipe. Nothing is worked out unless something changed.
    void update(const ItemBook& book, const Stock& stock, const std::string& search, bool holds_still);

    std::span<const Entry> entries() const { return entries_; }

private:
    void find(const ItemBook& book);
    void assess(const ItemBook& book);

    std::span<const Recipe> recipes_; // only compared, to notice another book
    std::string search_;
    Stock stock_;
    std::vector<Entry> entries_;
    bool is_sorted_ = false;
};

} // namespace farvox::client
