// Nobody starts, comes back or stays in a place that buries, kills or traps them.

#include "tests/sim/simulation.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace farvox {
namespace {

class SafePlace : public testing::Test {
protected:
    static BlockPos feet_of(const Client& client) { return block_at(client.self().body().position); }

    static double blocks_from(const Client& client, BlockPos pos) {
        return glm::distance(client.self().body().position, feet_in(pos));
    }

    // Counts the deaths of the next ten seconds.
    int deaths_of(Client& client) {
        sim.run_for(10s);
        const auto is_death = [](const ClientEvent& event) {
            const auto* hurt = std::get_if<event::Hurt>(&event);
            return hurt != nullptr && hurt->died;
        };
        return static_cast<int>(std::ranges::count_if(client.take_events(), is_death));
    }

    void leave(Client& client) {
        client.leave();
        sim.run_for(20ms);
        sim.disconnect(client);
    }

    void protect(BlockPos low, BlockPos high) {
        ASSERT_TRUE(sim.game().moderate([&](ModerationRecords& records) -> Result<> {
            records.regions["town"] = {low, high};
            return {};
        }));
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
    const BlockPos home = near_spawn(15, 0, 15);
};

TEST_F(SafePlace, ANewcomerStartsBesideAShaftOrLavaOrOnTopOfWhatWasBuilt) {
    sim.fill(near_spawn(0, -1, 0), near_spawn(0, -1, 0), "air");
    Client& ada = sim.join("ada");
    EXPECT_EQ(deaths_of(ada), 0);
    EXPECT_EQ(blocks_from(ada, stage_spawn), 1);

    sim.fill(near_spawn(-2, -2, -2), near_spawn(2, -2, 2), "stone");
    sim.fill(near_spawn(-2, -1, -2), near_spawn(2, -1, 2), "lava");
    Client& bob = sim.join("bob");
    EXPECT_EQ(deaths_of(bob), 0);
    EXPECT_EQ(bob.vitals().health, full_health);
    EXPECT_EQ(blocks_from(bob, stage_spawn), 3);

    sim.fill(near_spawn(-15, -1, -15), near_spawn(15, 29, 15), "stone");
    EXPECT_EQ(feet_of(sim.join("cy")), near_spawn(0, 30, 0));
}

TEST_F(SafePlace, ABedInLavaIsDiedOfOnce) {
    Client& ada = sim.join("ada");
    const BlockPos bed = near_spawn(3, 0, 0);
    sim.fill(bed, bed, "bed");
    ASSERT_EQ(sim.outcome(ada, ada.use_block(bed)), Outcome::accepted);
    sim.fill(near_spawn(2, 1, -1), near_spawn(4, 4, 1), "glass");
    sim.fill(near_spawn(3, 1, 0), near_spawn(3, 3, 0), "lava");
    ASSERT_TRUE(sim.game().teleport("ada", near_spawn(3, 1, 0)));

    EXPECT_EQ(deaths_of(ada), 1);
    EXPECT_EQ(ada.vitals().health, full_health);
    EXPECT_LT(blocks_from(ada, bed), 3);
}

TEST_F(SafePlace, WhoeverWasBuiltOverOrWalledInInsideARegionComesBackFree) {
    protect(near_spawn(8, -5, 8), near_spawn(22, 20, 22));
    for (const char* inside : {"stone", "air"}) {
        sim.fill(near_spawn(12, 0, 12), near_spawn(18, 6, 18), "air");
        Client& ada = sim.join("ada");
        sim.teleport(ada, "ada", home);
        leave(ada);
        sim.fill(near_spawn(12, 0, 12), near_spawn(18, 6, 18), "stone");
        sim.fill(near_spawn(13, 0, 13), near_spawn(17, 2, 17), inside);

        Client& back = sim.join("ada");
        EXPECT_EQ(blocks_from(back, home), 4) << inside;
        leave(back);
    }
}

TEST_F(SafePlace, ASealedHutOfOnesOwnIsLeftAsHome) {
    Client& ada = sim.join("ada");
    sim.teleport(ada, "ada", home);
    leave(ada);
    sim.fill(near_spawn(14, 0, 14), near_spawn(16, 2, 16), "stone");
    sim.fill(home, home.beside(Face::up), "air");
    EXPECT_EQ(feet_of(sim.join("ada")), home);
}

TEST_F(SafePlace, SomeoneWhoIsBuriedIsFreedButNotIntoAVault) {
    Client& ada = sim.join("ada");
    sim.teleport(ada, "ada", home);
    sim.fill(near_spawn(10, 0, 10), near_spawn(20, 8, 20), "obsidian");
    sim.fill(near_spawn(17, 0, 15), near_spawn(17, 1, 15), "air");
    sim.run_for(1s);
    EXPECT_EQ(blocks_from(ada, home), 6);
}

TEST_F(SafePlace, ASpawnInOpenAirHoldsInCreativeAndNotInSurvival) {
    sim.settings.spawn = near_spawn(0, 60, 0);
    sim.stop();
    sim.start();
    Client& ada = sim.join("ada");
    EXPECT_EQ(feet_of(ada), stage_spawn);
    EXPECT_EQ(deaths_of(ada), 0);

    sim.settings.mode = GameMode::creative;
    sim.stop();
    sim.start();
    EXPECT_EQ(sim.join("bob").welcome().body.position, feet_in(near_spawn(0, 60, 0)));
}

TEST_F(SafePlace, LeavingCancelsNeitherAFallNorTheLackOfBreath) {
    Client* ada = &sim.join("ada");
    for (const double leaves_at : {3.0, 0.4}) {
        const int before = ada->vitals().health;
        ASSERT_TRUE(sim.game().teleport("ada", near_spawn(0, 12, 0)));
        const auto height = [&] {
            return sim.game().players().begin()->second.mover.body().position.y - stage_spawn.y;
        };
        ASSERT_TRUE(sim.run_until([&] { return height() <= leaves_at; }));
        sim.stop();
        sim.start();
        ada = &sim.join("ada");
        sim.run_for(1s);
        EXPECT_EQ(before - ada->vitals().health, 8) << leaves_at;
    }

    sim.fill(near_spawn(14, 0, 14), near_spawn(16, 3, 16), "glass");
    sim.fill(home, near_spawn(15, 2, 15), "water");
    ASSERT_TRUE(sim.game().teleport("ada", home));
    ASSERT_TRUE(sim.run_until([&] { return ada->vitals().breath == 5; }));
    leave(*ada);
    EXPECT_LE(sim.join("ada").vitals().breath, 5);
}

} // namespace
} // namespace farvox
