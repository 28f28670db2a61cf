// Claims and the world's border as clients meet them, their expiry, and their cost in great numbers.

#include "server/editing/stencil.hpp"
#include "server/land/land.hpp"
#include "server/rules/creatures/riding.hpp"
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace farvox {
namespace {

class LandInPlay : public testing::Test {
protected:
    GameSettings settings() {
        GameSettings chosen{.mode = GameMode::survival, .spawn = stage_spawn, .wall_clock = [this] { return date; }};
        chosen.land.claim_expiry_days = 2;
        return chosen;
    }

    Land& land() { return sim.game().land(); }
    Player& player(const std::string& name) { return *sim.game().play().players.find(name); }

    bool claim(const std::string& name, Plot plot) {
        std::optional<bool> is_claimed;
        const auto done = [&](const Result<>& result) { is_claimed = static_cast<bool>(result); };
        return land().claim(player(name), plot, done) && sim.run_until([&] { return is_claimed.has_value(); }) &&
               is_claimed == true;
    }

    // Of twelve bricks, by hand, from a ledge of one block.
    void build_wall(Client& client, const std::string& name, int32_t x) {
        const BlockPos feet{x, stage_spawn.y, stage_spawn.z};
        sim.fill(feet.beside(Face::down), feet.beside(Face::down), "stone");
        ASSERT_TRUE(sim.game().give(name, "brick", 12));
        sim.teleport(client, name, feet);
        for (int32_t index = 0; index < 12; ++index) {
            const BlockPos cell{x + 2, feet.y + index / 4, feet.z + index % 4};
            ASSERT_EQ(sim.outcome(client, client.set_block(cell, sim.state("brick"))), Outcome::accepted);
        }
    }

    void put_up_border(int32_t radius) {
        GameSettings changed = sim.game().settings();
        changed.land.border = WorldBorder{radius};
        sim.game().change_settings(changed);
        sim.run_for(500ms);
    }

    void pass_days(int64_t days) {
        date += days * seconds_per_day;
        sim.run_for(2s);
    }

    // The furthest east that the server has them, while they head that way.
    double head_east(Client& client, const std::string& name, Duration time) {
        double furthest = 0;
        client.set_input({.forward = Input::full, .gaze = Gaze::from_degrees(90, -10), .sprint = true});
        for (Duration passed{}; passed < time; passed += tick_duration) {
            sim.run_for(tick_duration);
            const Body& body = player(name).mover.body();
            furthest = std::max(furthest, body.position.x + body.shape.half_width);
        }
        return furthest;
    }

    static const Border* border_at(const Client& client, Plot plot) {
        const std::vector<Border>& all = *client.screens().borders();
        const auto found = std::ranges::find(all, box_of(plot), &Border::box);
        return found != all.end() ? &*found : nullptr;
    }

    UnixTime date = 1'800'000'000;
    Simulation sim{1, settings()};
};

TEST_F(LandInPlay, AClientHasTheClaimsNearItAndAllItsOwnJoinedUp) {
    const Client& ada = sim.join("ada");
    const Client& bob = sim.join("bob");
    ASSERT_TRUE(claim("ada", {3, 0}) && claim("ada", {4, 0}) && claim("ada", {500, 0}));
    sim.run_for(500ms);
    ASSERT_EQ(ada.screens().borders()->size(), 3U);
    ASSERT_EQ(bob.screens().borders()->size(), 2U);
    EXPECT_EQ(border_at(ada, {500, 0})->kind, BorderKind::own);
    EXPECT_EQ(border_at(bob, {3, 0})->kind, BorderKind::foreign);
    EXPECT_EQ(border_at(bob, {3, 0})->name, "ada");
    EXPECT_EQ(border_at(bob, {3, 0})->sides, 0b1101);

    ASSERT_TRUE(land().share(player("ada"), player("bob").key, "bob"));
    land().release({4, 0});
    sim.run_for(500ms);
    ASSERT_EQ(bob.screens().borders()->size(), 1U);
    EXPECT_EQ(border_at(bob, {3, 0})->kind, BorderKind::shared);
    EXPECT_EQ(border_at(bob, {3, 0})->sides, all_border_sides);
}

TEST_F(LandInPlay, TheBorderStopsAMountAsItsClientPredicts) {
    sim.fill(near_spawn(0, -1, -8), near_spawn(30, -1, 8), "stone");
    Client& ada = sim.join("ada");
    const PlayParts& play = sim.game().play();
    Entity& loper =
        play.entities.spawn({.kind = *play.entities.kinds().find("loper"), .body = {.position = feet_in(stage_spawn)}});
    ASSERT_TRUE(mount(play, player("ada"), loper));
    put_up_border(16);

    const uint64_t corrections = ada.self().corrections();
    EXPECT_EQ(head_east(ada, "ada", 3s), stage_spawn.x + 17);
    EXPECT_TRUE(player("ada").mover.body().riding);
    EXPECT_EQ(ada.self().corrections(), corrections);
}

TEST_F(LandInPlay, TheBorderStopsAGlider) {
    Client& ada = sim.join("ada");
    put_up_border(16);
    ASSERT_TRUE(sim.game().give("ada", "glider", 1));
    sim.run_for(300ms);
    ASSERT_TRUE(sim.game().teleport("ada", near_spawn(0, 60, 0)));
    ada.set_input({.gaze = Gaze::from_degrees(90, 0), .jump = true});
    ASSERT_TRUE(sim.run_until([&] { return ada.self().confirmed_body().gliding; }, 20s));
    EXPECT_EQ(head_east(ada, "ada", 3s), stage_spawn.x + 17);
}

TEST_F(LandInPlay, ClaimsExpireByTheDaysOnWhichTheServerRanWithoutTheirOwner) {
    sim.join("ada");
    sim.join("bob");
    ASSERT_TRUE(claim("ada", {3, 0}) && claim("bob", {4, 0}));
    sim.run_for(200ms);
    ASSERT_TRUE(sim.game().kick("bob", ""));

    pass_days(400);
    sim.stop();
    sim.start();
    sim.join("ada");
    pass_days(1);
    EXPECT_NE(land().claims().owner_of({4, 0}), nullptr);
    pass_days(1);
    EXPECT_EQ(land().claims().owner_of({4, 0}), nullptr);
    EXPECT_NE(land().claims().owner_of({3, 0}), nullptr);
}

TEST_F(LandInPlay, ABuildWithNoBuilderOnRecordIsNoStrangersToClaim) {
    sim.settings.records_history = false;
    sim.stop();
    sim.start();
    Client& ada = sim.join("ada");
    sim.join("bob");
    build_wall(ada, "ada", 100);
    EXPECT_FALSE(claim("bob", {3, 0}));
    EXPECT_TRUE(claim("bob", {4, 0}));
    ASSERT_TRUE(land().grant(player("ada").key, "ada", {3, 0}));
    EXPECT_FALSE(land().claims().owner_of({3, 0})->admits(player("bob").key));
}

TEST_F(LandInPlay, ABuildStaysItsBuildersToClaimWhenItsHistoryHasExpired) {
    Client& ada = sim.join("ada");
    sim.join("bob");
    build_wall(ada, "ada", 100);
    const Cuboid above{{100, stage_spawn.y + 20, 0}, {109, stage_spawn.y + 20, 9}};
    bool is_filled = false;
    sim.game().editor().submit({"bob", "fill"}, fill_task(above, sim.state("brick")),
                               [&](const Result<TaskReport>& report) { is_filled = report->changed_blocks == 100; });
    ASSERT_TRUE(sim.run_until([&] { return is_filled; }));
    sim.run_for(200ms);
    sim.fill({0, 3000, 0}, {0, 3000, 0}, "stone"); // the newest row never expires
    sim.run_for(500ms);
    ASSERT_GE(*sim.folder().store->prune_history({.before = INT64_MAX}, 1000), 12);
    ASSERT_TRUE(sim.folder().store->history().chunks_touched("ada", 0)->empty());
    EXPECT_FALSE(claim("bob", {3, 0}));
    EXPECT_TRUE(claim("ada", {3, 0}));
}

TEST_F(LandInPlay, ANewKeyTakesOverTheLandTheLocksAndTheInvitations) {
    Client& ada = sim.join("ada");
    sim.join("bob");
    const PublicKey lost = player("ada").key;
    const PublicKey found = identity_of("ada again").public_key();
    ASSERT_TRUE(claim("ada", {3, 0}) && claim("bob", {4, 0}) && land().share(player("bob"), lost, "ada"));
    const BlockPos chest{100, stage_spawn.y, 16};
    sim.fill(chest.beside(Face::down), chest, "chest");
    sim.teleport(ada, "ada", chest.beside(Face::up));
    ASSERT_TRUE(land().locks().lock(player("ada"), chest));
    land().hand_over(lost, found);
    sim.stop();
    sim.start();
    ASSERT_TRUE(sim.game().play().world.load_now(chunk_of(chest), sim.game().now()));
    ASSERT_NE(land().locks().owner_at(chest), nullptr);
    EXPECT_EQ(land().locks().owner_at(chest)->key, found);
    for (const Plot plot : {Plot{3, 0}, Plot{4, 0}}) {
        EXPECT_TRUE(land().claims().owner_of(plot)->admits(found));
        EXPECT_FALSE(land().claims().owner_of(plot)->admits(lost));
    }
}

TEST(ManyClaims, ASearchVisitsJustThoseWithinItsBox) {
    ClaimRecords stored;
    stored.owners[{}] = StoredLandowner{"ada"};
    for (int32_t index = 0; index < 10'000; ++index) {
        stored.claims[{index % 100 - 50, index / 100 - 50}] = StoredClaim{};
    }
    std::vector<Plot> visited;
    Claims(stored).for_each_within({48, -1}, {60, 0},
                                   [&](Plot plot, const Claim& /*claim*/) { visited.push_back(plot); });
    EXPECT_EQ(visited, (std::vector<Plot>{{48, -1}, {48, 0}, {49, -1}, {49, 0}}));
}

} // namespace
} // namespace farvox
