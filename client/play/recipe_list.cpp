#include "client/play/recipe_list.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"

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
        names += ' ' + display_name(input.name);
    }
    return names;
}

} // namespace

int count_at_hand(const Ingredient& ingredient, const Stock& stock) {
    int count = 0;
    for (const ItemId item : ingredient.any_of) {
        count += count_of(stock.inventory, item);
    }
    return count;
}

void RecipeList::update(const ItemBook& book, const Stock& stock, const std::string& search, bool holds_still) {
    const bool is_new =
        book.recipes().data() != recipes_.data() || book.recipes().size() != recipes_.size() || search != search_;
    if (is_new) {
        recipes_ = book.recipes();
        search_ = search;
        find(book);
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

void RecipeList::find(const ItemBook& book) {
    std::string wanted = fold_case(search_);
    std::ranges::replace(wanted, '_', ' ');
    const std::vector<std::string_view> words = split(wanted, ' ');
    entries_.clear();
    for (uint16_t index = 0; const Recipe& recipe : book.recipes()) {
        const std::string name = display_name(book[recipe.output.item].name);
        if (const bool is_named = has_words(name, words); is_named || has_words(name + input_names(recipe), words)) {
            entries_.push_back({.recipe = index, .is_named = is_named});
        }
        ++index;
    }
}

void RecipeList::assess(const ItemBook& book) {
    const auto is_at_hand = [&](const Ingredient& input) { return count_at_hand(input, stock_) > 0; };
    for (Entry& entry : entries_) {
        const Recipe& recipe = book.recipes()[entry.recipe];
        const bool has_each = std::ranges::all_of(recipe.inputs, is_at_hand);
        entry.times = has_each ? times_craftable(stock_.inventory, recipe, book) : 0;
        if (entry.times > 0) {
            entry.readiness = stock_.has_station_for(recipe) ? Readiness::ready : Readiness::lacks_station;
        } else if (has_each) {
            entry.readiness = Readiness::lacks_amount;
        } else {
            entry.readiness =
                std::ranges::any_of(recipe.inputs, is_at_hand) ? Readiness::has_some : Readiness::has_none;
        }
    }
}

} // namespace farvox::client
