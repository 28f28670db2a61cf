// The base game's recipes and loot, taken as a whole.

#include "common/base/files.hpp"
#include "server/content/content.hpp"
#include "server/content/data_file.hpp"
#include "server/content/item_files.hpp"
#include "server/content/mods/mod_folders.hpp"

#include <gmock/gmock.h>

#include <regex>
#include <set>

namespace farvox::server {
namespace {

// The least worth that each item can have if no recipe and no digging adds worth. All start at 1, and an output falls
// to the price of its cheapest inputs. A cycle that gives back more than it took drives its prices to nothing.
std::vector<double> prices_of(const ItemBook& book, const BlockRegistry& blocks) {
    std::vector<double> prices(book.items().size(), 1);
    const auto price_of = [&](ItemId item) { return prices[item]; };
    for (int round = 0; round < 200; ++round) {
        for (const Recipe& recipe : book.recipes()) {
            double cost = 0;
            for (const Ingredient& input : recipe.inputs) {
                cost += input.count * price_of(std::ranges::min(input.any_of, {}, price_of));
            }
            prices[recipe.output.item] = std::min(prices[recipe.output.item], cost / recipe.output.count);
        }
        for (size_t item = 1; item < prices.size(); ++item) {
            const StateId block = book.items()[item].block;
            for (const Loot& loot : block == air ? std::vector<Loot>() : book.loot_of(blocks[block])) {
                prices[loot.items.item] =
                    std::min(prices[loot.items.item], prices[item] * loot.one_in / loot.items.count);
            }
        }
    }
    return prices;
}

// What the base game's Lua gives for work with an item, which no data file says.
const std::map<std::string, std::vector<std::string>> fruits_of_work{
    {"wooden_hoe", {"ripe_barley", "ripe_carrot", "ripe_flax", "ripe_bean", "ripe_pepper", "ripe_melon"}},
    {"fishing_rod", {"raw_fish", "trout", "snapper", "eel", "glimmerfish"}},
    {"bucket", {"water_bucket", "lava_bucket", "milk_bucket"}},
    {"barley_seeds", {"egg"}},
};

// Those that its Lua asks for when a player uses a creature or a block.
const std::set<std::string> used_by_lua{"arrow", "shears", "sickle", "saddle", "name_tag", "coin"};

// What only the places of a new world have. No recipe may need one.
const std::set<std::string> treasures{"coin",         "chart",      "bottled_gale",   "stepping_glass",
                                      "magpie_charm", "giant_bean", "wayfarer_boots", "tide_crown",
                                      "quake_maul",   "storm_wing", "lodestar"};

std::string first_terrain_file(const std::string& stem) {
    return *read_file(FARVOX_FIXTURES "/terrain_of_1.0/" + stem + ".toml", limits::data_file_bytes);
}

class BaseGame : public testing::Test {
protected:
    // All that a player can get, starting with bare hands, from these blocks and the trees that they plant.
    std::set<ItemId> obtainable(std::set<std::string> found, std::set<ItemId> owned = {}) const {
        owned.insert(no_item);
        const auto owns = [&](ItemId item) { return owned.contains(item); };
        for (size_t before = 0; before != owned.size() + found.size();) {
            before = owned.size() + found.size();
            for (const std::string& name : found) {
                const BlockState& block = blocks[*blocks.parse(name)];
                if (std::ranges::any_of(owned, [&](ItemId tool) { return can_harvest(block, book[tool]); })) {
                    for (const Loot& loot : book.loot_of(block)) {
                        owned.insert(loot.items.item);
                    }
                }
            }
            for (const Recipe& recipe : book.recipes()) {
                const auto has = [&](const Ingredient& input) { return std::ranges::any_of(input.any_of, owns); };
                if (std::ranges::all_of(recipe.inputs, has) && (recipe.at.empty() || owns(book.find(recipe.at)))) {
                    owned.insert(recipe.output.item);
                }
            }
            add_grown_logs(owned, found);
            add_fruits_of_work(owned, found);
        }
        return owned;
    }

    void add_fruits_of_work(std::set<ItemId>& owned, std::set<std::string>& found) const {
        for (const auto& [tool, fruits] : fruits_of_work) {
            for (const std::string& name : owned.contains(book.find(tool)) ? fruits : std::vector<std::string>()) {
                if (blocks.defines(name)) {
                    found.insert(name);
                } else {
                    owned.insert(book.find(name));
                }
            }
        }
    }

