// Rollbacks and undos conserve items, cover a whole key, and catch what is still in motion.

#include "server/editing/revert_tasks.hpp"
#include "server/world/stored_stacks.hpp"
#include "tests/sim/last_hour.hpp"
#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

class Restitution : public testing::Test {
protected:
    std::string run(std::unique_ptr<Task> task) {
        std::optional<std::string> answer;
        sim.game().editor().submit({"root", "a command"}, std::move(task), [&](const Result<TaskReport>& report) {
            answer = report ? report->answer : "failed: " + report.error().message;
        });
        sim.run_until([&] { return answer.has_value(); });
        sim.run_for(200ms);
        return answer.value_or("no answer");
    }

    std::string roll_back(const std::string& name, bool confirmed = true) {
        return run(rollback_task({name, last_hour_of(sim, {name}), confirmed}));
    }
    void act(Client& client, RequestId id) { ASSERT_EQ(sim.outcome(client, id), Outcome::accepted); }
    void put(BlockPos pos, std::string_view text) { sim.fill(pos, pos, text); }
    std::string at(BlockPos pos) { return sim.game().registry()[*sim.game().get_block(pos)].name; }

    void give(const std::string& name, std::string_view item, uint16_t count) {
        ASSERT_TRUE(sim.game().give(name, item, count));
        sim.run_for(200ms);
    }

    void leave(Client& client) {
        client.leave();
        sim.run_for(200ms);
        sim.disconnect(client);
    }

    // The owner fills it by hand.
    void stock_chest(Client& owner, const std::string& name) {
        put(chest, "chest");
        give(name, "iron_ingot", 64);
        act(owner, owner.use_block(chest));
        act(owner, owner.move_items(0, other_side, 64));
    }

    void rob_chest(Client& thief) {
        act(thief, thief.use_block(chest));
        act(thief, thief.move_items(first_container_slot, other_side, 64));
    }

    // These two read world.db.
    int count_in(std::string_view stacks, std::string_view item) {
        const ItemBook& book = sim.game().items();
        return count_of(StoredStacks::read(stacks, inventory_slots, book).stacks, book.find(item));
    }

    int carried(const std::string& name, std::string_view item = "iron_ingot") {
        sim.run_for(200ms);
        return count_in(sim.folder().store->find_player(name)->value_or(StoredPlayer()).inventory, item);
    }

    int stored(BlockPos pos, std::string_view item = "iron_ingot") {
        sim.run_for(200ms);
        const std::vector<PlacedBlockData> all =
            *sim.folder().store->load_block_data(column_of(pos).x, column_of(pos).z);
        const auto found = std::ranges::find(all, pos, &PlacedBlockData::position);
        return found == all.end() ? 0 : count_in(found->data.bytes, item);
    }

