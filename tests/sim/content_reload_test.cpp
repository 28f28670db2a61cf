// A running game takes mods' new data, and its clients follow without joining again.

#include "tests/sim/simulation.hpp"
#include "tests/support/mod_writer.hpp"
#include "tests/support/system.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

class ContentReload : public testing::Test {
protected:
    Path world() { return sim.folder().store->folder(); }

    void write_ruby(const std::string& ore_keys = "") {
        write_mod(world(), "ruby",
                  {{"blocks.toml", "[[block]]\nname = 'ore'\ntexture = 'stone'\n" + ore_keys},
                   {"items.toml", "item = [{ name = 'gem', icon = 'coal' }]"}});
    }

    // The cause of a failure, or nothing.
    std::string reload(std::string_view mod) {
        Result<Content> prepared = sim.game().prepare_content(mod);
        if (!prepared) {
            return with_slashes(prepared.error().message);
        }
        sim.game().adopt_content(*std::move(prepared));
        return "";
    }

    void expect_in_step(const Client& client) {
        sim.run_until([&] { return sim.difference_from_server(client).empty(); }, 20s);
        EXPECT_EQ(sim.difference_from_server(client), "");
        EXPECT_TRUE(client.joined());
        const auto as_told = [](ItemType item) {
            item.leaves.clear();
            return item;
        };
        EXPECT_TRUE(std::ranges::equal(client.items().items(), sim.game().items().items(), {}, {}, as_told));
    }

    Simulation sim;
};

TEST_F(ContentReload, BringsANewModToThoseWhoPlay) {
    Client& ada = sim.join("ada");
    Client& joining = sim.connect("bo");
    ASSERT_TRUE(sim.run_until([&] { return sim.game().players().size() == 2; }));
    const std::optional<AssetId> assets = ada.welcome().assets;

    write_ruby();
    write_mod(world(), "ruby", {{"textures/ore.png", texture_file("sand")}});
    ASSERT_EQ(reload("ruby"), "");
    sim.fill(near_spawn(2, 0, 2), near_spawn(9, 7, 9), "ruby:ore");
    ASSERT_TRUE(sim.game().give("ada", "ruby:gem", 3));
    sim.run_for(2s);

    expect_in_step(ada);
    expect_in_step(joining);
    EXPECT_NE(ada.welcome().assets, assets);
    EXPECT_EQ(ada.world().registry()[*ada.world().block(near_spawn(2, 0, 2))].name, "ruby:ore");
    EXPECT_EQ(sim.outcome(ada, ada.set_block(near_spawn(-2, 0, 0), sim.state("ruby:ore"))), Outcome::accepted);
    EXPECT_EQ(count_of(ada.inventory(), ada.items().find("ruby:gem")), 3);
}

TEST_F(ContentReload, WaterStillFlowsAndATorchStillFalls) {
    const Client& ada = sim.join("ada");
    sim.fill(near_spawn(9, 3, 9), near_spawn(9, 3, 9), "stone");
    sim.fill(near_spawn(9, 4, 9), near_spawn(9, 4, 9), "torch");
    ASSERT_EQ(reload("base"), "");

    sim.fill(near_spawn(9, 3, 9), near_spawn(9, 3, 9), "air");
    sim.fill(near_spawn(-9, 0, 0), near_spawn(-9, 0, 0), "water");
    EXPECT_TRUE(sim.run_until([&] {
        return ada.world().block(near_spawn(9, 4, 9)) == air && ada.world().block(near_spawn(-8, 0, 0)) != air;
    }));
}

TEST_F(ContentReload, ACraftOnItsWayNeverMakesSomethingElse) {
    const auto write_recipe = [&](std::string_view makes) {
        write_mod(world(), "ruby",
                  {{"recipes.toml", fmt::format("recipe = [{{ makes = '{}', from = ['apple'] }}]", makes)}});
        ASSERT_EQ(reload("ruby"), "");
    };
    write_recipe("coal");
    Client& ada = sim.join("ada");
    ASSERT_TRUE(sim.game().give("ada", "apple", 2));
    const auto last = static_cast<uint16_t>(ada.items().recipes().size() - 1);
    EXPECT_EQ(sim.outcome(ada, ada.craft(last)), Outcome::accepted);

    const RequestId late = ada.craft(last);
    write_recipe("stick");
    EXPECT_EQ(sim.outcome(ada, late), Outcome::nothing_there);
    EXPECT_EQ(count_of(ada.inventory(), ada.items().find("apple")), 1);
}

TEST_F(ContentReload, RemakesTheSkyWhereABlockNowLetsItThrough) {
    write_ruby();
    ASSERT_EQ(reload("ruby"), "");
    sim.fill(near_spawn(-4, 8, -4), near_spawn(4, 8, 4), "ruby:ore");
    Client& ada = sim.join("ada", small_view, true);
    const auto sky_height = [&] {
        return ada.world().column(column_of(stage_spawn))->record->sky_height[local_of(stage_spawn).column_index()];
    };
    EXPECT_EQ(sky_height(), stage_spawn.y + 8);

    ASSERT_TRUE(sim.game().set_block(near_spawn(3, 0, 3), sim.state("brick"))); // and not yet saved
    write_ruby("blocks_sky = false");
    ASSERT_EQ(reload("ruby"), "");
    sim.run_for(2s);
    expect_in_step(ada);
    EXPECT_EQ(sky_height(), stage_spawn.y - 1);
    EXPECT_EQ(ada.world().block(near_spawn(3, 0, 3)), sim.state("brick"));
}

