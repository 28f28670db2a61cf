#include "common/base/temporary_folder.hpp"
#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/content/mods/mod_names.hpp"
#include "tests/support/mod_writer.hpp"
#include "tests/support/system.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

class ModContent : public testing::Test {
protected:
    void load(const ContentOptions& options = {}) { content = *load_working_content(*find_mods(world), options); }

    const BlockState& block(std::string_view text) const { return (*content.blocks)[*content.blocks->parse(text)]; }
    const ItemType& item(std::string_view name) const { return (*content.items)[*content.items->parse(name)]; }

    std::vector<std::string> loot_of(std::string_view name) const {
        std::vector<std::string> names;
        for (const Loot& loot : content.items->loot_of(block(name))) {
            names.push_back((*content.items)[loot.items.item].name);
        }
        return names;
    }

    std::vector<Recipe> recipes_for(std::string_view name) const {
        std::vector<Recipe> found;
        std::ranges::copy_if(content.items->recipes(), std::back_inserter(found),
                             [&](const Recipe& recipe) { return recipe.output.item == content.items->find(name); });
        return found;
    }

    AssetId texture(std::string_view name) const {
        const auto is_it = [&](const Asset& asset) { return asset.entry.name == name; };
        return std::ranges::find_if(content.assets, is_it)->entry.id;
    }

