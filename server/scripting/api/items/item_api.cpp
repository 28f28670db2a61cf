// Facts about items and recipes.

#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/lua_stacks.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_item_lookup = 100;

struct WeaponFacts {
    int damage = 0;
    double reach = 0;
    double seconds = 0;
    double knockback = 0;

    static constexpr RecordName lua_record{"Weapon", "A blow with an item."};
    static void fields(auto& field) {
        field("damage", &WeaponFacts::damage, "");
        field("reach", &WeaponFacts::reach, "in blocks");
        field("seconds", &WeaponFacts::seconds, "until the next");
        field("knockback", &WeaponFacts::knockback, "in blocks a second");
    }
};

struct ShotFacts {
    double speed = 0;
    int damage = 0;

    static constexpr RecordName lua_record{"Shot", "What an item shoots, when it has been held for `hold_seconds`."};
    static void fields(auto& field) {
        field("speed", &ShotFacts::speed, "in blocks a second");
        field("damage", &ShotFacts::damage, "");
    }
};

struct ArmourFacts {
    int slot = 0;
    int points = 0;

    static constexpr RecordName lua_record{"Armour", ""};
    static void fields(auto& field) {
        field("slot", &ArmourFacts::slot, "of a player's, from 37 to 40");
        field("points", &ArmourFacts::points, "");
    }
};

struct ItemFacts {
    std::string_view name;
    std::string title;
    int max_stack = 0;
    std::optional<std::string_view> block;
    int tier = 0;
    int speed = 0;
    int heals = 0;
    int food = 0;
    int durability = 0;
    WeaponFacts weapon{};
    std::optional<ShotFacts> shot{};
    std::optional<ArmourFacts> armour{};
    double hold_seconds = 0;

    static constexpr RecordName lua_record{"Item", "What the data files say of an item."};
    static void fields(auto& field) {
        field("name", &ItemFacts::name, "in full, such as `ruby:rough_gem`");
        field("title", &ItemFacts::title, "for players, such as `Rough gem`");
        field("max_stack", &ItemFacts::max_stack, "how many fit in a slot");
        field("block", &ItemFacts::block, "the block that it places");
        field("tier", &ItemFacts::tier, "of a tool; otherwise 0");
        field("speed", &ItemFacts::speed, "how many times faster than a hand it digs what suits it");
        field("heals", &ItemFacts::heals, "points of health, if it can be eaten; otherwise 0");
        field("food", &ItemFacts::food, "points of 20 that it fills above peaceful, where it then does not heal");
        field("durability", &ItemFacts::durability, "the uses after which it is worn out; 0 if it does not wear");
        field("weapon", &ItemFacts::weapon, "a bare hand's, unless it has its own");
        field("shot", &ItemFacts::shot, "");
        field("armour", &ItemFacts::armour, "");
        field("hold_seconds", &ItemFacts::hold_seconds, "until it is fully drawn; otherwise 0");
    }
};

struct IngredientFacts {
    std::string_view name;
    int count = 0;
    std::vector<std::string_view> items;

    static constexpr RecordName lua_record{"Ingredient", ""};
    static void fields(auto& field) {
        field("name", &IngredientFacts::name, "of an item, or of a group such as `planks`");
        field("count", &IngredientFacts::count, "");
        field("items", &IngredientFacts::items, "each item that will do");
    }
};

struct RecipeFacts {
    LuaStack output;
    std::vector<IngredientFacts> inputs;
    std::optional<std::string_view> station;
    int seconds = 0;

    static constexpr RecordName lua_record{"Recipe", ""};
    static void fields(auto& field) {
        field("output", &RecipeFacts::output, "");
        field("inputs", &RecipeFacts::inputs, "");
        field("station", &RecipeFacts::station, "that must be within reach, such as `furnace`");
        field("seconds", &RecipeFacts::seconds, "that its station takes over it; 0 if it is made at once");
    }
};

