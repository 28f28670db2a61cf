// Walks that dig, build, row or settle for less, following, and what digging and crafting give.

#include "client/bot/driver.hpp"
#include "client/lockstep/bot_simulation.hpp"
#include "common/base/log.hpp"
#include "common/base/temporary_folder.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace farvox::lockstep {
namespace {

using bot::Bot;
using bot::Cell;
using bot::Items;
using bot::Spot;

// In survival on grass at y = -1, at a round trip of 100 ms.
class GettingAbout : public testing::Test {
protected:
    GettingAbout() {
        log::set_level(log::Level::warn);
        sim = *BotSimulation::start({.folder = files.file("world"), .terrain = server::TerrainType::flat},
                                    {.mode = GameMode::survival, .spawn = BlockPos{0, 0, 0}});
        sim->lockstep().network.quality.delay = std::chrono::milliseconds(50);
        ada = &sim->join("ada", {.view = 32});
    }

    void prepare(std::initializer_list<std::string> commands) {
        for (const std::string& line : commands) {
            const Result<std::string> answer = sim->command(line);
            ASSERT_TRUE(answer) << line << ": " << answer.error().message;
        }
        sim->step(ticks_per_second);
    }

    template <typename Goal>
    std::string end_of_walk(Goal goal, const bot::WalkOptions& options) {
        try {
            ada->walk_to(goal, options);
        } catch (const bot::NoPath& failure) {
            return failure.reason();
        }
        return "arrived";
    }

    double seconds_to(Spot goal, const bot::WalkOptions& options) {
        const TimePoint start = sim->lockstep().now();
        ada->walk_to(goal, options);
        return to_seconds(sim->lockstep().now() - start);
    }

    double distance_to(bot::Point point) const {
        const bot::Point here = ada->position();
        return std::hypot(here.x - point.x, here.y - point.y, here.z - point.z);
    }

    bool comes_near(const Bot& leader, double blocks) {
        return sim->lockstep().run_until([&] { return distance_to(leader.position()) < blocks; },
                                         std::chrono::seconds(20));
    }

