#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class Pausing : public testing::Test {
protected:
    static GameSettings local_world() {
        return {.mode = GameMode::survival, .spawn = stage_spawn, .owner = identity_of("ada").public_key()};
    }

    bool pauses(Client& client) {
        client.ask_for_pause(true);
        return sim.run_until([&] { return client.is_paused(); }, 1s);
    }

    double height_on_server() { return sim.game().players().begin()->second.mover.body().position.y; }

    Simulation sim{1, local_world()};
};

TEST_F(Pausing, TheOwnerDoesNotDrownAndTheDayAndTheWaterWait) {
    Client& ada = sim.join("ada");
    sim.fill(stage_spawn, near_spawn(0, 2, 0), "water");
    ASSERT_TRUE(pauses(ada));
    const double time_of_day = sim.game().time_of_day();
    const message::Vitals vitals = ada.vitals();

    sim.run_for(40s);
    EXPECT_EQ(sim.game().time_of_day(), time_of_day);
    EXPECT_EQ(ada.time_of_day(ada.world_time(sim.now())), time_of_day);
    EXPECT_EQ(ada.vitals().breath, vitals.breath);
    EXPECT_EQ(ada.vitals().health, full_health);
    EXPECT_EQ(ada.world().block(near_spawn(3, 0, 0)), air);

    ada.ask_for_pause(false);
    sim.run_for(3s);
    EXPECT_NEAR((sim.game().time_of_day() - time_of_day) * sim.settings.day_length_s, 3, 0.2);
    EXPECT_LT(ada.vitals().breath, vitals.breath);
    EXPECT_EQ(ada.vitals().health, full_health) << "nothing is made up for";
    EXPECT_NE(ada.world().block(near_spawn(3, 0, 0)), air);
}

TEST_F(Pausing, AFallStopsAndGoesOnWithoutAJump) {
    Client& ada = sim.join("ada");
    sim.teleport(ada, "ada", {500, 3000, 500});
    sim.run_for(1s);
    ASSERT_TRUE(pauses(ada));
    const double predicted = ada.self().body().position.y;
    const double on_server = height_on_server();
    const uint64_t corrections = ada.self().corrections();
    const double speed = -ada.self().body().velocity.y;
    ASSERT_GT(speed, 10);

    sim.run_for(10s);
    EXPECT_EQ(ada.self().body().position.y, predicted);
    EXPECT_EQ(height_on_server(), on_server);

    ada.ask_for_pause(false);
    ASSERT_TRUE(sim.run_until([&] { return ada.self().body().position.y != predicted; }));
    EXPECT_LT(predicted - ada.self().body().position.y, 3 * speed / steps_per_second);
    sim.run_for(1s);
    EXPECT_LT(height_on_server(), on_server - speed / 2);
    EXPECT_EQ(ada.self().corrections(), corrections);
}

TEST_F(Pausing, TheWorldGoesOnWhileAFriendIsInIt) {
    Client& ada = sim.join("ada");
    ASSERT_TRUE(pauses(ada));
    sim.run_for(20s);
    Client& bob = sim.join("bob");
    const double time_of_day = sim.game().time_of_day();
    sim.run_for(1s);
    EXPECT_FALSE(ada.is_paused());
    EXPECT_GT(sim.game().time_of_day(), time_of_day);

    sim.disconnect(bob);
    EXPECT_TRUE(sim.run_until([&] { return ada.is_paused(); }));
}

TEST_F(Pausing, NobodyElseCanPauseNotEvenAnAdminWhoIsAlone) {
    sim.stop();
    sim.settings.admins = {identity_of("bob").public_key()};
    sim.start();
    Client& ada = sim.join("ada");
    ASSERT_TRUE(pauses(ada));
    sim.disconnect(ada);
    EXPECT_FALSE(pauses(sim.join("bob")));

    sim.stop();
    sim.settings.owner.reset();
    sim.start();
    EXPECT_FALSE(pauses(sim.join("ada")));
}

TEST_F(Pausing, EditsAreSavedAndANewViewArrivesMeanwhile) {
    Client& ada = sim.join("ada");
    ASSERT_TRUE(pauses(ada));
    sim.fill(near_spawn(2, 0, 0), near_spawn(2, 0, 0), "brick");
    ada.set_view({.distance = 64, .detail = 64, .depth = 32});
    EXPECT_TRUE(sim.run_until([&] { return ada.view().settings.distance == 64 && ada.progress().complete(); }));
    sim.run_for(1s);

    sim.crash();
    sim.start();
    EXPECT_EQ(sim.join("ada").world().block(near_spawn(2, 0, 0)), sim.state("brick"));
}

} // namespace
} // namespace farvox
