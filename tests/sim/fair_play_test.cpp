// What a modified client or a bot gains nothing by in survival.

#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class FairPlay : public testing::Test {
protected:
    void put(BlockPos pos, std::string_view text) { sim.fill(pos, pos, text); }

    static bool knows_where(const Client& client, std::string_view name) {
        return std::ranges::any_of(client.others().latest(),
                                   [&](const OtherPlayer& other) { return other.info.name == name && other.pose; });
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn, .admins = {identity_of("root").public_key()}}};
};

TEST_F(FairPlay, NothingIsDugUsedOrWrittenOnThroughAWall) {
    const BlockPos chest = near_spawn(4, 0, 0);
    const BlockPos sign = near_spawn(4, 0, 1);
    put(chest, "chest");
    put(sign, "sign");
    Client& ada = sim.join("ada");
    for (const char* wall : {"obsidian", "glass"}) {
        sim.fill(near_spawn(2, 0, -4), near_spawn(2, 4, 4), wall);
        EXPECT_EQ(sim.outcome(ada, ada.use_block(chest)), Outcome::out_of_sight);
        EXPECT_EQ(sim.outcome(ada, ada.set_block(chest, air)), Outcome::out_of_sight);
        EXPECT_EQ(sim.outcome(ada, ada.write_sign(sign, "hello")), Outcome::out_of_sight);
    }
    EXPECT_EQ(sim.outcome(ada, ada.set_block(near_spawn(0, -1, 1), air)), Outcome::accepted);

    sim.fill(near_spawn(2, 0, 0), near_spawn(2, 1, 0), "air");
    put(near_spawn(2, 0, 0), "torch");
    EXPECT_EQ(sim.outcome(ada, ada.use_block(chest)), Outcome::accepted);
    ASSERT_TRUE(ada.container());

    sim.fill(near_spawn(2, 0, 0), near_spawn(2, 1, 0), "obsidian");
    sim.run_for(200ms);
    EXPECT_FALSE(ada.container());
}

TEST_F(FairPlay, NothingIsSmeltedThroughAWall) {
    put(near_spawn(4, 0, 0), "furnace");
    Client& ada = sim.join("ada");
    ASSERT_TRUE(sim.game().give("ada", "iron_ore", 2));
    ASSERT_TRUE(sim.game().give("ada", "coal", 2));
    const std::span<const Recipe> recipes = ada.items().recipes();
    const auto smelting = std::ranges::find(recipes, ada.items().find("iron_ingot"),
                                            [](const Recipe& recipe) { return recipe.output.item; });
    const auto smelt = [&] { return sim.outcome(ada, ada.craft(static_cast<uint16_t>(smelting - recipes.begin()))); };
    EXPECT_EQ(smelt(), Outcome::accepted);
    sim.fill(near_spawn(2, 0, -4), near_spawn(2, 4, 4), "obsidian");
    EXPECT_EQ(smelt(), Outcome::needs_station);
}

TEST_F(FairPlay, ABlockThatOnlyTouchesOpenAirAlongAnEdgeIsHidden) {
    Client& ada = sim.join("ada");
    sim.fill(near_spawn(1, 0, -1), near_spawn(1, 3, 0), "stone");
    sim.fill(near_spawn(-1, 0, 1), near_spawn(0, 3, 1), "stone");
    put(near_spawn(1, 1, 1), "dirt");
    EXPECT_EQ(sim.outcome(ada, ada.set_block(near_spawn(1, 1, 1), air)), Outcome::out_of_sight);
}

TEST_F(FairPlay, OnlyStaffAreToldWhereFarPlayersAre) {
    const Client& ada = sim.join("ada");
    const Client& root = sim.join("root");
    Client& bob = sim.join("bob");
    sim.run_for(500ms);
    EXPECT_TRUE(knows_where(ada, "bob"));

    const BlockPos far = near_spawn(1'000'000, 0, 0);
    put(far.beside(Face::down), "stone");
    sim.teleport(bob, "bob", far);
    sim.run_for(5s);
    EXPECT_FALSE(knows_where(ada, "bob"));
    EXPECT_FALSE(knows_where(bob, "ada"));
    EXPECT_TRUE(knows_where(ada, "root"));
    EXPECT_TRUE(knows_where(root, "bob"));
}

} // namespace
} // namespace farvox
