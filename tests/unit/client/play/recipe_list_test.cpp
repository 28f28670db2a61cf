#include "client/play/recipe_list.hpp"

#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

using testing::ElementsAre;

class Recipes : public testing::Test {
protected:
    std::vector<std::string> first(size_t count, const std::string& search = "", bool holds_still = false) {
        list.update(book, stock, search, holds_still);
        std::vector<std::string> names;
        for (const RecipeList::Entry& entry : list.entries().first(std::min(count, list.entries().size()))) {
            names.push_back(book[book.recipes()[entry.recipe].output.item].name);
        }
        return names;
    }

    server::Content content = *server::load_content({.loaded = {*server::read_base_mod()}}, {.decodes_assets = false});
    const ItemBook& book = *content.items;
    Stock stock;
    RecipeList list;
};

TEST_F(Recipes, ThatCanBeMadeComeFirstAndHoldStillUnderThePointer) {
    stock.inventory[0] = {book.find("birch_log"), 2};
    EXPECT_THAT(first(1), ElementsAre("birch_planks"));

    stock.inventory[0] = {book.find("birch_planks"), 4};
    EXPECT_THAT(first(1, "", true), ElementsAre("birch_planks"));
    EXPECT_EQ(list.entries()[0].readiness, RecipeList::Readiness::has_none);
    EXPECT_THAT(first(1), ElementsAre("stick"));
    EXPECT_EQ(list.entries()[0].times, 2);
}

TEST_F(Recipes, AreFoundByWordsInAnyOrderAndThenByWhatTheyTake) {
    EXPECT_THAT(first(9, " WALL  tuff"), ElementsAre("tuff_wall", "tuff_brick_wall"));
    EXPECT_THAT(first(9, "ash_door"), ElementsAre("ash_door", "ash_trapdoor"));
    EXPECT_THAT(first(9, "bookshelf"), ElementsAre("bookshelf", "lectern"));
    EXPECT_THAT(first(9, "nothing at all"), ElementsAre());
}

} // namespace
} // namespace farvox::client
