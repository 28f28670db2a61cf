// See it, go there, light it: bots in survival on `normal`, by day, at a 100 ms round trip, in generated worlds.
// With FARVOX_LONG the journey is made on five seeds, and every tower is climbed.

#include "common/base/temporary_folder.hpp"
#include "server/terrain/places/places.hpp"
#include "tests/sim/tower_solver.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

namespace farvox {
namespace {

bool is_long_run() {
    return std::getenv("FARVOX_LONG") != nullptr;
}

class BeaconWorld : public testing::Test {
protected:
    void start(uint32_t seed) {
        sim = *lockstep::BotSimulation::start(
            {.folder = folder.path(), .world_seed = seed, .chance_seed = seed},
            {.mode = GameMode::survival, .difficulty = Difficulty::normal, .time_of_day = 0.5, .day_length_s = 0});
        sim->lockstep().network.quality.delay = std::chrono::milliseconds(50);
    }

    const server::Places& places() { return sim->lockstep().folder().generator->places(); }

    server::Place tower_at(bot::Cell cell) { return *places().nearest("beacon", {cell.x, cell.y, cell.z}, 128, {}); }

    static bot::Cell heart_of(const server::Place& tower) {
        const BlockPos pos = std::ranges::find(tower.spots, "heart", &server::Spot::name)->pos;
        return {pos.x, pos.y, pos.z};
    }

    // The heart of the dark tower on its compass.
    std::optional<bot::Cell> goal_of(const bot::Bot& bot) {
        sim->step(5 * ticks_per_second);
        const std::vector<bot::Marker> markers = bot.markers();
        const auto goal = std::ranges::find(markers, "base:beacon goal", &bot::Marker::name);
        return goal != markers.end() ? std::optional(heart_of(tower_at(goal->position))) : std::nullopt;
    }

    // A bot that begins on the paving at the tower's foot.
    bot::Bot& join_at_foot(const std::string& name, const server::Place& tower) {
        bot::Bot& bot = sim->join(name);
        const int aside = tower.pieces.front().name == "beacon_light" ? 24 : 14;
        const BlockPos foot{tower.origin.x + 1, tower.origin.y, tower.origin.z + aside};
        EXPECT_TRUE(sim->command(fmt::format("tp {} {} {} {}", name, foot.x, foot.y, foot.z)));
        sim->step(ticks_per_second);
        bot.wait_for_view();
        return bot;
    }

    // Of the beams that a player who joins now is sent.
    std::vector<bot::Cell> beam_feet() {
        const client::Client& client =
            sim->lockstep().connect(lockstep::identity_of("late"), {.name = "late", .view = {16, 16, 16}});
        sim->step(3 * ticks_per_second);
        std::vector<bot::Cell> feet;
        for (const Beam& beam : *client.screens().beams()) {
            feet.push_back(bot::Point{beam.foot.x, beam.foot.y, beam.foot.z});
        }
        return feet;
    }

    static double blocks_between(const bot::Bot& bot, bot::Cell cell) {
        const bot::Point here = bot.position();
        return std::hypot(here.x - cell.x, here.y - cell.y, here.z - cell.z);
    }

    void travel(bot::Bot& bot, bot::Cell from, bot::Cell to) {
        bot.use(from);
        bot.wait_for_form("base:beacon");
        bot.press(fmt::format("go {},{},{}", to.x, to.y, to.z));
        sim->step(4 * ticks_per_second);
    }

    TemporaryFolder folder;
    std::unique_ptr<lockstep::BotSimulation> sim;
};

class BeaconJourney : public BeaconWorld, public testing::WithParamInterface<uint32_t> {};

TEST_P(BeaconJourney, LeadsFromTheSpawnToTheFirstBeaconAndOnToASecond) {
    start(GetParam());
    bot::Bot& ada = sim->join("ada");
    const std::optional<bot::Cell> first = goal_of(ada);
    ASSERT_TRUE(first) << "no tower is in sight of the spawn";

    const TimePoint set_out = sim->lockstep().now();
    ada.walk_to(bot::Spot::below(*first), 56);
    EXPECT_LT(to_seconds(sim->lockstep().now() - set_out), 600);
    TowerSolver solver(*sim, ada, *first);
    solver.climb_and_solve();
    ASSERT_TRUE(solver.is_lit());
    EXPECT_GE(ada.inventory()["crystal"], 1);
    RecordProperty("seconds_to_light", static_cast<int>(to_seconds(sim->lockstep().now() - set_out)));

    // A friend lights the next that she sees from there.
    const std::optional<bot::Cell> second = goal_of(ada);
    ASSERT_TRUE(second && second != first) << "no other tower is in sight of the first";
    bot::Bot& bob = join_at_foot("bob", tower_at(*second));
    TowerSolver friends_solver(*sim, bob, *second);
    friends_solver.climb_and_solve();
    ASSERT_TRUE(friends_solver.is_lit());

    travel(ada, *first, *second);
    EXPECT_LT(blocks_between(ada, *second), 4);
    EXPECT_TRUE(ada.on_ground());

    ASSERT_TRUE(sim->restart(lockstep::BotSimulation::Ending::crash));
    EXPECT_THAT(beam_feet(), testing::UnorderedElementsAre(*first, *second));
    bot::Bot& again = sim->join("ada");
    travel(again, *second, *first);
    EXPECT_LT(blocks_between(again, *first), 4);
}

INSTANTIATE_TEST_SUITE_P(Seeds, BeaconJourney, testing::Range(1U, is_long_run() ? 6U : 2U));

class BeaconTower : public BeaconWorld, public testing::WithParamInterface<const char*> {};

TEST_P(BeaconTower, CanBeClimbedAndLit) {
    start(1);
    const server::PlacePtr tower = places().nearest(GetParam(), {}, 32768, {});
    ASSERT_TRUE(tower);
    bot::Bot& ada = join_at_foot("ada", *tower);
    TowerSolver solver(*sim, ada, heart_of(*tower));
    solver.climb_and_solve();
    EXPECT_TRUE(solver.is_lit());
    EXPECT_THAT(beam_feet(), testing::ElementsAre(heart_of(*tower)));
}

std::vector<const char*> towers_to_try() {
    std::vector<const char*> kinds{"lyre_beacon", "chalice_beacon"};
    if (is_long_run()) {
        kinds.insert(kinds.end(),
                     {"spire_beacon", "ring_beacon", "gate_beacon", "hook_beacon", "island_beacon", "sea_beacon"});
    }
    return kinds;
}

INSTANTIATE_TEST_SUITE_P(Kinds, BeaconTower, testing::ValuesIn(towers_to_try()));

} // namespace
} // namespace farvox
