#include "client/play/items/recipe_list.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"
#include "common/sim/items/item_words.hpp"

#include <algorithm>
#include <tuple>

namespace farvox::client {
namespace {

bool has_words(const std::string& text, std::span<const std::string_view> words) {
    const std::string folded = fold_case(text);
    return std::ranges::all_of(words, [&](std::string_view word) { return folded.find(word) != std::string::npos; });
}

std::string input_names(const Recipe& recipe) {
    std::string names;
    for (const Ingredient& input : recipe.inputs) {
        names += fmt::format(" {} {}", in_words(input.name), name_for_count(input.name, 2));
    }
    return names;
}

std::string recipe_category(const ItemType& item, const BlockRegistry& blocks) {
    if (!item.category.empty()) {
        return item.category;
    }
    if (item.block != air && !blocks[item.block].category.empty()) {
        return blocks[item.block].category;
    }
    if (item.heals > 0) {
        return "food";
    }
    if (item.tool == Tool::none && (item.weapon != Weapon() || item.shot != Shot() || item.armour || item.is_shield)) {
        return "combat";
    }
    return item.tool != Tool::none || item.use != ItemUse::none || item.durability > 0 ? "tools" : "materials";
}

// Whether some one recipe would make `count` more of it on the way.
bool can_make_part(const Ingredient& part, int count, const ItemBook& book, const Stock& stock, CraftPlanner& planner) {
    if (!planner.is_obtainable(part)) {
        return false;
    }
    for (uint16_t index = 0; const Recipe& maker : book.recipes()) {
        if (std::ranges::count(part.any_of, maker.output.item) > 0 && maker.seconds == 0 &&
            stock.has_station_for(maker) &&
            planner.plan(index, (count + maker.output.count - 1) / maker.output.count)) {
            return true;
        }
        ++index;
    }
    return false;
}

// Of a recipe that has no plan. Where each part could be made, but not all of them, each that is short lacks.
std::vector<bool> lacking_inputs(const Recipe& recipe, const ItemBook& book, const Stock& stock,
                                 CraftPlanner& planner) {
    std::vector<bool> is_short;
    std::vector<bool> lacks;
    for (const Ingredient& input : recipe.inputs) {
        const int count = input.count - count_at_hand(input, stock);
        is_short.push_back(count > 0);
        lacks.push_back(count > 0 && (recipe.seconds > 0 || !can_make_part(input, count, book, stock, planner)));
    }
    return std::ranges::count(lacks, true) > 0 ? lacks : is_short;
}

} // namespace

int count_at_hand(const Ingredient& ingredient, const Stock& stock) {
    int count = 0;
    for (const ItemId item : ingredient.any_of) {
        count += count_of(stock.inventory, item);
    }
    return count;
}

void RecipeList::update(const ItemBook& book, const BlockRegistry& blocks, const Stock& stock,
                        const RecipeFilter& filter, bool holds_still) {
    const bool is_new_book = book.recipes().data() != recipes_.data() || book.recipes().size() != recipes_.size();
    const bool is_new = is_new_book || filter != filter_;
    if (is_new_book) {
        recipes_ = book.recipes();
        find_categories(book, blocks);
    }
    if (is_new) {
        filter_ = filter;
        find(book, blocks);
    }
    if (is_new || stock.inventory != stock_.inventory || stock.stations != stock_.stations) {
        stock_ = stock;
        assess(book);
        is_sorted_ = false;
    }
    if (!is_sorted_ && (is_new || !holds_still)) {
        std::ranges::sort(entries_, {}, [](const Entry& entry) {
            return std::tuple(!entry.is_named, entry.readiness, entry.recipe);
        });
        is_sorted_ = true;
    }
}

void RecipeList::find_categories(const ItemBook& book, const BlockRegistry& blocks) {
    categories_.clear();
    for (const Recipe& recipe : book.recipes()) {
        std::string name = recipe_category(book[recipe.output.item], blocks);
        if (std::ranges::count(categories_, name, &RecipeCategory::name) == 0) {
            categories_.push_back({std::move(name), recipe.output.item});
        }
    }
    std::ranges::stable_partition(categories_, [&](const RecipeCategory& one) { return book[one.icon].block == air; });
}

void RecipeList::find(const ItemBook& book, const BlockRegistry& blocks) {
    std::string wanted = fold_case(trim(filter_.search));
    std::ranges::replace(wanted, '_', ' ');
    const std::vector<std::string_view> words = split(wanted, ' ');
    entries_.clear();
    for (size_t index = 0; index < recipes_.size(); ++index) {
        const ItemType& item = book[recipes_[index].output.item];
        const auto recipe = static_cast<uint16_t>(index);
        if (wanted.empty()) {
            if (filter_.category.empty() || recipe_category(item, blocks) == filter_.category) {
                entries_.push_back({.recipe = recipe});
            }
            continue;
        }
        const std::string name = fmt::format("{} {}", in_words(item.name), name_for_count(item.name, 2, item.plural));
        const bool is_named = has_words(name, words);
        if (is_named || has_words(name + input_names(recipes_[index]), words)) {
            entries_.push_back({.recipe = recipe, .is_named = is_named});
        }
    }
}

void RecipeList::assess(const ItemBook& book) {
    CraftPlanner planner(book, stock_.inventory, stock_.stations);
    const auto is_obtainable = [&](const Ingredient& input) { return planner.is_obtainable(input); };
    for (Entry& entry : entries_) {
        const Recipe& recipe = book.recipes()[entry.recipe];
        entry.plan = planner.plan(entry.recipe, 1);
        if (entry.plan && recipe.seconds > 0 && entry.plan->steps.size() > 1) {
            entry.plan.reset(); // its station's screen makes no parts
        }
        entry.lacks =
            entry.plan ? std::vector<bool>(recipe.inputs.size()) : lacking_inputs(recipe, book, stock_, planner);
        if (entry.plan) {
            const bool can_make = recipe.seconds == 0 && stock_.has_station_for(recipe);
            entry.readiness = can_make ? Readiness::ready : Readiness::lacks_station;
        } else if (std::ranges::all_of(recipe.inputs, is_obtainable)) {
            entry.readiness = Readiness::lacks_amount;
        } else {
            entry.readiness =
                std::ranges::any_of(recipe.inputs, is_obtainable) ? Readiness::has_some : Readiness::has_none;
        }
    }
}

} // namespace farvox::client