    TemporaryFolder files;
    std::unique_ptr<BotSimulation> sim;
    Bot* ada = nullptr;
};

TEST_F(GettingAbout, AHoleTrapsItUnlessItMayBuildOrDig) {
    prepare({"fill 0 -3 0 0 -1 0 air", "give ada dirt 5", "give ada gold_block 5"});
    EXPECT_EQ(end_of_walk(Spot{5, 0}, {}), "no_way");
    EXPECT_EQ(end_of_walk(Spot{5, 0}, {.build = true}), "arrived");
    EXPECT_EQ(ada->inventory(), (Items{{"dirt", 3}, {"gold_block", 5}}));

    prepare({"fill 5 -3 0 5 -1 0 air"});
    EXPECT_EQ(end_of_walk(Spot{10, 0}, {.dig = true}), "arrived");
    EXPECT_EQ(ada->health(), full_health);
}

TEST_F(GettingAbout, ItDigsDownToOreAndBackUp) {
    prepare({"setblock 9 -25 4 iron_ore", "give ada stone_pickaxe"});
    ada->walk_to(Cell{9, -25, 4}, {.dig = true});
    sim->step(ticks_per_second);
    EXPECT_EQ(ada->inventory().count("iron_ore"), 1U);
    ada->walk_to(Spot{0, 0}, {.dig = true, .build = true});
    EXPECT_EQ(ada->block_position(), (Cell{0, 0, 0}));
    EXPECT_EQ(ada->health(), full_health);
}

TEST_F(GettingAbout, ItPillarsAndBridgesToAPlaceInTheAirWithWhatItIsTold) {
    prepare({"setblock 12 7 0 stone", "give ada brick 32", "give ada dirt 32"});
    EXPECT_THROW(ada->walk_to(Cell{12, 8, 0}, {.build = true, .material = "torch"}), std::invalid_argument);
    ada->walk_to(Cell{12, 8, 0}, {.build = true, .material = "brick"});
    EXPECT_EQ(ada->block_position(), (Cell{12, 8, 0}));
    EXPECT_EQ(ada->inventory()["dirt"], 32);
    EXPECT_GE(ada->inventory()["brick"], 22);
}

TEST_F(GettingAbout, ItSaysSoWhenItMayNotDigThere) {
    prepare({"fill 8 0 -2 12 4 2 brick", "fill 10 0 0 10 1 0 air", "protect keep 0 -20 -20 30 20 20"});
    EXPECT_EQ(end_of_walk(Cell{10, 0, 0}, {.dig = true}), "refused");
}

TEST_F(GettingAbout, ItSettlesForTheNearestPlaceWhenAsked) {
    prepare({"fill 18 0 -2 24 5 2 brick"});
    EXPECT_EQ(end_of_walk(Spot{19, 0}, {}), "no_way");
    EXPECT_EQ(end_of_walk(Spot{19, 0}, {.nearest = true}), "arrived");
    EXPECT_EQ(ada->block_position(), (Cell{17, 0, 0}));
    EXPECT_EQ(end_of_walk(Cell{0, 9, 0}, {.nearest = true}), "arrived");
    EXPECT_EQ(ada->block_position(), (Cell{0, 0, 0}));
}

TEST_F(GettingAbout, ACragIsGivenUpOnceItHasBeenSeenFromEverySideButNotIfALadderLeadsUp) {
    prepare({"fill 145 0 -5 155 7 5 brick"});
    const TimePoint start = sim->lockstep().now();
    EXPECT_EQ(end_of_walk(Spot{150, 0}, {}), "no_way");
    EXPECT_LT(to_seconds(sim->lockstep().now() - start), 90); // of the 180 that it has

    prepare({"fill 156 7 0 195 7 0 brick", "fill 195 0 0 195 6 0 brick", "fill 196 0 0 196 7 0 ladder[facing=east]",
             "tp ada 0 0 0"});
    EXPECT_EQ(end_of_walk(Spot{150, 0}, {}), "arrived");
}

TEST_F(GettingAbout, ItSpendsNoMoreHealthOnAFallThanItMay) {
    prepare({"setblock 0 9 0 stone", "tp ada 0 10 0"});
    EXPECT_EQ(end_of_walk(Spot{5, 0}, {.damage = 5}), "no_way");
    EXPECT_EQ(end_of_walk(Spot{5, 0}, {.damage = 6}), "arrived");
    EXPECT_GE(ada->health(), full_health - 6);
    EXPECT_LT(ada->health(), full_health);
}

TEST_F(GettingAbout, ItSprintsUnlessToldNotTo) {
    EXPECT_NEAR(seconds_to({140, 0}, {}), 20, 1.5);
    EXPECT_NEAR(seconds_to({50, 0}, {.sprint = false}), 20, 1.5);
}

TEST_F(GettingAbout, ItRowsOverALakeAndKeepsItsBoat) {
    prepare({"fill 5 -2 -60 160 -1 60 water", "give ada boat"});
    const double rowed = seconds_to({165, 10}, {});
    EXPECT_EQ(ada->inventory(), (Items{{"boat", 1}}));
    EXPECT_FALSE(ada->riding());
    EXPECT_LT(rowed, 25);
    EXPECT_GT(seconds_to({0, 0}, {.boat = false}), rowed + 5);

    EXPECT_THROW(ada->walk_to(Spot{165, 0}, {.timeout = bot::Seconds(8)}), bot::TimedOut);
    EXPECT_TRUE(ada->riding());
    ada->walk_to(Spot{100, 65});
    EXPECT_EQ(ada->inventory(), (Items{{"boat", 1}}));
}

TEST_F(GettingAbout, DiggingUnderfootIsPredictedToTheStep) {
    prepare({"fill -2 -9 -2 2 -1 2 dirt", "give ada stone_shovel"});
    const uint64_t before = ada->stats().corrections;
    ada->walk_to(Cell{0, -8, 0}, {.dig = true});
    EXPECT_EQ(ada->stats().corrections, before);
}

TEST_F(GettingAbout, SoIsARowOfDigsWithTheButtonHeld) {
    prepare({"fill 0 -12 0 0 -1 0 stone", "give ada iron_pickaxe"});
    ada->hold("iron_pickaxe");
    const uint64_t before = ada->stats().corrections;
    const auto dig_on = [](client::Client& client) {
        const BlockPos below = block_at(client.self().body().position).beside(Face::down);
        if (!client.digging({}) && client.world().block(below) != air) {
            client.set_block(below, air);
        }
        return below.y < -8;
    };
    EXPECT_TRUE(bot::Driver::of(*ada).wait(dig_on, bot::Seconds(30)));
    EXPECT_EQ(ada->stats().corrections, before);
}

TEST(Pillaring, ABlockFitsUnderAJumpAsSoonAsTheClientSeesRoom) {
    log::set_level(log::Level::warn);
    const TemporaryFolder files;
    const auto sim = *BotSimulation::start({.folder = files.file("world"),
                                            .terrain = server::TerrainType::flat,
                                            .time_step = std::chrono::milliseconds(2)},
                                           {.spawn = BlockPos{0, 0, 0}});
    Bot& ada = sim->join("ada", {.view = 32});
    ada.control({.jump = true});
    ASSERT_TRUE(sim->lockstep().run_until([&] { return ada.position().y >= 1; }));
    EXPECT_NO_THROW(ada.place({0, 0, 0}, "brick"));
}

TEST_F(GettingAbout, AWalkThatMayDigEndsInSightOfItsBlock) {
    prepare({"setblock 6 -3 0 coal_ore", "give ada stone_pickaxe"});
    ada->walk_to(Cell{6, -3, 0}, {.within = 4, .dig = true});
    EXPECT_EQ(ada->dig({6, -3, 0}, {.collect = true}).count("coal"), 1U);
}

TEST_F(GettingAbout, ItGlidesDownFromATowerAndOverToAnother) {
    prepare({"fill -1 0 -1 1 29 1 brick", "fill 22 0 -3 28 23 3 brick", "tp ada 0 30 0", "give ada glider"});
    EXPECT_EQ(end_of_walk(Spot{25, 0}, {.glide = false}), "no_way");
    ada->walk_to(Spot{25, 0});
    EXPECT_EQ(ada->block_position(), (Cell{25, 24, 0}));
    ada->walk_to(Spot{25, 6});
    EXPECT_EQ(ada->block_position(), (Cell{25, 0, 6}));
    EXPECT_EQ(ada->health(), full_health);
}

TEST_F(GettingAbout, ItCrossesAWallByRopeAndKeepsTheRope) {
    prepare({"fill -6 0 -6 6 9 6 brick", "fill -3 0 -3 3 9 3 air", "tp ada 0 0 0", "give ada climbing_rope"});
    EXPECT_EQ(end_of_walk(Spot{12, 0}, {.rope = false}), "no_way");
    ada->walk_to(Spot{12, 0});
    EXPECT_EQ(ada->inventory(), (Items{{"climbing_rope", 1}}));
    EXPECT_TRUE(ada->find("rope_*").empty());
    EXPECT_EQ(ada->health(), full_health);

    prepare({"protect keep -8 -20 -8 8 20 8"});
    EXPECT_NE(end_of_walk(Spot{0, 0}, {}), "arrived");
    EXPECT_EQ(ada->inventory(), (Items{{"climbing_rope", 1}}));
}

TEST_F(GettingAbout, AFollowerDigsAndBuildsOnlyIfItMay) {
    const Bot& leader = sim->join("leader", {.view = 32});
    prepare({"fill 6 0 -3 12 3 3 dirt", "fill 9 0 0 9 1 0 air", "tp leader 9 0 0", "give ada stone_shovel"});
    ada->follow("leader", 2);
    sim->step(3 * ticks_per_second);
    EXPECT_GT(distance_to(leader.position()), 3);
    ada->follow("leader", {.within = 2, .dig = true});
    EXPECT_TRUE(comes_near(leader, 2.6));

    prepare({"setblock -6 5 0 brick", "tp leader -6 6 0", "give ada dirt 16"});
    ada->follow("leader", {.within = 2, .build = true});
    EXPECT_TRUE(comes_near(leader, 2.6));
}

TEST_F(GettingAbout, AFollowerRowsAfterABoatAndKeepsItsOwn) {
    Bot& leader = sim->join("leader", {.view = 32});
    prepare({"fill 5 -2 -60 100 -1 60 water", "give ada boat", "give leader boat"});
    ada->follow("leader");
    EXPECT_THROW(leader.walk_to(Spot{110, 0}, {.timeout = bot::Seconds(8)}), bot::TimedOut);
    EXPECT_TRUE(ada->riding());
    leader.walk_to(Spot{110, 0});
    EXPECT_TRUE(comes_near(leader, 3.6));
    EXPECT_EQ(ada->inventory(), (Items{{"boat", 1}}));
}

TEST_F(GettingAbout, ItFollowsASprinterOverStepsUntilItIsStopped) {
    prepare({"fill 30 0 -9 90 0 9 stone", "fill 45 1 -9 70 1 9 stone", "fill 100 0 -9 100 0 9 stone"});
    Bot& leader = sim->join("leader");
    EXPECT_THROW(ada->follow("nobody"), bot::Refused);
    ada->follow("leader");
    leader.look(90);
    leader.control({.forward = 1, .jump = true, .sprint = true});
    double furthest = 0;
    while (leader.position().x < 240) {
        sim->step();
        furthest = std::max(furthest, distance_to(leader.position()));
    }
    EXPECT_LT(furthest, 10);
    EXPECT_NEAR(ada->velocity().x, 7, 0.3);
    EXPECT_NEAR(ada->yaw(), 90, 10);

    leader.stop();
    sim->step(3 * ticks_per_second);
    EXPECT_NEAR(distance_to(leader.position()), 3, 0.7);
    ada->stop();
    leader.walk_to(Spot{270, 0});
    EXPECT_GT(distance_to(leader.position()), 25);

    ada->walk_up_to(ada->players().at(0));
    EXPECT_LT(distance_to(leader.position()), 3);
}

TEST_F(GettingAbout, AFollowerOpensADoor) {
    prepare({"fill 5 0 -30 5 3 30 brick", "fill 5 0 2 5 1 2 air", "setblock 5 0 2 door[facing=east]"});
    const Bot& leader = sim->join("leader");
    prepare({"tp leader 12 0 0"});
    ada->follow("leader");
    sim->step(4 * ticks_per_second);
    EXPECT_LT(distance_to(leader.position()), 3.6);
}

TEST_F(GettingAbout, TheGroundIsBelowATreeAndBesideItsTrunk) {
    prepare({"fill 8 4 -2 12 5 2 oak_leaves", "fill 10 0 0 10 4 0 oak_log", "fill 20 -3 0 21 -1 1 water"});
    EXPECT_EQ(ada->surface(9, 1), (Cell{9, 6, 1}));
    EXPECT_EQ(ada->ground(9.5, 1.5), (Cell{9, 0, 1}));
    EXPECT_EQ(ada->ground(10, 0), (Cell{10, 0, 1}));
    EXPECT_EQ(ada->ground(20, 0), (Cell{20, -1, 0}));
    EXPECT_EQ(ada->ground(5000, 0), std::nullopt);
}

TEST_F(GettingAbout, DiggingSaysWhatWasGained) {
    prepare({"setblock 1 2 0 oak_log", "fill 5 0 0 5 0 1 birch_log", "setblock 0 0 1 stone"});
    EXPECT_EQ(ada->dig({1, 2, 0}, bot::DigOptions()), (Items{{"oak_log", 1}}));
    EXPECT_EQ(ada->dig({0, 0, 1}, bot::DigOptions()), Items()); // It takes a pickaxe.
    EXPECT_EQ(ada->dig({5, 0, 0}, {.collect = true}), (Items{{"birch_log", 1}}));
}

TEST_F(GettingAbout, AGroupIsCraftedFromWhateverMakesItsMembers) {
    prepare({"give ada oak_log", "give ada birch_log 2"});
    EXPECT_THROW(ada->craft("planks", 13), bot::Refused);
    EXPECT_THROW(ada->craft("plank"), std::invalid_argument);
    ada->craft("planks", 12);
    EXPECT_EQ(ada->inventory(), (Items{{"birch_planks", 8}, {"oak_planks", 4}}));
}

} // namespace
} // namespace farvox::lockstep