    void write_ruby() const {
        write_mod(world, "ruby",
                  {{"textures/ore.png", texture_file("gold_ore")},
                   {"textures/gem.png", texture_file("coal")},
                   {"blocks.toml", R"(
                        tools = ["chisel"]
                        property = [{ name = "cut", values = ["rough", "fine"] }]
                        kind = [{ name = "precious", tool = "chisel", tier = 1, properties = ["cut"] }]
                        block = [{ name = "ore", kinds = ["rock", "precious"], properties = ["axis"] },
                                 { name = "stone", top = "ore" }])"},
                   {"items.toml", R"(
                        item = [{ name = "gem" }, { name = "chisel", icon = "stick", tool = "chisel", tier = 1 }]
                        loot = [{ block = "ore", drops = "2 gem" }])"},
                   {"recipes.toml", R"(
                        recipe = [{ makes = "stone", from = ["gem", "base:stone", "planks"], at = "furnace" }])"}});
    }

    TemporaryFolder temporary;
    Path world = temporary.path();
    Content content;
};

TEST_F(ModContent, HasItsModsPrefixAndFindsBareNamesThereFirst) {
    write_ruby();
    load();
    ASSERT_THAT(content.mods.failed, testing::IsEmpty()) << content.mods.failed[0].cause;

    EXPECT_EQ(block("ruby:ore").text, "ruby:ore[axis=y,cut=rough]");
    EXPECT_EQ(block("ruby:ore").dig_ms, block("stone").dig_ms);
    EXPECT_EQ(block("ruby:stone").textures[static_cast<size_t>(Face::up)], "ruby:ore");
    EXPECT_EQ(block("ruby:stone").textures[static_cast<size_t>(Face::east)], "stone");
    EXPECT_NEAR(block("ruby:stone").colour.r, block("gold_ore").colour.r, 1);
    EXPECT_TRUE(can_harvest(block("ruby:ore"), item("ruby:chisel")));
    EXPECT_FALSE(can_harvest(block("ruby:ore"), item("iron_pickaxe")));
    EXPECT_THAT(loot_of("ruby:ore"), testing::ElementsAre("ruby:gem"));
    EXPECT_THAT(recipes_for("ruby:stone").at(0).inputs,
                testing::ElementsAre(testing::Field(&Ingredient::name, "ruby:gem"),
                                     testing::Field(&Ingredient::name, "stone"),
                                     testing::Field(&Ingredient::name, "planks")));
    EXPECT_EQ(*resolve_block(*content.blocks, "ruby", " ore[cut=fine]"), *content.blocks->parse("ruby:ore[cut=fine]"));
    EXPECT_THAT(content.blocks->parse("ore").error().message, testing::HasSubstr("did you mean 'ruby:ore'?"));
}

TEST_F(ModContent, ChangesTheBaseGameAndItsDependencies) {
    write_ruby();
    write_mod(world, "hard",
              {{"textures/base/dirt.png", texture_file("sand")},
               {"textures/ruby/ore.png", texture_file("sand")},
               {"blocks.toml", R"(
                    change = [{ block = "dirt", dig_ms = 9000 }, { block = "ruby:ore", light = [9, 0, 0] },
                              { item = "apple", heals = 1 }, { item = "torch", keep_recipes = false }]
                    loot = [{ block = "dirt", drops = "ruby:gem", one_in = 50 },
                            { block = "stone", drops = "gravel", replace = true }]
                    group = [{ name = "planks", items = ["ruby:stone"] }]
                    recipe = [{ makes = "torch", from = ["ruby:gem"] }])"}},
              "'ruby'");
    load();
    ASSERT_THAT(content.mods.failed, testing::IsEmpty()) << content.mods.failed[0].cause;

    EXPECT_EQ(block("dirt").dig_ms, 9000);
    EXPECT_EQ(block("dirt").material, Material::soil);
    EXPECT_EQ(block("ruby:ore[cut=fine]").light.r, 9);
    EXPECT_EQ(item("apple").heals, 1);
    EXPECT_THAT(loot_of("dirt"), testing::ElementsAre("dirt", "ruby:gem"));
    EXPECT_THAT(loot_of("stone"), testing::ElementsAre("gravel"));
    ASSERT_EQ(recipes_for("torch").size(), 1U);
    EXPECT_EQ(recipes_for("torch")[0].inputs[0].name, "ruby:gem");
    EXPECT_THAT(recipes_for("stick").at(0).inputs[0].any_of, testing::Contains(content.items->find("ruby:stone")));
    EXPECT_EQ(texture("dirt"), texture("sand"));
    EXPECT_EQ(texture("ruby:ore"), texture("sand"));
}

TEST_F(ModContent, AMistakeNamesItsFileAndLineAndCostsOnlyThatMod) {
    write_ruby();
    write_mod(world, "a_key", {{"blocks.toml", "[[block]]\nname = 'stone'\nsoild = true"}});
    write_mod(world, "a_needs_key", {}, "'a_key'");
    write_mod(world, "picture", {{"textures/ore.png", "not a picture"}});
    write_mod(world, "quotes", {{"items.toml", "\nitem = [{ name = “gem” }]"}});
    write_mod(world, "quotes_none", {{"items.toml", "item = gem"}});
    write_mod(world, "stranger", {{"recipes.toml", "recipe = [{ makes = 'ruby:gem', from = ['dirt'] }]"}});
    write_mod(world, "texture", {{"blocks/more.toml", "\n\nblock = [{ name = 'ore' }]"}});
    write_mod(world, "typo", {{"block.toml", ""}});
    write_mod(world, "unknown", {{"blocks.toml", "change = [{ block = 'drit' }]"}});
    write_mod(world, "void", {{"textures/base/drit.png", texture_file("sand")}});
    write_mod(world, "zinc");
    load();

    std::map<std::string, std::string> causes;
    for (const ModFailure& failure : content.mods.failed) {
        causes[failure.name] = with_slashes(failure.cause);
    }
    const auto has = [](const char* name, const char* cause) { return testing::Pair(name, testing::HasSubstr(cause)); };
    EXPECT_THAT(causes, testing::ElementsAre(
                            has("a_key", "a_key/blocks.toml:3: unknown key 'soild'; did you mean 'solid'?"),
                            has("a_needs_key", "depends on a_key, which did not load"),
                            has("picture", "picture/textures/ore.png"), has("quotes", "quotes/items.toml:2: "),
                            has("quotes_none", "put text in quotes"),
                            has("stranger", "recipes.toml:1: makes: to name ruby:gem, add \"ruby\" to depends"),
                            has("texture", "texture/blocks/more.toml:3: name: there is no texture ore.png in"),
                            has("typo", "typo/block.toml: no file of this name is read; did you mean blocks.toml?"),
                            has("unknown", "no block is named 'drit'; did you mean 'dirt'?"),
                            has("void", "void/textures/base/drit.png: base has no texture drit to replace")));
    EXPECT_THAT(causes["quotes"], testing::EndsWith("write straight quotes, not curly ones"));
    EXPECT_TRUE(content.mods.find("ruby") && content.mods.find("zinc"));
}

TEST_F(ModContent, ItemsKeepTheirNumbersThroughAReload) {
    write_ruby();
    load();
    const Content before = content;
    std::vector<std::string> states;
    std::ranges::transform(before.blocks->states(), std::back_inserter(states), &BlockState::text);

    remove_all(world / "mods/ruby");
    write_mod(world, "amber", {{"blocks.toml", "block = [{ name = 'glass' }]"}});
    load({.stored_states = states, .running = &before});
    for (const ItemType& old : before.items->items()) {
        EXPECT_EQ(content.items->find(old.name), before.items->find(old.name));
    }
    EXPECT_EQ(item("ruby:gem").icon, "missing");
    EXPECT_EQ(item("ruby:ore").block, air);
    EXPECT_EQ(item("amber:glass").block, before.blocks->size());
}

} // namespace
} // namespace farvox::server