    // Of those that appear by themselves in a world with that biomes.toml, and with no places or cave lakes.
    std::set<ItemId> loot_of_creatures_in(const std::string& biomes) const {
        const auto exists = [&](const std::string& name) {
            return biomes.find("name = \"" + name + "\"") != std::string::npos;
        };
        const auto applies = [&](const WildRule& rule) {
            return rule.habitat != WildHabitat::cave_water &&
                   (rule.biomes.empty() || std::ranges::any_of(rule.biomes, exists));
        };
        std::set<ItemId> items;
        for (const EntityKind& kind : content.entity_kinds->all()) {
            for (const Loot& loot : kind.traits.loot) {
                if (std::ranges::any_of(kind.traits.wild, applies)) {
                    items.insert(loot.items.item);
                }
            }
        }
        return items;
    }

    void add_grown_logs(const std::set<ItemId>& owned, std::set<std::string>& found) const {
        DataFile nature(*content.mods.loaded[0], "nature.toml");
        for (const DataValue& sapling : nature["sapling"].items()) {
            for (const DataValue& tree : nature["tree"].items()) {
                if (owned.contains(book.find(sapling["block"].text())) &&
                    sapling["features"].items()[0].text() == tree["name"].text()) {
                    found.insert(tree["body"].items()[0].text());
                }
            }
        }
    }

    // The names in 1.0's terrain data that a new world of that release has as blocks.
    static std::set<std::string> blocks_of_the_first_terrain() {
        const std::regex quoted("\"([a-z_]+)\"");
        const std::regex own_names("(name|feature|shape|zone|where) = \"[a-z_]+\"");
        std::set<std::string> names;
        for (const char* file : {"land", "features", "biomes", "underground"}) {
            const std::string text = std::regex_replace(first_terrain_file(file), own_names, "");
            for (std::sregex_iterator word(text.begin(), text.end(), quoted); word != std::sregex_iterator(); ++word) {
                names.insert((*word)[1]);
            }
        }
        return names;
    }

    std::set<ItemId> obtainable_in_the_first_terrain() const {
        return obtainable(blocks_of_the_first_terrain(), loot_of_creatures_in(first_terrain_file("biomes")));
    }

