// A world's items as the picker lists them: by category, within that by family, and by search.
#pragma once

#include "common/sim/items/items.hpp"

#include <functional>

namespace farvox::client {

// Whether each word of `wanted` is somewhere in `text`, whatever the case. Underscores and colons count as spaces.
bool has_words(std::string_view text, std::string_view wanted);

struct ItemFamily {
    std::string label; // empty for the items that have no relatives
    std::vector<ItemId> items;

    bool operator==(const ItemFamily&) const = default;
};

// The largest category comes first, and all else is in the catalogue's order. A block without a category goes under its
// mod's name.
class ItemIndex {
public:
    ItemIndex(const ItemBook& items, const BlockRegistry& blocks);

    std::span<const std::string> categories() const { return categories_; }

    std::vector<ItemFamily> all() const;
    std::vector<ItemFamily> in_category(size_t category) const;

    // By the name, and after those by the family and the category. The shortest name comes first: "oak slab" is not
    // "dark oak slab".
    std::vector<ItemId> search(std::string_view wanted) const;

    // The family of that item, or else its category.
    std::vector<ItemFamily> relatives_of(ItemId item) const;

private:
    struct Entry {
        ItemId item = no_item;
        size_t category = 0;
        std::string family;
        std::string words;
        size_t name_length = 0;
    };

    std::vector<ItemFamily> families_of(const std::function<bool(const Entry&)>& is_wanted) const;

    std::vector<std::string> categories_;
    std::vector<Entry> entries_; // by category
};

} // namespace farvox::client