    int lying(const Client& witness, std::string_view item = "iron_ingot") {
        sim.run_for(2s);
        int count = 0;
        for (const EntityState& drop : witness.entities().drops()) {
            count += drop.items.item == witness.items().find(item) ? drop.items.count : 0;
        }
        return count;
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
    const BlockPos chest = near_spawn(2, 0, 0);
};

TEST_F(Restitution, AStacksDataAndABlocksOwnFieldsGoBackWithIt) {
    const std::optional<BlockData> stocked =
        BlockData::of({{items_field, "0 coal 5 name=Lucky%20One\n"}, {"label", std::string_view("a\0b", 3)}});
    const auto saved = [&] {
        sim.run_for(200ms);
        const std::vector<PlacedBlockData> all =
            *sim.folder().store->load_block_data(column_of(chest).x, column_of(chest).z);
        return all.empty() ? std::nullopt : std::optional(all.front().data);
    };
    put(chest, "chest");
    ASSERT_TRUE(sim.game().editor().set_data({"root"}, chest, stocked));
    put(chest, "chest[facing=east]");

    Client& eve = sim.join("eve");
    give("eve", "coal", 7);
    rob_chest(eve);
    EXPECT_EQ(eve.inventory()[1].data.value("name"), "Lucky One");
    EXPECT_EQ(saved(), with_field(&*stocked, items_field, ""));

    roll_back("eve");
    EXPECT_EQ(carried("eve", "coal"), 7);
    EXPECT_EQ(saved(), stocked);

    ASSERT_TRUE(sim.game().set_block(chest, air, {"root"}));
    EXPECT_EQ(saved(), std::nullopt);
    run(undo_task());
    EXPECT_EQ(saved(), stocked);
}

TEST_F(Restitution, ATheftGoesBackFromAThiefWhoLeftAlsoAfterTheOwnerUsedTheChest) {
    Client& ada = sim.join("ada");
    stock_chest(ada, "ada");
    Client& eve = sim.join("eve");
    rob_chest(eve);
    leave(eve);
    give("ada", "stick", 1);
    act(ada, ada.move_items(0, other_side, 1));

    EXPECT_THAT(roll_back("eve", false), testing::HasSubstr("would take back: 64 iron_ingot"));
    EXPECT_EQ(carried("eve"), 64);
    const std::string answer = roll_back("eve");
    EXPECT_THAT(answer, testing::HasSubstr("took back: 64 iron_ingot"));
    EXPECT_THAT(answer, testing::Not(testing::HasSubstr("left alone")));
    EXPECT_EQ(std::tuple(stored(chest), stored(chest, "stick"), carried("eve")), std::tuple(64, 1, 0));
    EXPECT_THAT(roll_back("eve"), testing::StartsWith("nothing"));

    sim.stop();
    sim.start();
    run(undo_task());
    EXPECT_EQ(std::tuple(stored(chest), stored(chest, "stick"), carried("eve")), std::tuple(0, 1, 64));
    roll_back("eve");
    EXPECT_EQ(std::tuple(stored(chest), carried("eve")), std::tuple(64, 0));
}

TEST_F(Restitution, LootIsFoundInAStashOnTheGroundAndWithAnAccomplice) {
    Client& ada = sim.join("ada");
    stock_chest(ada, "ada");
    sim.teleport(ada, "ada", near_spawn(-12, 0, -12));
    Client& eve = sim.join("eve");
    rob_chest(eve);
    give("eve", "chest", 1);
    const BlockPos stash = near_spawn(-2, 0, 0);
    act(eve, eve.set_block(stash, sim.state("chest")));
    act(eve, eve.use_block(stash));
    act(eve, eve.move_items(0, other_side, 20));
    act(eve, eve.move_items(0, the_ground, 10));
    Client& mal = sim.join("mal");
    sim.teleport(mal, "mal", near_spawn(0, 0, -4));
    sim.run_for(3s);
    ASSERT_EQ(carried("mal"), 10);
    sim.teleport(eve, "eve", near_spawn(20, 0, 20));
    act(eve, eve.move_items(0, the_ground, 5));
    ASSERT_EQ(lying(eve), 5);

    EXPECT_THAT(roll_back("eve"), testing::Not(testing::HasSubstr("could not")));
    EXPECT_EQ(std::tuple(stored(chest), carried("eve"), carried("mal"), lying(eve)), std::tuple(64, 0, 0, 0));
    EXPECT_EQ(std::tuple(at(stash), carried("eve", "chest")), std::tuple("air", 1));

    run(undo_task());
    EXPECT_EQ(std::tuple(stored(chest), stored(stash), carried("eve"), carried("mal")), std::tuple(0, 20, 34, 10));
    EXPECT_EQ(carried("eve", "chest"), 0);
    EXPECT_EQ(count_of(mal.inventory(), mal.items().find("iron_ingot")), 10) << "whoever is online is told";
}

TEST_F(Restitution, WhatCannotBeFoundIsListedAndStaysOwing) {
    Client& ada = sim.join("ada");
    stock_chest(ada, "ada");
    Client& eve = sim.join("eve");
    rob_chest(eve);
    give("eve", "stick", 2);
    const std::span<const Recipe> recipes = sim.game().items().recipes();
    const auto pickaxe = std::ranges::find(recipes, sim.game().items().find("iron_pickaxe"),
                                           [](const Recipe& recipe) { return recipe.output.item; });
    act(eve, eve.craft(static_cast<uint16_t>(pickaxe - recipes.begin())));

    EXPECT_THAT(roll_back("eve"), testing::HasSubstr("containers still lack: 3 iron_ingot"));
    EXPECT_EQ(stored(chest), 61);
    give("eve", "iron_ingot", 10);
    roll_back("eve");
    EXPECT_EQ(std::tuple(stored(chest), carried("eve")), std::tuple(64, 7));
}

TEST_F(Restitution, ADugChestComesBackWithItsItemsAndTheSpillIsGone) {
    Client& ada = sim.join("ada");
    stock_chest(ada, "ada");
    sim.teleport(ada, "ada", near_spawn(-12, 0, -12));
    Client& eve = sim.join("eve");
    sim.teleport(eve, "eve", near_spawn(-3, 0, 0));
    act(eve, eve.set_block(chest, air));
    ASSERT_EQ(lying(eve), 64);

    roll_back("eve");
    EXPECT_EQ(std::tuple(at(chest), stored(chest), lying(eve), lying(eve, "chest")), std::tuple("chest", 64, 0, 0));
}

TEST_F(Restitution, BlocksThatWereMovedCostNothingAndThoseThatStayAreNotPaidFor) {
    const BlockPos moved = near_spawn(1, 0, 0);
    const BlockPos rebuilt = near_spawn(0, 0, 1);
    put(moved, "dirt");
    put(rebuilt, "dirt");
    Client& eve = sim.join("eve");
    act(eve, eve.set_block(moved, air));
    act(eve, eve.set_block(rebuilt, air));
    ASSERT_TRUE(sim.run_until([&] { return carried("eve", "dirt") == 2; }));
    act(eve, eve.set_block(near_spawn(-2, 0, 0), sim.state("dirt")));
    put(rebuilt, "brick");

    EXPECT_THAT(roll_back("eve"), testing::Not(testing::HasSubstr("could not")));
    EXPECT_EQ(std::tuple(at(moved), at(rebuilt), at(near_spawn(-2, 0, 0))), std::tuple("dirt", "brick", "air"));
    EXPECT_EQ(carried("eve", "dirt"), 1);
}

TEST_F(Restitution, UndoingAFloodTakesTheDropsOfWhatItWashedAway) {
    const BlockPos picked_up = near_spawn(1, 0, 0);
    const BlockPos left_lying = near_spawn(8, 0, 0);
    put(picked_up, "torch");
    put(left_lying, "torch");
    Client& ada = sim.join("ada");
    run(fill_task({near_spawn(5, 0, 0), near_spawn(5, 0, 0)}, sim.state("water")));
    sim.run_for(5s);
    ASSERT_EQ(std::tuple(carried("ada", "torch"), lying(ada, "torch")), std::tuple(1, 1));

    EXPECT_THAT(run(undo_task()), testing::HasSubstr("took back: 2 torch"));
    EXPECT_EQ(std::tuple(carried("ada", "torch"), lying(ada, "torch")), std::tuple(0, 0));
    EXPECT_EQ(at(picked_up) + at(left_lying), "torchtorch");
}

TEST_F(Restitution, SandThatIsStillFallingGoesToo) {
    for (const Duration delay : {0ms, 300ms, 900ms}) {
        sim.game().editor().submit({"eve", "fill"},
                                   fill_task({near_spawn(11, 60, 11), near_spawn(20, 60, 20)}, sim.state("sand")),
                                   [](const auto&) {});
        sim.run_for(delay);
        sim.steps_per_write = 30;
        EXPECT_THAT(roll_back("eve"), testing::HasSubstr("removed: 100 sand"));
        sim.steps_per_write = 1;
        sim.run_for(10s);
        EXPECT_EQ(run(fill_task({near_spawn(11, 0, 11), near_spawn(20, 60, 20)}, air)), "changed 0 blocks");
    }
}

TEST_F(Restitution, SandThatHasFallenToWhereItStaysIsNotRefunded) {
    Client& eve = sim.join("eve");
    give("eve", "sand", 1);
    act(eve, eve.set_block(near_spawn(2, 4, 0), sim.state("sand")));
    sim.run_for(3s);
    put(chest, "air");
    put(chest, "sand");

    roll_back("eve");
    EXPECT_EQ(std::tuple(at(chest), carried("eve", "sand")), std::tuple("sand", 0));
}

TEST_F(Restitution, AnUndoListsWhatAChestNoLongerHolds) {
    Client& ada = sim.join("ada");
    stock_chest(ada, "ada");
    rob_chest(sim.join("eve"));
    roll_back("eve");
    rob_chest(ada);

    EXPECT_THAT(run(undo_task()), testing::HasSubstr("could not take back: 64 iron_ingot"));
    EXPECT_EQ(std::tuple(carried("ada"), carried("eve")), std::tuple(64, 0));
}

TEST_F(Restitution, ARollbackCoversEveryNameThatItIsGiven) {
    for (const auto& [name, block] : {std::pair("eve", "glass"), {"evil", "brick"}, {"EVE2", "stone"}}) {
        ASSERT_TRUE(sim.game().set_block(chest, sim.state(block), {name}));
    }
    EXPECT_THAT(run(rollback_task({"eve", last_hour_of(sim, {"Eve", "evil", "eve2"}), true})),
                testing::StartsWith("rolled back 1 block of eve"));
    EXPECT_EQ(at(chest), "air");
}

} // namespace
} // namespace farvox
