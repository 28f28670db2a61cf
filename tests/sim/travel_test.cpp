// Gliding, rowing and riding over a slow link: as predicted, with the terrain ahead, and safe at every ending.

#include "server/rules/creatures/riding.hpp"
#include "server/stream/stream_order.hpp"
#include "tests/sim/mods_fixture.hpp"
#include "tests/sim/simulation.hpp"

#include <glm/geometric.hpp>

namespace farvox {
namespace {

constexpr LinkQuality slow_link{.delay = 50ms, .jitter = 10ms, .loss = 0.02};

// How far a world is loaded from a body, in the direction that it moves.
double loaded_ahead(const BlockSource& world, const Body& body) {
    const glm::dvec3 way = glm::normalize(glm::dvec3(body.velocity.x, 0, body.velocity.z));
    double blocks = 0;
    while (world.sky_height(block_at(body.position + way * (blocks + 1)))) {
        ++blocks;
    }
    return blocks;
}

TEST(TheWayAhead, IsSentAfterTheGroundAndBeforeTheHorizon) {
    const View view{{16, 0, 16}, {8192, 128}};
    const PieceKey ground{{0, 0, 0}};
    const PieceKey ahead{{0, 3, 0}};
    const PieceKey aside{{0, 0, -3}};
    const PieceKey horizon{{view.settings.top_level(), 1, 0}};
    std::vector<PieceKey> pieces{aside, horizon, ahead, ground};
    sort_for_sending(pieces, view, {}, {100, 0});
    EXPECT_EQ(pieces, (std::vector{ground, ahead, horizon, aside}));
    sort_for_sending(pieces, view, {});
    EXPECT_EQ(pieces[1], horizon);
}

class Travel : public testing::Test {
protected:
    struct Trip {
        double top_speed = 0;
        double least_on_client = INFINITY; // loaded ahead, in blocks
        double least_on_server = INFINITY;
        uint64_t corrections = 0;
    };

    Player& player() { return *sim.game().play().players.find("ada"); }

    // Falls from there until the glider is open.
    void take_off(Client& ada, BlockPos from, Gaze gaze) {
        ASSERT_TRUE(sim.game().give("ada", "glider", 1));
        sim.run_for(300ms);
        ASSERT_TRUE(sim.game().teleport("ada", from));
        ada.set_input({.gaze = gaze, .jump = true});
        ASSERT_TRUE(sim.run_until([&] { return ada.self().confirmed_body().gliding; }, 20s));
        sim.run_for(1s);
    }

    // The gaze swings from side to side. What it measures goes into the test's XML report.
    Trip travel(Client& ada, Input input, Duration time) {
        const uint64_t corrections = ada.self().corrections();
        const uint16_t course = input.gaze.yaw;
        Trip trip;
        for (int tick = 0; tick < time / tick_duration; ++tick) {
            input.gaze.yaw = static_cast<uint16_t>(course + std::lround(sine(tick * 500) * angle_turn / 12));
            ada.set_input(input);
            sim.run_for(tick_duration);
            const Body& body = player().mover.body();
            trip.top_speed = std::max(trip.top_speed, std::hypot(body.velocity.x, body.velocity.z));
            if (std::hypot(body.velocity.x, body.velocity.z) > Abilities().sprint_speed) {
                trip.least_on_client = std::min(trip.least_on_client, loaded_ahead(ada.world(), ada.self().body()));
                trip.least_on_server = std::min(trip.least_on_server, loaded_ahead(sim.game().play().world, body));
            }
        }
        trip.corrections = ada.self().corrections() - corrections;
        RecordProperty(
            "trip", fmt::format("top speed {:.1f}, least ahead {} on the client and {} on the server, {} corrections",
                                trip.top_speed, trip.least_on_client, trip.least_on_server, trip.corrections));
        return trip;
    }

