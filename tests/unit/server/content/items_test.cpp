#include "server/content/item_files.hpp"

#include "common/sim/items/inventory.hpp"
#include "server/content/blocks.hpp"
#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

class Items : public testing::Test {
protected:
    std::string mistake_in(const std::string& items, const std::string& recipes) const {
        const Result<ItemBookPtr> read = parse_items(*blocks, items, recipes);
        return read ? "no mistake" : read.error().message;
    }

    Content content = *load_content({.loaded = {*read_base_mod()}});
    RegistryPtr blocks = content.blocks;
    ItemBookPtr book = content.items;
};

TEST_F(Items, ReadCountsGroupsAndStations) {
    const ItemBookPtr read = *parse_items(*blocks, "item = [{ name = 'pie', heals = 3 }]\nloot = [{ block = 'ice' }]",
                                          "group = [{ name = 'earth', items = ['dirt', 'mud'] }]\n"
                                          "recipe = [{ makes = '2 pie', from = ['3 earth', 'sand'], at = 'furnace' }]");
    const Recipe expected{{read->find("pie"), 2},
                          {{"earth", {read->find("dirt"), read->find("mud")}, 3}, {"sand", {read->find("sand")}, 1}},
                          "furnace"};
    EXPECT_TRUE(read->recipes()[0] == expected);
    EXPECT_TRUE(read->loot_of((*blocks)[*blocks->parse("ice")]).empty());
}

TEST_F(Items, NameTheLeastToolThatHarvestsABlock) {
    const auto least_for = [&](const char* block) {
        return (*book)[book->least_tool_for((*blocks)[*blocks->parse(block)])].name;
    };
    EXPECT_EQ(least_for("stone"), "wooden_pickaxe");
    EXPECT_EQ(least_for("gold_ore"), "iron_pickaxe");
    EXPECT_EQ(least_for("obsidian"), "crystal_pickaxe");
    EXPECT_EQ(least_for("dirt"), "");
}

TEST_F(Items, CarryDataAsPeopleTypeIt) {
    const ItemStack named = *book->parse_stack(" coal[ wear = 3, name=100% Ünique%2C too ] ", 5);
    EXPECT_EQ(named.data.value("name"), "100% Ünique, too");
    EXPECT_EQ(named.data.text(), "name=100%25%20Ünique%2C%20too,wear=3");
    EXPECT_TRUE(*ItemData::parse(named.data.text()) == named.data);
    EXPECT_EQ(named.data.with("name", "")->text(), "wear=3");
    EXPECT_TRUE(book->parse_stack("coal[]", 1)->data.empty());

    for (const char* wrong : {"coal[name]", "coal[name=a", "coal[Na me=a]", "coal[name=%0A]", "coal[name=%ff]"}) {
        EXPECT_FALSE(book->parse_stack(wrong, 1)) << wrong;
    }
    EXPECT_THAT(ItemData().with("name", std::string(limits::item_data_bytes, 'a')).error().message,
                testing::HasSubstr("at most 512 bytes"));
}

TEST_F(Items, StackOnlyWithTheSameDataAndKeepItWhenSplit) {
    const ItemStack plain = *book->parse_stack("coal", 10);
    const ItemStack named = *book->parse_stack("coal[name=Lucky]", 10);
    std::vector<ItemStack> slots{plain, {}, {}};
    EXPECT_TRUE(add_items(slots, named, *book).empty());
    EXPECT_TRUE(add_items(slots, named, *book).empty());
    EXPECT_FALSE(move_between(slots[1], slots[0], 5, *book));
    EXPECT_TRUE(move_between(slots[1], slots[2], 5, *book));
    EXPECT_TRUE(slots == (std::vector{plain, named.with_count(15), named.with_count(5)}));

    EXPECT_EQ(remove_items(slots, plain.item, 11), 11);
    EXPECT_TRUE(slots == (std::vector{ItemStack(), named.with_count(15), named.with_count(4)}));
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
