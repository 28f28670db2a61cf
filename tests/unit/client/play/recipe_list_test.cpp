#include "client/play/items/recipe_list.hpp"

#include "client/play/items/item_facts.hpp"
#include "common/sim/items/item_words.hpp"
#include "common/sim/items/wear.hpp"
#include "server/content/content.hpp"
#include "server/content/item_files.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

using testing::ElementsAre;

class Recipes : public testing::Test {
protected:
    std::vector<std::string> first(size_t count, const std::string& search = "", bool holds_still = false) {
        list.update(book, *content.blocks, stock, {search, category}, holds_still);
        std::vector<std::string> names;
        for (const RecipeList::Entry& entry : list.entries().first(std::min(count, list.entries().size()))) {
            names.push_back(book[book.recipes()[entry.recipe].output.item].name);
        }
        return names;
    }

    uint16_t recipe_for(std::string_view item) const {
        const auto makes_it = [&](const Recipe& recipe) { return recipe.output.item == book.find(item); };
        return static_cast<uint16_t>(std::ranges::find_if(book.recipes(), makes_it) - book.recipes().begin());
    }

    std::optional<CraftPlan> plan(std::string_view item) const {
        return CraftPlanner(book, stock.inventory, stock.stations).plan(recipe_for(item), 1);
    }

    int carried(std::string_view item) const { return count_of(stock.inventory, book.find(item)); }

    server::Content content = *server::load_content({.loaded = {*server::read_base_mod()}}, {.decodes_assets = false});
    const ItemBook& book = *content.items;
    Stock stock;
    std::string category;
    RecipeList list;
};

TEST_F(Recipes, ThatCanBeMadeComeFirstAndHoldStillUnderThePointer) {
    stock.inventory[0] = {book.find("birch_log"), 2};
    EXPECT_THAT(first(1), ElementsAre("birch_planks"));

    stock.inventory[0] = {book.find("birch_planks"), 4};
    EXPECT_THAT(first(1, "", true), ElementsAre("birch_planks"));
    EXPECT_EQ(list.entries()[0].readiness, RecipeList::Readiness::has_none);
    EXPECT_THAT(first(1), ElementsAre("stick"));
}

TEST_F(Recipes, MakeThePartsThatTheyLackFromAnyMixAndSayWhatThatUses) {
    stock.inventory[0] = {book.find("birch_log"), 1};
    EXPECT_FALSE(plan("wooden_pickaxe"));
    stock.inventory[1] = {book.find("oak_log"), 1};
    const CraftPlan pickaxe = plan("wooden_pickaxe").value();
    EXPECT_THAT(pickaxe.uses, ElementsAre(stock.inventory[0], stock.inventory[1]));
    ASSERT_EQ(craft(stock.inventory, pickaxe.steps, book), Outcome::accepted);
    EXPECT_EQ(carried("wooden_pickaxe"), 1);
    EXPECT_EQ(carried("stick"), 2);
    EXPECT_EQ(carried("oak_planks") + carried("birch_planks"), 3);

    const std::vector<ItemStack> before = stock.inventory;
    const std::array too_much{CraftStep{recipe_for("stick")}, CraftStep{recipe_for("chest")}};
    EXPECT_EQ(craft(stock.inventory, too_much, book), Outcome::missing_items);
    EXPECT_EQ(stock.inventory, before);
    EXPECT_EQ(plan("wooden_axe").value().steps.size(), 1U);
}

TEST_F(Recipes, MakeNoPartThatTakesTimeOrItsOwnGoalOrANamedThing) {
    const ItemBookPtr own = *server::parse_items(*content.blocks, "", R"(recipe = [
        { makes = "brick", from = ["2 stone"] },
        { makes = "2 stone", from = ["brick"] },
        { makes = "stone", from = ["sand"], at = "furnace", seconds = 5 },
        { makes = "stone", from = ["dirt"], at = "furnace" }])");
    const auto makes_brick = [&](std::string_view from, const Stations& stations) {
        stock.inventory[0] = {own->find(from), 2};
        return CraftPlanner(*own, stock.inventory, stations).plan(0, 1).has_value();
    };
    EXPECT_TRUE(makes_brick("dirt", {"furnace"}));
    EXPECT_FALSE(makes_brick("dirt", {}));
    EXPECT_FALSE(makes_brick("sand", {"furnace"}));
    EXPECT_FALSE(makes_brick("brick", {}));

    stock.inventory[0] = *book.parse_stack("oak_log[name=Heirloom]", 9);
    EXPECT_FALSE(plan("chest"));
    stock.inventory[0].data = {};
    EXPECT_EQ(CraftPlanner(book, stock.inventory, {}).plan_most(recipe_for("chest")).value().steps.back().times, 4);
}

