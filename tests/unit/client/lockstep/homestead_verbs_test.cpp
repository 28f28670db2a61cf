// A bot keeps a homestead with its verbs alone, and loses nothing in a crash.

#include "client/lockstep/bot_simulation.hpp"
#include "common/base/log.hpp"
#include "common/base/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace farvox::lockstep {
namespace {

using bot::Bot;
using bot::Cell;
using bot::Items;
using testing::HasSubstr;
using testing::ThrowsMessage;

class HomesteadVerbs : public testing::Test {
protected:
    void SetUp() override {
        log::set_level(log::Level::warn);
        sim = *BotSimulation::start({.folder = files.file("world"), .terrain = server::TerrainType::flat},
                                    {.mode = GameMode::survival, .spawn = BlockPos{0, 0, 0}});
    }

    Bot& join_after(std::initializer_list<const char*> commands) {
        Bot& bot = sim->join("ada");
        for (const char* line : commands) {
            EXPECT_TRUE(sim->command(line)) << line;
        }
        sim->step(5);
        return bot;
    }

    TemporaryFolder files;
    std::unique_ptr<BotSimulation> sim;
};

TEST_F(HomesteadVerbs, FarmFishAndCook) {
    Bot& bot =
        join_after({"fill 2 -2 -2 5 -1 2 water", "setblock 0 0 2 campfire", "give ada wooden_hoe", "give ada bucket",
                    "give ada fishing_rod", "give ada carrot", "give ada compost 3", "give ada barley"});
    const Cell field{-2, -1, 0};
    const Cell plant{-2, 0, 0};
    EXPECT_THAT([&] { bot.sow(field, "carrot"); }, ThrowsMessage<bot::Refused>(HasSubstr("not farmland")));
    bot.till(field);
    bot.sow(field, "carrot");
    bot.fill_bucket({3, -1, 0});
    bot.pour(plant);
    EXPECT_THAT([&] { bot.harvest(plant); }, ThrowsMessage<bot::Refused>(HasSubstr("no ripe crop")));
    for (int stage = 0; stage < 3; ++stage) {
        bot.use_item("compost", plant);
    }
    EXPECT_GE(bot.harvest(plant).at("carrot"), 2);
    EXPECT_THAT(bot.fish({3, -1, 0}), testing::AnyOf("raw_fish", "trout"));
    EXPECT_EQ(bot.smelt({0, 0, 2}, "chowder"), 1);
    EXPECT_EQ(bot.inventory().at("chowder"), 1);
    EXPECT_FALSE(bot.form());
}

TEST_F(HomesteadVerbs, SmeltAndMend) {
    Bot& bot = join_after({"setblock 2 0 0 furnace", "setblock 0 0 2 anvil", "give ada iron_ore 4",
                           "give ada oak_planks 2", "give ada iron_pickaxe[wear=500]"});
    EXPECT_EQ(bot.mend({0, 0, 2}, "iron_pickaxe"), 0);
    EXPECT_EQ(bot.smelt({2, 0, 0}, "iron_ingot", 2), 2);
    EXPECT_EQ(bot.uses_left("iron_pickaxe"), 100);
    EXPECT_EQ(bot.mend({0, 0, 2}, "iron_pickaxe"), 2);
    EXPECT_EQ(bot.uses_left("iron_pickaxe"), 600);
    EXPECT_EQ(bot.inventory(), (Items{{"iron_ore", 2}, {"iron_pickaxe", 1}}));
    EXPECT_THAT([&] { bot.smelt({2, 0, 0}, "iron_ingot"); }, ThrowsMessage<bot::Refused>(HasSubstr("needs fuel")));
}

TEST_F(HomesteadVerbs, AFurnaceAtWorkNeitherMakesNorLosesAnythingInACrash) {
    const Cell furnace{2, 0, 0};
    Bot& bot = join_after({"setblock 2 0 0 furnace", "give ada iron_ore 3", "give ada oak_planks 3"});
    bot.store(furnace, "iron_ore");
    bot.store(furnace, "oak_planks");
    bot.wait_saved();
    for (const int ticks : {121, 118}) { // just after a batch ends, and just before
        sim->step(ticks);
        ASSERT_TRUE(sim->restart(BotSimulation::Ending::crash));
    }
    Bot& again = sim->join("ada");
    sim->step(400);
    EXPECT_EQ(again.chest(furnace), (Items{{"iron_ingot", 3}}));
    EXPECT_EQ(again.inventory(), Items());
}

} // namespace
} // namespace farvox::lockstep