    const bool is_long = std::getenv("FARVOX_LONG") != nullptr;
    const ViewSettings view = is_long ? ViewSettings{8192, 128} : ViewSettings{128, 128, 32};
    const Duration trip_time = is_long ? 60s : 6s;
    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
};

TEST_F(Travel, ADiveIsPredictedAndTheTerrainStaysAheadAt100MsWithLoss) {
    Client& ada = sim.join("ada", view);
    sim.network.quality = slow_link;
    sim.workers.steps_per_job = 4;
    take_off(ada, near_spawn(0, 10, 0), Gaze::from_degrees(270, 0));

    const Trip trip = travel(ada, {.gaze = Gaze::from_degrees(270, -30)}, trip_time);
    EXPECT_GT(trip.top_speed, 28);
    EXPECT_GT(trip.least_on_client, 96);
    EXPECT_GT(trip.least_on_server, 32);
    EXPECT_EQ(trip.corrections, 0U);
}

TEST_F(Travel, AMountIsPredictedAndTheTerrainStaysAheadAt100MsWithLoss) {
    sim.fill(near_spawn(0, -1, -30), near_spawn(is_long ? 700 : 80, -1, 30), "stone");
    Client& ada = sim.join("ada", view);
    const PlayParts& play = sim.game().play();
    Entity& loper =
        play.entities.spawn({.kind = *play.entities.kinds().find("loper"), .body = {.position = feet_in(stage_spawn)}});
    ASSERT_TRUE(mount(play, player(), loper));
    sim.network.quality = slow_link;
    sim.workers.steps_per_job = 4;
    sim.run_for(1s);

    const Trip trip = travel(ada, {.forward = Input::full, .gaze = {angle_quarter}, .sprint = true}, trip_time);
    EXPECT_GT(trip.top_speed, 11);
    EXPECT_GT(trip.least_on_client, 96);
    EXPECT_GT(trip.least_on_server, 8);
    EXPECT_EQ(trip.corrections, 0U);
}

TEST_F(Travel, LiftIsPredictedAndOthersSeeTheWing) {
    sim.fill(near_spawn(-30, 60, -140), near_spawn(-4, 60, 10), "stone");
    sim.fill(near_spawn(-3, -1, -140), near_spawn(28, -1, 10), "stone");
    Client& ada = sim.join("ada", {128, 128, 32});
    const Client& bob = sim.join("bob");
    sim.network.quality = slow_link;
    take_off(ada, near_spawn(0, 20, 0), {});

    const double height = ada.self().body().position.y;
    const uint64_t corrections = ada.self().corrections();
    sim.run_for(4s);
    EXPECT_GT(ada.self().body().position.y, height + 15);
    EXPECT_EQ(ada.self().corrections(), corrections);
    const OtherPlayer seen = bob.others().latest().at(0);
    EXPECT_TRUE(seen.pose.value_or(Pose()).gliding);
    EXPECT_EQ(seen.held, bob.items().find("glider"));
}

TEST_F(ModdedWorld, OnlyARealCrashHurtsAGlider) {
    start(GameMode::survival);
    bot::Bot& ada = sim->join("ada");
    run("fill 40 0 -2 40 40 2 stone");
    run("give ada glider");
    const auto health_after = [&](std::string_view from, double pitch) {
        run(fmt::format("tp ada {}", from));
        ada.look(90, pitch);
        ada.control({.jump = true});
        sim->step(20);
        ada.control({});
        EXPECT_TRUE(sim->lockstep().run_until([&] { return ada.on_ground(); }));
        sim->step(6);
        return ada.health();
    };
    EXPECT_EQ(health_after("0 30 0", 0), full_health);
    EXPECT_EQ(ada.position().x, 40 - player_shape.half_width);
    EXPECT_EQ(health_after("0 40 10", -30), full_health);
    EXPECT_NEAR(health_after("0 80 10", -90), 10, 2);
}

TEST_F(Travel, WhoeverLeavesInFlightComesBackInFlight) {
    Client& ada = sim.join("ada");
    take_off(ada, near_spawn(0, 100, 0), Gaze::from_degrees(90, -80));
    ada.leave();
    sim.run_for(300ms);

    const Client& again = sim.join("ada");
    sim.run_for(3s);
    EXPECT_TRUE(again.self().confirmed_body().gliding);
    EXPECT_GT(again.self().body().velocity.y, -3);
}

class Boating : public ModdedWorld {
protected:
    Boating() {
        start(GameMode::survival);
        run("fill 2 -3 -8 70 -1 8 water");
    }

    bot::Bot& launch_with(const std::string& name) {
        bot::Bot& rower = sim->join(name);
        run("give " + name + " boat");
        sim->step(4);
        rower.use_item("boat", bot::Cell{2, -1, 0});
        sim->step(10);
        rower.use_entity(rower.entities().at(0));
        sim->step(6);
        return rower;
    }

