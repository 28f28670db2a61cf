#include "server/content/item_files.hpp"

#include "server/content/blocks.hpp"

#include <gmock/gmock.h>

#include <set>

namespace farvox::server {
namespace {

class Items : public testing::Test {
protected:
    // All that a player can get, starting with bare hands, from the blocks that lie in the world.
    std::set<ItemId> obtainable(const std::vector<std::string>& found_in_the_world) const {
        std::set<ItemId> owned{no_item};
        const auto owns = [&](ItemId item) { return owned.contains(item); };
        for (size_t before = 0; before != owned.size();) {
            before = owned.size();
            for (const std::string& name : found_in_the_world) {
                const BlockState& block = (*blocks)[*blocks->parse(name)];
                if (std::ranges::any_of(owned, [&](ItemId tool) { return can_harvest(block, (*book)[tool]); })) {
                    for (const Loot& loot : book->loot_of(block)) {
                        owned.insert(loot.items.item);
                    }
                }
            }
            for (const Recipe& recipe : book->recipes()) {
                const auto has = [&](const Ingredient& input) { return std::ranges::any_of(input.any_of, owns); };
                if (std::ranges::all_of(recipe.inputs, has) &&
                    (recipe.station == Use::none || owns(book->find("furnace")))) {
                    owned.insert(recipe.output.item);
                }
            }
        }
        return owned;
    }

    std::string mistake_in(const std::string& items, const std::string& recipes) const {
        const Result<ItemBookPtr> read = parse_items(*blocks, items, recipes);
        return read ? "no mistake" : read.error().message;
    }

    RegistryPtr blocks = *load_registry();
    ItemBookPtr book = *load_items(*blocks);
};

TEST_F(Items, LeadFromBareHandsToCrystalToolsOneTierAtATime) {
    const ItemId best = book->find("crystal_pickaxe");
    EXPECT_TRUE(obtainable({"oak_log", "stone", "iron_ore", "crystal_ore"}).contains(best));
    EXPECT_FALSE(obtainable({"stone", "iron_ore", "crystal_ore"}).contains(best));
    EXPECT_FALSE(obtainable({"oak_log", "iron_ore", "crystal_ore"}).contains(best));
    EXPECT_FALSE(obtainable({"oak_log", "stone", "crystal_ore"}).contains(best));
}

TEST_F(Items, EveryRecipeCanBeMadeFromWhatLiesInTheWorld) {
    const std::set<ItemId> owned = obtainable({
        "oak_log",    "birch_log", "spruce_log", "acacia_log",  "palm_log", "cherry_log", "oak_leaves",
        "stone",      "slate",     "grass",      "sand",        "red_sand", "gravel",     "iron_ore",
        "copper_ore", "gold_ore",  "cactus",     "tall_grass",  "poppy",    "dandelion",  "cornflower",
        "daisy",      "lavender",  "mushroom",   "crystal_ore",
    });
    for (const Recipe& recipe : book->recipes()) {
        EXPECT_TRUE(owned.contains(recipe.output.item)) << (*book)[recipe.output.item].name;
    }
}

TEST_F(Items, ReadCountsGroupsAndStations) {
    const ItemBookPtr read = *parse_items(*blocks, "item = [{ name = 'pie', heals = 3 }]\nloot = [{ block = 'ice' }]",
                                          "group = [{ name = 'earth', items = ['dirt', 'mud'] }]\n"
                                          "recipe = [{ makes = '2 pie', from = ['3 earth', 'sand'], at = 'furnace' }]");
    const Recipe expected{{read->find("pie"), 2},
                          {{"earth", {read->find("dirt"), read->find("mud")}, 3}, {"sand", {read->find("sand")}, 1}},
                          Use::furnace};
    EXPECT_TRUE(read->recipes()[0] == expected);
    EXPECT_TRUE(read->loot_of((*blocks)[*blocks->parse("ice")]).empty());
}

TEST_F(Items, NameTheFileLineAndCauseOfAMistake) {
    using testing::HasSubstr;
    EXPECT_THAT(mistake_in("\nitem = [{ name = 'stone' }]", ""), HasSubstr("items.toml:2: name: there is an item or"));
    EXPECT_THAT(mistake_in("loot = [{ block = 'ston' }]", ""),
                HasSubstr("items.toml:1: block: there is no block named"));
    EXPECT_THAT(mistake_in("", "recipe = [{ makes = 'brick', from = ['2 clai'] }]"),
                HasSubstr("recipes.toml:1: from: there is no item named 'clai'; did you mean 'clay'?"));
    for (const char* amount : {"0 brick", "65 brick", "99999999999 brick", "-1 brick", "two brick", " brick"}) {
        EXPECT_THAT(mistake_in("", fmt::format("recipe = [{{ makes = '{}', from = ['clay'] }}]", amount)),
                    HasSubstr("recipes.toml:1: makes: write a name, or a count"));
    }
    EXPECT_THAT(
        mistake_in("item = [{ name = 'axe', tool = 'axe' }]", "recipe = [{ makes = '2 axe', from = ['clay'] }]"),
        HasSubstr("a stack of axe holds only 1"));
}

} // namespace
} // namespace farvox::server
