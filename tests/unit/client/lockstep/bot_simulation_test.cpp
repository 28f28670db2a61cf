// Bots in lockstep with their server: their verbs, their time, and long walks.

#include "client/lockstep/bot_simulation.hpp"
#include "common/base/log.hpp"
#include "common/base/temporary_folder.hpp"

#include <gtest/gtest.h>

namespace farvox::lockstep {
namespace {

using bot::Bot;
using bot::Cell;
using bot::Spot;

template <typename Call>
std::string reason_of(const Call& call) {
    try {
        call();
    } catch (const bot::Failure& failure) {
        return failure.reason();
    }
    return "none";
}

class BotsInLockstep : public testing::Test {
protected:
    void start(LockstepOptions options, server::GameSettings settings) {
        log::set_level(log::Level::warn);
        options.folder = files.file(std::to_string(++worlds));
        sim = *BotSimulation::start(std::move(options), std::move(settings));
    }

    // Grass at y = -1.
    void start_flat(GameMode mode = GameMode::survival) {
        start({.terrain = server::TerrainType::flat}, {.mode = mode, .spawn = BlockPos{0, 0, 0}});
    }

    std::string command(const std::string& line) {
        const Result<std::string> answer = sim->command(line);
        EXPECT_TRUE(answer) << answer.error().message;
        return answer ? *answer : "";
    }

    double seconds_since(TimePoint start) { return to_seconds(sim->lockstep().now() - start); }