    void row_east(bot::Bot& rower, int ticks) {
        rower.look(90);
        rower.control({.forward = 1, .sprint = true});
        sim->step(ticks);
        rower.control({});
    }
};

TEST_F(Boating, ABotRowsAFriendWhoTakesTheOarsWhenItLeaves) {
    bot::Bot& bob = sim->join("bob");
    bot::Bot& ada = launch_with("ada");
    bob.use_entity(bob.entities().at(0));
    EXPECT_THAT(refusal_of([&] { sim->join("eve").use_entity(bob.entities().at(0)); }),
                testing::HasSubstr("both seats"));
    row_east(ada, 60);
    sim->step(10);
    EXPECT_GT(bob.position().x, 20);
    EXPECT_NEAR(bob.position().x, ada.position().x, 2);

    ada.close();
    sim->step(40);
    row_east(bob, 160);
    bob.dismount();
    sim->step(20);
    EXPECT_GT(bob.position().x, 71);
    EXPECT_EQ(bob.position().y, 0);
}

TEST_F(Boating, ACrashLeavesOneBoatAndItsRowerInIt) {
    bot::Bot& ada = launch_with("ada");
    row_east(ada, 110);
    ASSERT_TRUE(sim->restart(lockstep::BotSimulation::Ending::crash));

    bot::Bot& again = sim->join("ada");
    sim->step(20);
    EXPECT_EQ(again.entities().size(), 1U);
    EXPECT_FALSE(again.inventory().contains("boat"));
    EXPECT_TRUE(again.riding());
    EXPECT_GT(again.position().x, 20);
}

TEST_F(Travel, RowingIsPredictedAt100MsWithLoss) {
    sim.fill(near_spawn(-2, -2, -31), near_spawn(is_long ? 701 : 81, -1, 31), "stone");
    sim.fill(near_spawn(-1, -1, -30), near_spawn(is_long ? 700 : 80, -1, 30), "water");
    Client& ada = sim.join("ada", view);
    const PlayParts& play = sim.game().play();
    Entity& boat = play.entities.spawn(
        {.kind = *play.entities.kinds().find("boat"), .body = {.position = feet_in(near_spawn(2, 0, 0))}});
    ASSERT_TRUE(mount(play, player(), boat));
    sim.network.quality = slow_link;
    sim.workers.steps_per_job = 4;
    sim.run_for(1s);

    const Trip trip = travel(ada, {.forward = Input::full, .gaze = {angle_quarter}, .sprint = true}, trip_time);
    EXPECT_GT(trip.top_speed, 9);
    EXPECT_GT(trip.least_on_client, 96);
    EXPECT_EQ(trip.corrections, 0U);
    EXPECT_NEAR(boat.gaze.yaw_degrees(), Gaze{player().mover.body().heading}.yaw_degrees(), 3);
}

TEST_F(ModdedWorld, AModsGliderIsDataAndTheBestOneOpens) {
    const auto write_glider = [&](const std::string& mod, std::string_view keys) {
        write_mod(
            folder.path(), mod,
            {{"items.toml", fmt::format("item = [{{ name = 'wing', icon = 'glider', glider = {{ {} }} }}]", keys)}});
    };
    write_glider("swift", "speed = 30, ratio = 30, coat = 'storm'");
    write_glider("hasty", "speed = 50");
    write_glider("plaid", "coat = 'tartan'");
    start(GameMode::survival);
    EXPECT_THAT(status_of("hasty").cause, testing::HasSubstr("`top_speed`, 42, must be above its `speed`"));
    EXPECT_THAT(status_of("plaid").cause, testing::HasSubstr("'tartan', which glider lacks"));

    bot::Bot& ada = sim->join("ada");
    run("give ada glider");
    run("give ada swift:wing");
    run("tp ada 0 100 0");
    ada.control({.jump = true});
    sim->step(160);
    const bot::Point before = ada.position();
    sim->step(20);
    EXPECT_NEAR(before.z - ada.position().z, 30, 1);
    EXPECT_NEAR(before.y - ada.position().y, 1, 0.2);
}

TEST_F(ModdedWorld, ABotClimbsARopeAndGlidesFromTheTop) {
    start(GameMode::survival);
    bot::Bot& ada = sim->join("ada");
    run("fill -3 0 -7 3 19 -4 stone");
    run("give ada climbing_rope");
    run("give ada glider");
    sim->step(4);
    ada.look_at({0.5, 19.5, -3});
    ada.use_item("climbing_rope");

    ada.look(0);
    ada.control({.forward = 1});
    ASSERT_TRUE(sim->lockstep().run_until([&] { return ada.position().z < -8; }, 20s));
    EXPECT_GT(ada.position().y, 18);
    ada.control({.jump = true});
    sim->step(20);
    ada.control({});
    ASSERT_TRUE(sim->lockstep().run_until([&] { return ada.on_ground(); }, 30s));
    sim->step(4);
    EXPECT_LT(ada.position().z, -100);
    EXPECT_EQ(ada.health(), full_health);
}

} // namespace
} // namespace farvox