TEST_F(Recipes, LackOnlyWhatCannotBeMadeOnTheWay) {
    ASSERT_THAT(first(1, "shield"), ElementsAre("shield"));
    EXPECT_EQ(list.entries()[0].lacks, (std::vector{true, true}));
    stock.inventory[0] = {book.find("birch_log"), 1};
    ASSERT_THAT(first(1, "shield"), ElementsAre("shield"));
    EXPECT_EQ(list.entries()[0].lacks, (std::vector{false, true}));

    // The log would do for the planks or for the sticks, but not for both.
    ASSERT_THAT(first(1, "wooden pickaxe"), ElementsAre("wooden_pickaxe"));
    EXPECT_EQ(list.entries()[0].lacks, (std::vector{true, true}));
}

TEST_F(Recipes, AreListedByCategoryButSearchedInAll) {
    category = "tools";
    EXPECT_THAT(first(1), ElementsAre("wooden_pickaxe"));
    EXPECT_LT(list.entries().size(), book.recipes().size() / 10);
    EXPECT_THAT(first(1, "torches"), ElementsAre("torch"));
    EXPECT_LE(list.categories().size(), 14U);
}

TEST_F(Recipes, OfAFurnaceAreOnlyShownAndPromiseNoParts) {
    stock.stations = {"furnace"};
    stock.inventory[0] = {book.find("iron_ore"), 1};
    stock.inventory[1] = {book.find("oak_log"), 1};
    ASSERT_THAT(first(1, "iron ingot"), ElementsAre("iron_ingot"));
    EXPECT_FALSE(list.entries()[0].plan);
    stock.inventory[1] = {book.find("coal"), 1};
    first(1, "iron ingot");
    EXPECT_EQ(list.entries()[0].readiness, RecipeList::Readiness::lacks_station);
}

TEST_F(Recipes, CountTheirItemsInEnglish) {
    const auto two = [](std::string_view name) { return count_in_words(ItemType{.name = std::string(name)}, 2); };
    for (const auto& [name, words] :
         std::map<std::string, std::string>{{"stick", "2 sticks"},
                                            {"torch", "2 torches"},
                                            {"poppy", "2 poppies"},
                                            {"bookshelf", "2 bookshelves"},
                                            {"oak_planks", "2 oak planks"},
                                            {"sands", "2 sand"},
                                            {"white_wool", "2 white wool"},
                                            {"granite", "2 granite"},
                                            {"fishes", "2 fish"},
                                            {"iron_boots", "2 iron boots"},
                                            {"ruby:key", "2 keys"},
                                            {"cactus", "2 cactuses"},
                                            {"lily_of_the_valley", "2 lilies of the valley"}}) {
        EXPECT_EQ(two(name), words);
    }
    EXPECT_EQ(name_for_count("planks", 1) + name_for_count("berries", 1) + name_for_count("oak_stairs", 1),
              "plankberryoak stairs");
    EXPECT_EQ(count_in_words(ItemType{.name = "goose", .plural = "geese"}, 3), "3 geese");
}

TEST(ItemFacts, TellWhatAnItemDoesAndHowWornItIs) {
    const auto facts = [](const ItemType& item, int wear = 0) {
        const ItemBook book({{}, item}, {});
        std::string text;
        for (const ItemFact& fact : facts_about(wear > 0 ? with_wear({1, 1}, wear, book) : ItemStack{1, 1}, book)) {
            text += fact.text + (fact.is_warning ? "! " : ". ");
        }
        return text;
    };
    EXPECT_EQ(facts({}), "");
    EXPECT_EQ(facts({.heals = 2, .food = 5}), "Food: fills 2.5 of 10. Heals 1 heart on peaceful. ");
    EXPECT_EQ(facts({.durability = 200}, 190), "10 of 200 uses left! ");
    EXPECT_EQ(facts({.weapon = {.damage = 5}}), "Hits for 2.5 hearts every 0.5 s, from 3 blocks. ");
    EXPECT_EQ(facts({.armour = Armour{ArmourSlot::legs, 3}}), "Armour 3, worn on the legs. ");
}

TEST_F(Recipes, AreFoundByWordsInAnyOrderAndThenByWhatTheyTake) {
    EXPECT_THAT(first(9, " WALL  tuff"), ElementsAre("tuff_wall", "tuff_brick_wall"));
    EXPECT_THAT(first(9, "ash_door"), ElementsAre("ash_door", "ash_trapdoor"));
    EXPECT_THAT(first(9, "bookshelf"), ElementsAre("bookshelf", "lectern"));
    EXPECT_THAT(first(9, "nothing at all"), ElementsAre());
}

} // namespace
} // namespace farvox::client