    TemporaryFolder files;
    int worlds = 0;
    std::unique_ptr<BotSimulation> sim;
};

TEST_F(BotsInLockstep, TimePassesOnlyInStepsAndWaits) {
    start_flat();
    Bot& runner = sim->join("runner");
    Bot& idler = sim->join("idler");
    runner.look(90);
    runner.control({.forward = 1});
    const TimePoint start = sim->lockstep().now();
    EXPECT_EQ(runner.position().x, 0.5);

    sim->step(2 * ticks_per_second);
    EXPECT_EQ(seconds_since(start), 2);
    EXPECT_NEAR(runner.position().x, 9.3, 0.2);

    EXPECT_EQ(reason_of([&] { idler.wait_for({9000, 0, 0}, bot::Seconds(10)); }), "timed_out");
    EXPECT_NEAR(seconds_since(start), 12, 0.11);
    EXPECT_NEAR(idler.players().at(0).position.value().x, 54, 1.5);
}

TEST_F(BotsInLockstep, CraftMakesThePartsUnlessToldNotToAndAllOrNone) {
    start_flat();
    Bot& anna = sim->join("anna");
    command("give anna oak_log 2");
    anna.wait_saved();
    EXPECT_EQ(reason_of([&] { anna.craft("wooden_pickaxe", 1, false); }), "missing_items");
    EXPECT_EQ(reason_of([&] { anna.craft("wooden_pickaxe", 3); }), "missing_items");
    EXPECT_EQ(anna.inventory(), (bot::Items{{"oak_log", 2}}));
    anna.craft("wooden_pickaxe");
    EXPECT_EQ(anna.inventory(), (bot::Items{{"oak_planks", 3}, {"stick", 2}, {"wooden_pickaxe", 1}}));
}

TEST_F(BotsInLockstep, TheVerbsWorkAndWhatWasSavedOutlivesACrash) {
    start_flat();
    Bot& anna = sim->join("anna");
    Bot& boris = sim->join("boris");
    command("fill 8 0 0 8 1 0 oak_log");
    anna.walk_to(Cell{8, 0, 0}, 3);
    anna.dig({8, 1, 0}, true);
    anna.craft("oak_planks");
    anna.place(bot::Point{8.5, 1.5, 0.5}, "oak_planks");
    anna.say("done");
    anna.wait_saved();
    EXPECT_EQ(boris.events().back().text, "done");
    EXPECT_NE(boris.command("players").find("anna"), std::string::npos);
    EXPECT_THROW(boris.command("setblock 0 5 0 stone"), bot::Refused);

    EXPECT_NE(command("backup").find("backed up"), std::string::npos);

    ASSERT_TRUE(sim->restart(BotSimulation::Ending::crash));
    EXPECT_THROW(anna.position(), bot::Disconnected);
    Bot& again = sim->join("anna");
    EXPECT_EQ(again.block({8, 1, 0}), "oak_planks");
    EXPECT_EQ(again.inventory(), (bot::Items{{"oak_planks", 3}}));
}

TEST_F(BotsInLockstep, AThrowFollowsTheLookThatWasSetJustBefore) {
    start_flat();
    Bot& thrower = sim->join("thrower");
    command("give thrower brick");
    sim->step(2);
    thrower.look(90);
    thrower.drop("brick");
    sim->step(ticks_per_second);
    EXPECT_GT(thrower.drops().at(0).cell.x, 0);
    EXPECT_EQ(thrower.drops().at(0).cell.z, 0);
}

TEST_F(BotsInLockstep, ARefusedJoinThrowsAndLeavesTheOthersPlaying) {
    start({.terrain = server::TerrainType::flat}, {.max_players = 1});
    Bot& first = sim->join("first");
    EXPECT_THROW(sim->join("second"), bot::JoinRefused);
    EXPECT_THROW(sim->join("two words"), std::invalid_argument);
    first.close();
    sim->step();
    EXPECT_EQ(sim->join("second").name(), "second");
}

TEST_F(BotsInLockstep, ATeleportFailsADigThatWasToFetchItsDrop) {
    start_flat();
    bool is_due = false;
    const auto teleport = [&] {
        if (is_due && *sim->lockstep().game().get_block({5, 0, 0}) == air && std::exchange(is_due, false)) {
            EXPECT_TRUE(sim->lockstep().game().teleport("miner", {900, 0, 0}));
        }
    };
    Bot& miner = sim->join("miner", {.while_waiting = teleport});
    command("setblock 5 0 0 dirt");
    sim->step(2);
    is_due = true;
    EXPECT_EQ(reason_of([&] { miner.dig({5, 0, 0}, true); }), "teleported");
}

TEST_F(BotsInLockstep, AWalkFindsItsWayOutOfATrapThatIsLargerThanTheView) {
    start_flat();
    command("fill 90 0 -90 90 2 90 brick");
    command("fill 0 0 -90 90 2 -90 brick");
    command("fill 0 0 90 90 2 90 brick");
    Bot& walker = sim->join("walker", {.view = 16});
    walker.walk_to(Spot{260, 0}, 0, bot::Seconds(900));
    EXPECT_EQ(walker.block_position(), (Cell{260, 0, 0}));
}

TEST_F(BotsInLockstep, AWalledPlaceInViewIsRefusedAtOnceAndOneBeyondItAfterALookAround) {
    start_flat();
    command("fill 58 0 -2 62 3 2 brick");
    Bot& watcher = sim->join("watcher");
    EXPECT_EQ(reason_of([&] { watcher.walk_to(Spot{60, 0}); }), "no_way");
    EXPECT_EQ(watcher.block_position(), (Cell{0, 0, 0}));

    Bot& walker = sim->join("walker", {.view = 16});
    EXPECT_EQ(reason_of([&] { walker.walk_to(Spot{60, 0}, 0, bot::Seconds(900)); }), "no_way");
    EXPECT_GT(walker.position().x, 10);
}

TEST_F(BotsInLockstep, LookingAroundInVainUntilTheDefaultTimeOutIsNoWay) {
    start_flat();
    command("fill 118 0 -2 122 3 2 brick");
    Bot& walker = sim->join("walker", {.view = 16, .timeout = bot::Seconds(5)});
    const TimePoint began = sim->lockstep().now();
    EXPECT_EQ(reason_of([&] { walker.walk_to(Cell{120, 4, 0}); }), "no_way");
    EXPECT_NEAR(seconds_since(began), 125, 1);
}

TEST_F(BotsInLockstep, ALongWalkOverRealTerrainArrivesUnhurtAndTheSameEachTime) {
    std::vector<std::pair<double, double>> ends;
    for (int run = 0; run < 2; ++run) {
        start({.world_seed = 1}, {.mode = GameMode::survival});
        Bot& walker = sim->join("walker");
        const Cell from = walker.block_position();
        const TimePoint began = sim->lockstep().now();
        walker.walk_to(Spot{from.x + 400, from.z});
        EXPECT_LE(std::hypot(walker.block_position().x - from.x - 400, walker.block_position().z - from.z), 3);
        EXPECT_EQ(walker.health(), full_health);
        ends.emplace_back(seconds_since(began), walker.position().x);
    }
    EXPECT_EQ(ends[0], ends[1]);
}

} // namespace
} // namespace farvox::lockstep