TEST_F(ContentReload, KeepsTheOldVersionIfTheNewOneFailsAndHasAWayBack) {
    write_ruby("dig_ms = 111");
    ASSERT_EQ(reload("ruby"), "");
    Client& ada = sim.join("ada");
    const StateId ore = sim.state("ruby:ore");

    write_ruby("dig_ms = 'slow'");
    EXPECT_THAT(reload("ruby"), testing::HasSubstr("ruby/blocks.toml:4: dig_ms: must be"));
    write_mod(world(), "ruby", {{"mod.toml", "name = ruby"}});
    EXPECT_THAT(reload("ruby"), testing::HasSubstr("ruby/mod.toml:1:"));
    EXPECT_THAT(reload("rubi"), testing::HasSubstr("no mod is named 'rubi'"));
    write_mod(world(), "other");
    EXPECT_EQ(reload("other"), ""); // with ruby as it was read
    EXPECT_EQ(sim.game().registry()[ore].dig_ms, 111);

    const ModSet before = sim.game().mods();
    write_ruby("dig_ms = 222\nproperties = ['axis']");
    ASSERT_EQ(reload("ruby"), "");
    EXPECT_TRUE(sim.run_until([&] { return ada.world().registry()[ore].dig_ms == 222; }));
    sim.game().adopt_content(*sim.game().prepare_content(before));
    EXPECT_TRUE(sim.run_until([&] { return ada.world().registry()[ore].dig_ms == 111; }));
    expect_in_step(ada);
}

TEST_F(ContentReload, FollowsDependencies) {
    write_mod(world(), "ring", {}, "'ruby'");
    sim.stop();
    sim.start();
    EXPECT_THAT(reload("ring"), testing::HasSubstr("depends on ruby, which is not installed"));

    write_ruby();
    ASSERT_EQ(reload("ruby"), "");
    EXPECT_TRUE(sim.game().mods().find("ring") && sim.game().mods().failed.empty());

    remove_all(world() / "mods");
    EXPECT_THAT(reload("ruby"), testing::HasSubstr("ring depends on ruby"));
    EXPECT_EQ(reload("ring"), "");
    EXPECT_EQ(reload("ruby"), "");
    EXPECT_EQ(sim.game().mods().loaded.size(), 1U);
}

TEST_F(ContentReload, GivesBackWhatWaitedForAMod) {
    write_ruby();
    ASSERT_EQ(reload("ruby"), "");
    sim.join("ada");
    ASSERT_TRUE(sim.game().give("ada", "ruby:gem", 5));
    sim.game().play().drops.add(near_spawn(6, 0, 6), *sim.game().items().parse_stack("ruby:gem", 7), {});
    ASSERT_TRUE(sim.game().set_block(near_spawn(2, 0, 2), sim.state("ruby:ore")));
    sim.run_for(1s);

    remove_all(world() / "mods");
    ASSERT_EQ(reload("ruby"), "");
    sim.run_for(1s);
    sim.stop();
    sim.start();
    Client& ada = sim.join("ada");
    sim.run_for(1s);
    ASSERT_EQ(ada.items().find("ruby:gem"), no_item);
    ASSERT_THAT(ada.entities().drops(), testing::IsEmpty());

    write_ruby();
    ASSERT_EQ(reload("ruby"), "");
    sim.run_for(2s);
    expect_in_step(ada);
    EXPECT_EQ(count_of(ada.inventory(), ada.items().find("ruby:gem")), 5);
    EXPECT_THAT(ada.entities().drops(), testing::SizeIs(1));
    EXPECT_TRUE(ada.world().registry()[*ada.world().block(near_spawn(2, 0, 2))].placeable);
}

TEST_F(ContentReload, WhatWasFallingGoesOnUnderTheNewRules) {
    Client& ada = sim.join("ada");
    ASSERT_TRUE(sim.game().set_block(near_spawn(3, 9, 3), sim.state("sand")));
    sim.run_for(200ms);
    write_ruby();
    write_mod(world(), "ruby", {{"nature.toml", "falls = ['ore']"}});
    ASSERT_EQ(reload("ruby"), "");
    ASSERT_TRUE(sim.game().set_block(near_spawn(4, 3, 4), sim.state("ruby:ore")));
    sim.run_for(3s);
    EXPECT_EQ(ada.world().block(near_spawn(3, 0, 3)), sim.state("sand"));
    EXPECT_EQ(ada.world().block(near_spawn(4, 0, 4)), sim.state("ruby:ore"));
}

} // namespace
} // namespace farvox
