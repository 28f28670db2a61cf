#include "common/sim/items/item_words.hpp"

#include <algorithm>

namespace farvox {
namespace {

// These are the same for any count: stuff, game, and what comes only in pairs or heaps.
constexpr std::string_view uncounted_nouns =
    " ammo armour ash bacon barley bars basalt beef boots bread broth butter calcite cement chalk charcoal cheese "
    "chowder clay cloth coal cobblestone compost concrete copper corn cotton deer dirt dust dye earth farmland fibre "
    "flax flint floor flour food foxfire fowl fuel glass gloves goggles gold grass gravel hay honey ice iron lava "
    "lavender leather leaves leggings limestone marble meat milk moss mud obsidian oil ore paper parquet plaster "
    "porphyry powder rice rubble rye salmon salt sand sandstone scissors scoria serpentine shears sheep silk silver "
    "sinew slate snow soil soup stairs steel stew stone straw string sugar sunstone tallow terracotta thatch tin tongs "
    "trousers trout tuff water wax wheat wire wood wool ";

bool ends_with_any(std::string_view word, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
}

// Minerals end in -ite.
bool is_uncounted(std::string_view noun) {
    return uncounted_nouns.find(fmt::format(" {} ", noun)) != std::string_view::npos || noun.ends_with("fish") ||
           (noun.ends_with("ite") && noun.size() > std::string_view("kite").size()) || noun.back() <= '9';
}

// Many items are named in the plural, such as planks.
std::string singular_of(std::string noun) {
    if (is_uncounted(noun) || noun.size() < 3 || !noun.ends_with('s') ||
        ends_with_any(noun, {"ss", "us", "is", "vas"})) {
        return noun;
    }
    if (noun.ends_with("rries")) {
        return noun.replace(noun.size() - 3, 3, "y");
    }
    noun.resize(noun.size() -
                (ends_with_any(noun, {"shes", "ches", "xes", "sses", "atoes"}) && noun != "axes" ? 2 : 1));
    return noun;
}

std::string plural_of(const std::string& noun) {
    if (is_uncounted(noun)) {
        return noun;
    }
    if (noun.ends_with('y') && !ends_with_any(noun, {"ay", "ey", "oy", "uy"})) {
        return noun.substr(0, noun.size() - 1) + "ies";
    }
    if (ends_with_any(noun, {"elf", "alf", "olf", "eaf", "oaf", "knife"})) {
        return noun.substr(0, noun.rfind('f')) + "ves";
    }
    return noun + (ends_with_any(noun, {"s", "x", "z", "sh", "ch", "ato"}) ? "es" : "s");
}

} // namespace

// The noun is the last word, or the one before "of": "lilies of the valley".
std::string name_for_count(std::string_view name, int64_t count, std::string_view plural) {
    std::string words(name.substr(name.find(':') + 1));
    std::ranges::replace(words, '_', ' ');
    if (!plural.empty()) {
        return count == 1 ? words : std::string(plural);
    }
    const size_t end = std::min(words.find(" of "), words.size());
    const size_t start = std::string_view(words).substr(0, end).rfind(' ') + 1;
    if (start == end) {
        return words;
    }
    const std::string noun = singular_of(words.substr(start, end - start));
    return words.replace(start, end - start, count == 1 ? noun : plural_of(noun));
}

std::string count_in_words(const ItemType& item, int64_t count) {
    return fmt::format("{} {}", count, name_for_count(item.name, count, item.plural));
}

std::string count_in_words(const Ingredient& ingredient, int64_t count, const ItemBook& book) {
    const std::string& plural = book[book.find(ingredient.name)].plural;
    return fmt::format("{} {}", count, name_for_count(ingredient.name, count, plural));
}

} // namespace farvox