    Content content = *load_content({.loaded = {*read_base_mod()}}, {.decodes_assets = false});
    const BlockRegistry& blocks = *content.blocks;
    const ItemBook& book = *content.items;
};

TEST_F(BaseGame, LeadsFromBareHandsToCrystalToolsOneTierAtATime) {
    const ItemId best = book.find("crystal_pickaxe");
    EXPECT_TRUE(obtainable({"oak_log", "stone", "iron_ore", "crystal_ore"}).contains(best));
    EXPECT_FALSE(obtainable({"stone", "iron_ore", "crystal_ore"}).contains(best));
    EXPECT_FALSE(obtainable({"oak_log", "iron_ore", "crystal_ore"}).contains(best));
    EXPECT_FALSE(obtainable({"oak_log", "stone", "crystal_ore"}).contains(best));
}

TEST_F(BaseGame, HasARouteToEveryRecipeAndCropInAWorldOfTheFirstRelease) {
    const std::set<ItemId> owned = obtainable_in_the_first_terrain();
    for (const Recipe& recipe : book.recipes()) {
        SCOPED_TRACE(book[recipe.output.item].name);
        for (const Ingredient& input : recipe.inputs) {
            EXPECT_TRUE(owned.contains(input.any_of[0])) << "needs " << input.name;
        }
        EXPECT_TRUE(recipe.at.empty() || owned.contains(book.find(recipe.at))) << "needs " << recipe.at;
    }
    int crops = 0;
    for (const BlockState& block : blocks.states()) {
        if (block.is_default && block.name.ends_with("_crop")) {
            ++crops;
            EXPECT_TRUE(owned.contains(book.loot_of(block).at(0).items.item)) << "the seed of " << block.name;
        }
    }
    EXPECT_GE(crops, 6);
}

TEST_F(BaseGame, GivesEveryItemButLiquidsAndTreasuresInAWorldOfTheFirstRelease) {
    const std::set<ItemId> owned = obtainable_in_the_first_terrain();
    for (const ItemType& item : book.items().subspan(1)) {
        EXPECT_TRUE(owned.contains(book.find(item.name)) || blocks[item.block].shape == Shape::liquid ||
                    treasures.contains(item.name))
            << item.name;
    }
}

TEST_F(BaseGame, HasAUseForEveryItemThatIsNoBlock) {
    std::set<ItemId> ingredients;
    for (const Recipe& recipe : book.recipes()) {
        for (const Ingredient& input : recipe.inputs) {
            ingredients.insert(input.any_of.begin(), input.any_of.end());
        }
    }
    for (const ItemType& item : book.items().subspan(1)) {
        const bool works = item.heals > 0 || item.tool != Tool::none || item.use != ItemUse::none ||
                           item.weapon != Weapon() || item.armour || item.glider || item.zoom > 1 ||
                           used_by_lua.contains(item.name);
        EXPECT_TRUE(item.block != air || works || ingredients.contains(book.find(item.name))) << item.name;
    }
}

TEST_F(BaseGame, OpensSomethingNewWithEachMaterial) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> ladder{
        {"oak_log", {"barley", "fishing_rod", "chowder", "workbench"}},
        {"stone", {"furnace", "bread"}},
        {"copper_ore", {"water_bucket", "cheese", "shears"}},
        {"iron_ore", {"anvil", "sickle", "blast_furnace"}},
        {"gold_ore", {"dowsing_bell", "gilded_rod"}},
        {"crystal_ore", {"homing_stone"}},
    };
    std::set<std::string> found;
    for (const auto& [material, opened] : ladder) {
        const std::set<ItemId> before = obtainable(found);
        found.insert(material);
        const std::set<ItemId> after = obtainable(found);
        for (const std::string& name : opened) {
            EXPECT_TRUE(after.contains(book.find(name)) && !before.contains(book.find(name))) << name;
        }
    }
}

TEST_F(BaseGame, HasNoCycleOfCraftingAndDiggingThatMakesItemsFromNothing) {
    constexpr double nothing = 1e-6;
    const std::vector<double> prices = prices_of(book, blocks);
    for (size_t item = 1; item < prices.size(); ++item) {
        EXPECT_GT(prices[item], nothing) << book.items()[item].name;
    }

    const ItemBookPtr leaky = *parse_items(blocks, "",
                                           "recipe = [{ makes = 'iron_block', from = ['8 sand'] },"
                                           "          { makes = '9 sand', from = ['iron_block'] }]");
    EXPECT_LT(prices_of(*leaky, blocks)[leaky->find("sand")], nothing);
}

TEST_F(BaseGame, StartsItsRecipeBookWithPlanksAndListsNoRecipeTwice) {
    EXPECT_EQ(book.recipes()[0].output.item, book.find("oak_planks"));
    EXPECT_EQ(std::ranges::count(book.recipes(), book.recipes()[0]), 1);
}

// A bot crafts by the first recipe that it can afford. A group may have grown.
TEST_F(BaseGame, KeepsEachRecipeOfTheFirstReleaseAheadOfAnyOtherForItsItem) {
    const ItemBookPtr old = *parse_items(blocks, *content.mods.loaded[0]->file("items.toml"),
                                         *read_file(FARVOX_FIXTURES "/recipes_of_1.0.toml", limits::data_file_bytes));
    const auto names = [](const ItemBook& of, std::span<const ItemId> items) {
        std::vector<std::string> found;
        std::ranges::transform(items, std::back_inserter(found), [&](ItemId item) { return of[item].name; });
        return found;
    };
    ASSERT_EQ(old->recipes().size(), 85);
    for (const Recipe& then : old->recipes()) {
        const std::string& name = (*old)[then.output.item].name;
        SCOPED_TRACE(name);
        const auto now =
            std::ranges::find(book.recipes(), book.find(name), [](const Recipe& r) { return r.output.item; });
        ASSERT_NE(now, book.recipes().end());
        EXPECT_EQ(std::tuple(now->output.count, now->at), std::tuple(then.output.count, then.at));
        ASSERT_EQ(now->inputs.size(), then.inputs.size());
        for (size_t place = 0; const Ingredient& input : then.inputs) {
            const Ingredient& kept = now->inputs[place++];
            EXPECT_EQ(std::tuple(kept.name, kept.count), std::tuple(input.name, input.count));
            std::vector<std::string> choices = names(book, kept.any_of);
            const std::vector<std::string> old_choices = names(*old, input.any_of);
            std::erase_if(choices, [&](const std::string& item) { return std::ranges::count(old_choices, item) == 0; });
            EXPECT_EQ(choices, old_choices);
        }
    }
}

} // namespace
} // namespace farvox::server
