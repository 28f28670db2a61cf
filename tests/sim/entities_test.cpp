// What clients are told of the entities and the players around them.
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class SeenEntities : public testing::Test {
protected:
    ItemId item(std::string_view name) { return *sim.game().items().parse(name); }

    // Each has a cause of its own, so that none merge.
    Entity& drop_at(BlockPos cell) {
        Entities& entities = sim.game().entities();
        return entities.spawn({.kind = entities.drop_kind(),
                               .body = {feet_in(cell)},
                               .items = {item("brick"), 1},
                               .cause = {"ada", static_cast<int64_t>(entities.size())}});
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
};

TEST_F(SeenEntities, AThrowIsSeenInFlightAndEndsExactlyWhereTheServerHasItOnALossyLink) {
    Client& ada = sim.join("ada");
    Client& bob = sim.join("bob");
    sim.network.quality = {.delay = 40ms, .jitter = 30ms, .loss = 0.2};
    ASSERT_TRUE(sim.game().give("ada", "brick", 5));
    ada.set_input({.gaze = Gaze::from_degrees(90, 45)});
    sim.teleport(bob, "bob", near_spawn(0, 0, 9));
    ada.move_items(0, the_ground, 5);

    std::set<double> heights;
    std::vector<ShownEntity> shown;
    for (int frame = 0; frame < 200; ++frame) {
        sim.run_for(20ms);
        bob.entities().read_at(bob.others().shown_time(sim.now()), shown);
        std::ranges::for_each(shown, [&](const ShownEntity& drop) { heights.insert(drop.state.pose.position.y); });
    }
    ASSERT_GT(heights.size(), 25U) << "it is interpolated between ticks";
    EXPECT_GT(*heights.rbegin(), stage_spawn.y + 2);
    EXPECT_EQ(shown.at(0).state.pose.position.y, stage_spawn.y);
    EXPECT_EQ(sim.difference_from_server(bob), "");
}

TEST_F(SeenEntities, OnlyThoseInRangeAreKnownAndStillOnesCostNothing) {
    sim.fill(near_spawn(100, -1, 0), near_spawn(110, -1, 0), "stone");
    Client& ada = sim.join("ada");
    const auto bytes_in_a_second = [&] {
        const uint64_t before = ada.link_stats().bytes_received;
        sim.run_for(1s);
        return ada.link_stats().bytes_received - before;
    };
    sim.run_for(2s);
    const uint64_t quiet = bytes_in_a_second();

    const EntityId near = drop_at(near_spawn(10, 3, 0)).id;
    const EntityId far = drop_at(near_spawn(110, 0, 0)).id;
    sim.run_for(2s);
    ASSERT_EQ(ada.entities().latest().size(), 1U);
    EXPECT_EQ(ada.entities().latest()[0].id, near);
    EXPECT_LE(bytes_in_a_second(), quiet + quiet / 10);

    sim.teleport(ada, "ada", near_spawn(100, 0, 0));
    ASSERT_EQ(ada.entities().latest().size(), 1U);
    EXPECT_EQ(ada.entities().latest()[0].id, far);
}

TEST_F(SeenEntities, TheFurtherOneIsTheLessOftenItsMovesAreTold) {
    sim.fill(near_spawn(60, -1, 0), near_spawn(60, -1, 0), "stone");
    Client& ada = sim.join("ada");
    drop_at(near_spawn(5, 12, 0));
    drop_at(near_spawn(60, 12, 0));
    std::map<EntityId, std::set<double>> heights;
    sim.run_until(
        [&] {
            for (const EntityState& drop : ada.entities().latest()) {
                heights[drop.id].insert(drop.pose.position.y);
            }
            return false;
        },
        3s);
    ASSERT_EQ(heights.size(), 2U);
    EXPECT_GT(heights.begin()->second.size(), 2 * heights.rbegin()->second.size());
}

TEST_F(SeenEntities, AHeapOfThousandsFloodsNoLinkAndHidesNothingElse) {
    Client& ada = sim.join("ada");
    const EntityId apart = drop_at(near_spawn(28, 0, 28)).id;
    for (int n = 0; n < 5000; ++n) {
        drop_at(near_spawn(8 + n % 4, 1, n / 4 % 4));
    }
    const uint64_t before = ada.link_stats().bytes_received;
    sim.run_for(2s);
    EXPECT_EQ(ada.phase(), Phase::playing);
    EXPECT_LT(ada.link_stats().bytes_received - before, 64 * limits::kib);
    EXPECT_EQ(std::ranges::count(ada.entities().latest(), apart, &EntityState::id), 1);

    sim.teleport(ada, "ada", near_spawn(9, 0, 1));
    ASSERT_TRUE(sim.run_until([&] { return count_of(ada.inventory(), item("brick")) == inventory_slots * 64; }, 10s));
    sim.stop();
    sim.start();
    EXPECT_EQ(all_saved_entities(*sim.folder().store).size(), 5001U - inventory_slots * 64);
}

TEST_F(SeenEntities, WhatNoGraveTakesStaysWhereThePlayerDiedThoughTheColumnIsCrowded) {
    sim.game().events().follow<server::SpillEvent>(
        [this](const server::SpillEvent& /*event*/) { ASSERT_TRUE(sim.game().give("ada", "brick", 7)); });
    for (int n = 0; n < 1100; ++n) {
        drop_at(near_spawn(n % 10 - 15, 0, n / 10 % 10 - 15));
    }
    sim.fill(near_spawn(5, 300, 5), near_spawn(5, 300, 5), "stone");
    Client& ada = sim.join("ada");
    ASSERT_TRUE(sim.game().give("ada", "dirt", 1));
    ASSERT_TRUE(sim.game().teleport("ada", near_spawn(5, 340, 5)));
    ASSERT_TRUE(sim.run_until([&] { return ada.vitals().died; }));
    sim.run_for(2s);

    const std::vector<StoredEntity> rows = all_saved_entities(*sim.folder().store);
    ASSERT_EQ(rows.size(), 1101U);
    EXPECT_EQ(rows.back().items, "brick 7");
    EXPECT_NEAR(rows.back().position[1], stage_spawn.y + 301, 0.2); // on the grave
}

TEST_F(SeenEntities, APlayerIsAnEntityForAsLongAsTheyStay) {
    Client& ada = sim.join("ada");
    const Entity& entity = sim.game().players().begin()->second.entity;
    ada.set_input({.forward = Input::full, .gaze = Gaze::from_degrees(90, 0)});
    sim.run_for(3s);
    size_t found = 0;
    const BlockPos feet = block_at(entity.body.position);
    sim.game().entities().index(Layer::players).for_each_bucket(feet, feet, [&](const auto& bucket) {
        found += bucket.members.size();
    });
    EXPECT_GT(feet.x, stage_spawn.x + 10);
    EXPECT_EQ(found, 1U);

    ada.leave();
    sim.run_for(1s);
    EXPECT_EQ(sim.game().entities().size(), sim.game().entities().creatures().size()) << "the wild ones go later";
    EXPECT_TRUE(all_saved_entities(*sim.folder().store).empty());
}

TEST_F(SeenEntities, OthersSeeTheItemInTheHandAndInSurvivalNoOtherThanThat) {
    for (const GameMode mode : {GameMode::survival, GameMode::creative}) {
        sim.stop();
        sim.settings.mode = mode;
        sim.start();
        Client& ada = sim.join("ada");
        Client& bob = sim.join("bob");
        ASSERT_TRUE(sim.game().give("ada", "torch", 1));
        ada.hold(0, item("brick"));
        sim.run_for(500ms);
        EXPECT_EQ(bob.others().latest().at(0).held, item(mode == GameMode::creative ? "brick" : "torch"));
        ada.hold(1, UINT16_MAX);
        sim.run_for(500ms);
        EXPECT_EQ(bob.others().latest().at(0).held, no_item);
    }
}

} // namespace
} // namespace farvox
