#include "client/play/building/item_index.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr const char* loose_items = "Items"; // those that are no block

std::string as_words(std::string_view text) {
    std::string words = fold_case(text);
    std::ranges::replace_if(
        words, [](char letter) { return letter == '_' || letter == ':'; }, ' ');
    return words;
}

bool has_all(const std::string& words, const std::vector<std::string_view>& wanted) {
    return std::ranges::all_of(wanted, [&](std::string_view word) { return words.find(word) != std::string::npos; });
}

std::string category_of(const ItemType& item, const BlockState& block) {
    if (item.block != air && !block.category.empty()) {
        return display_name(block.category);
    }
    if (const size_t colon = item.name.find(':'); colon != std::string::npos) {
        return display_name(item.name.substr(0, colon));
    }
    return item.block == air ? loose_items : "Other";
}

} // namespace

bool has_words(std::string_view text, std::string_view wanted) {
    const std::string words = as_words(wanted);
    return has_all(as_words(text), split(words, ' '));
}

ItemIndex::ItemIndex(const ItemBook& items, const BlockRegistry& blocks) {
    std::map<std::string, std::vector<ItemId>> by_category;
    for (size_t id = 1; id < items.items().size(); ++id) {
        if (const ItemType& item = items.items()[id]; items.find(item.name) == id) {
            by_category[category_of(item, blocks[item.block])].push_back(static_cast<ItemId>(id));
        }
    }
    for (const auto& [category, members] : by_category) {
        categories_.push_back(category);
    }
    std::ranges::stable_sort(categories_, std::greater(), [&](const std::string& category) {
        return category == loose_items ? 0 : by_category[category].size();
    });

    for (size_t category = 0; category < categories_.size(); ++category) {
        for (const ItemId id : by_category[categories_[category]]) {
            const ItemType& item = items[id];
            const std::string& family = blocks[item.block].family;
            entries_.push_back({id, category, display_name(family),
                                as_words(fmt::format("{} {} {}", item.name, family, categories_[category])),
                                item.name.size()});
        }
    }
}

std::vector<ItemFamily> ItemIndex::families_of(const std::function<bool(const Entry&)>& is_wanted) const {
    std::vector<ItemFamily> families;
    for (const Entry& entry : entries_) {
        if (is_wanted(entry)) {
            const auto found = std::ranges::find(families, entry.family, &ItemFamily::label);
            (found != families.end() ? *found : families.emplace_back(ItemFamily{entry.family, {}}))
                .items.push_back(entry.item);
        }
    }

    // A row for each single block would be a long and empty list.
    ItemFamily rest;
    std::erase_if(families, [&](const ItemFamily& family) {
        const bool stands_alone = family.label.empty() || family.items.size() == 1;
        if (stands_alone) {
            rest.items.insert(rest.items.end(), family.items.begin(), family.items.end());
        }
        return stands_alone;
    });
    if (!rest.items.empty()) {
        families.push_back(std::move(rest));
    }
    return families;
}

std::vector<ItemFamily> ItemIndex::all() const {
    return families_of([](const Entry&) { return true; });
}

std::vector<ItemFamily> ItemIndex::in_category(size_t category) const {
    return families_of([&](const Entry& entry) { return entry.category == category; });
}

std::vector<ItemId> ItemIndex::search(std::string_view wanted) const {
    const std::string text = as_words(wanted);
    const std::vector<std::string_view> words = split(text, ' ');
    std::vector<const Entry*> found;
    for (const Entry& entry : entries_) {
        if (has_all(entry.words, words)) {
            found.push_back(&entry);
        }
    }
    const auto others = std::ranges::stable_partition(
        found, [&](const Entry* entry) { return has_all(entry->words.substr(0, entry->name_length), words); });
    const auto best = std::ranges::min_element(found.begin(), others.begin(), {}, &Entry::name_length);
    if (best != others.begin()) {
        std::rotate(found.begin(), best, best + 1);
    }
    std::vector<ItemId> items(found.size());
    std::ranges::transform(found, items.begin(), &Entry::item);
    return items;
}

std::vector<ItemFamily> ItemIndex::relatives_of(ItemId item) const {
    const auto own = std::ranges::find(entries_, item, &Entry::item);
    if (own == entries_.end()) {
        return {};
    }
    return own->family.empty() ? in_category(own->category)
                               : families_of([&](const Entry& entry) { return entry.family == own->family; });
}

} // namespace farvox::client
