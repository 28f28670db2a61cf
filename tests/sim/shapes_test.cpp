// Shapes on a running server: what a player's edits cost and give, what falls, and where water goes.
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class Shapes : public testing::Test {
protected:
    void put(BlockPos pos, std::string_view text) { sim.fill(pos, pos, text); }
    Outcome set(BlockPos pos, std::string_view text) { return sim.outcome(ada, ada.set_block(pos, sim.state(text))); }
    std::string at(BlockPos pos) { return ada.world().registry()[*ada.world().block(pos)].text; }
    int carried(std::string_view name) { return count_of(ada.inventory(), *sim.game().items().parse(name)); }

    void give(std::string_view what, uint16_t count) {
        ASSERT_TRUE(sim.game().give("ada", what, count));
        sim.run_for(100ms);
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
    Client& ada = sim.join("ada");
    const BlockPos beside = near_spawn(1, 0, 0);
};

TEST_F(Shapes, ADoubleSlabTakesTwoItemsAndGivesTwoAndNoItemBringsWater) {
    give("oak_slab", 1);
    EXPECT_EQ(set(beside, "oak_slab[half=both]"), Outcome::missing_items);
    EXPECT_EQ(set(beside, "oak_slab[waterlogged=true]"), Outcome::accepted);
    EXPECT_EQ(at(beside), "oak_slab[half=bottom]");
    give("oak_slab", 1);
    EXPECT_EQ(set(beside, "oak_slab[half=both]"), Outcome::accepted);
    sim.run_for(1s);
    EXPECT_EQ(carried("oak_slab"), 0);

    EXPECT_EQ(set(beside, "air"), Outcome::accepted);
    sim.run_for(1s);
    EXPECT_EQ(carried("oak_slab"), 2);
    EXPECT_EQ(set(beside, "oak_slab[half=both]"), Outcome::accepted);
    sim.run_for(100ms);
    EXPECT_EQ(carried("oak_slab"), 0);
}

TEST_F(Shapes, AJoinIsPredictedAndFollowsFallingSand) {
    give("oak_fence", 2);
    set(near_spawn(2, 0, 0), "oak_fence");
    const RequestId second = ada.set_block(near_spawn(2, 0, 1), sim.state("oak_fence"));
    EXPECT_EQ(at(near_spawn(2, 0, 0)), "oak_fence[south=true]");
    EXPECT_EQ(sim.outcome(ada, second), Outcome::accepted);

    put(near_spawn(3, 2, 0), "sand");
    sim.run_for(1s);
    EXPECT_EQ(at(near_spawn(2, 0, 0)), "oak_fence[east=true,south=true]");
    EXPECT_EQ(sim.difference_from_server(ada), "");
}

TEST_F(Shapes, WhatHangsFallsWithItsOwnSupportAlone) {
    put(near_spawn(2, 4, 0), "stone");
    const std::map<BlockPos, std::string> hanging{
        {near_spawn(3, 4, 0), "torch[mount=west]"},      {near_spawn(2, 4, 1), "sign[facing=south,mount=wall]"},
        {near_spawn(2, 3, 0), "lantern[mount=ceiling]"}, {near_spawn(2, 5, 0), "white_carpet"},
        {near_spawn(2, 4, -1), "vine[facing=north]"},    {near_spawn(2, 3, -1), "vine[facing=north]"}};
    for (const auto& [pos, text] : hanging) {
        put(pos, text);
    }
    put(near_spawn(1, 4, 0), "sign[facing=west]");
    put(near_spawn(3, 3, 0), "stone");
    put(near_spawn(3, 3, 0), "air");
    sim.run_for(500ms);
    for (const auto& [pos, text] : hanging) {
        EXPECT_EQ(at(pos), text);
    }

    put(near_spawn(2, 4, 0), "air");
    sim.run_for(500ms);
    for (const auto& [pos, text] : hanging) {
        EXPECT_EQ(at(pos), "air") << text;
    }
    EXPECT_EQ(at(near_spawn(1, 4, 0)), "sign[facing=west]");
}

TEST_F(Shapes, WaterRunsOutOfTheOpenSidesOfACellAndPastASign) {
    const BlockPos spring = near_spawn(4, 0, 0);
    put(near_spawn(4, 0, 2), "sign");
    put(near_spawn(5, 0, 1), "oak_fence");
    put(spring, "oak_slab[half=north,waterlogged=true]");
    sim.run_for(300ms);
    EXPECT_EQ(at(spring.beside(Face::south)), "water[level=1]");
    EXPECT_EQ(at(spring.beside(Face::north)), "air");
    sim.run_for(2s);
    EXPECT_EQ(at(near_spawn(4, 0, 2)), "sign[facing=north]");
    EXPECT_EQ(at(near_spawn(5, 0, 1)), "oak_fence");

    EXPECT_EQ(set(spring, "air"), Outcome::accepted);
    EXPECT_EQ(at(spring), "water[level=0]");
    put(spring, "oak_slab");
    sim.run_for(5s);
    EXPECT_EQ(at(spring.beside(Face::south)), "air");
}

} // namespace
} // namespace farvox