struct RecipeFilter {
    std::optional<StackArgument> makes;
    std::optional<StackArgument> uses;
    std::optional<std::string> station;

    static constexpr RecordName lua_record{"RecipeFilter", "Each part that is given must hold."};
    static void fields(auto& field) {
        field("makes", &RecipeFilter::makes, "an item");
        field("uses", &RecipeFilter::uses, "an item");
        field("station", &RecipeFilter::station, "`\"\"` for those that need none");
    }
};

std::optional<ItemFacts> facts_of_item(Script& script, std::string_view name) {
    script.charge(steps_per_item_lookup);
    const ItemBook& book = script.game().items();
    const ItemId id =
        book.find(resolve_name(script.name(), name, [&](std::string_view full) { return book.find(full) != no_item; }));
    if (id == no_item) {
        return std::nullopt;
    }
    const ItemType& type = book[id];
    ItemFacts facts{type.name,      std::string(without_mod(type.name)),
                    type.max_stack, std::nullopt,
                    type.tier,      type.speed,
                    type.heals,     type.food,
                    type.durability};
    std::ranges::replace(facts.title, '_', ' ');
    facts.title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(facts.title[0])));
    if (type.block != air) {
        facts.block = script.game().registry()[type.block].name;
    }
    facts.weapon = {type.weapon.damage, type.weapon.reach, type.weapon.seconds, type.weapon.knockback};
    facts.hold_seconds = type.hold_seconds;
    if (type.shot.speed > 0) {
        facts.shot = {type.shot.speed, type.shot.damage};
    }
    if (type.armour) {
        facts.armour = {slot_for(*type.armour) + 1, type.armour->points};
    }
    return facts;
}

bool passes_filter(const Script& script, const Recipe& recipe, const RecipeFilter& filter) {
    const auto takes_it = [&](const Ingredient& input) {
        return std::ranges::count(input.any_of, filter.uses->stack.item) > 0;
    };
    return (!filter.makes || filter.makes->stack.item == recipe.output.item) &&
           (!filter.uses || std::ranges::any_of(recipe.inputs, takes_it)) &&
           (!filter.station || recipe.at == *filter.station || recipe.at == own_name(script.name(), *filter.station));
}

std::vector<RecipeFacts> find_recipes(Script& script, const std::optional<RecipeFilter>& filter) {
    const ItemBook& book = script.game().items();
    script.charge(std::ssize(book.recipes()) * steps_per_value);
    std::vector<RecipeFacts> found;
    for (const Recipe& recipe : book.recipes()) {
        if (filter && !passes_filter(script, recipe, *filter)) {
            continue;
        }
        RecipeFacts& facts = found.emplace_back(RecipeFacts{to_lua(script, recipe.output)});
        facts.station = recipe.at.empty() ? std::nullopt : std::optional<std::string_view>(recipe.at);
        facts.seconds = recipe.seconds;
        for (const Ingredient& input : recipe.inputs) {
            facts.inputs.push_back({input.name, input.count});
            for (const ItemId item : input.any_of) {
                facts.inputs.back().items.emplace_back(book[item].name);
            }
        }
    }
    return found;
}

} // namespace

void item_api(Api& api) {
    api.topic("Items and recipes");
    api.function("item(name)", "`nil` if there is no such item.", facts_of_item);
    api.function("items()", "The names of all items, in the order of the alphabet.", [](Script& script) {
        const ItemBook& book = script.game().items();
        script.charge(std::ssize(book.items()) * steps_per_item_lookup);
        std::vector<std::string_view> names;
        for (const ItemType& type : book.items()) {
            if (book.find(type.name) != no_item) {
                names.emplace_back(type.name);
            }
        }
        std::ranges::sort(names);
        return names;
    });
    api.function("recipes(filter)",
                 "All recipes, or those that pass the filter: `farvox.recipes { makes = \"torch\" }`.", find_recipes);
}

} // namespace farvox::server
