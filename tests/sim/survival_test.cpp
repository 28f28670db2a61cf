#include "server/rules/combat/health.hpp"
#include "server/world/stored_stacks.hpp"
#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace farvox {

using namespace server;

namespace {

class Survival : public testing::Test {
protected:
    ItemId item(std::string_view name) { return *sim.game().items().parse(name); }
    int carried(const Client& client, std::string_view name) { return count_of(client.inventory(), item(name)); }
    void put(BlockPos pos, std::string_view text) { sim.fill(pos, pos, text); }

    void give(const std::string& name, std::string_view what, uint16_t count) {
        ASSERT_TRUE(sim.game().give(name, what, count));
        sim.run_for(100ms);
    }

    uint16_t recipe_for(std::string_view name) {
        const std::span<const Recipe> recipes = sim.game().items().recipes();
        const auto makes_it = [&](const Recipe& recipe) { return recipe.output.item == item(name); };
        return static_cast<uint16_t>(std::ranges::find_if(recipes, makes_it) - recipes.begin());
    }

    Duration time_to_dig(Client& client, BlockPos pos) {
        sim.run_for(100ms);
        const TimePoint began = sim.now();
        EXPECT_EQ(sim.outcome(client, client.set_block(pos, air)), Outcome::accepted);
        return sim.now() - began;
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
    const BlockPos beside = near_spawn(1, 0, 0);
};

TEST_F(Survival, DiggingTakesTimeAndStoneNeedsAPickaxe) {
    Client& ada = sim.join("ada");
    const Duration by_hand = 1ms * sim.game().registry()[sim.state("stone")].dig_ms;
    put(beside, "stone");
    EXPECT_GE(time_to_dig(ada, beside), by_hand);

    give("ada", "wooden_pickaxe", 1);
    put(beside, "stone");
    EXPECT_LT(time_to_dig(ada, beside), by_hand * 3 / 4);
    sim.run_for(200ms);
    EXPECT_EQ(carried(ada, "cobblestone"), 1);
}

TEST_F(Survival, AStoppedDigLeavesTheBlockAndLetsTheNextRequestThrough) {
    Client& ada = sim.join("ada");
    give("ada", "brick", 1);
    const RequestId dig = ada.set_block(near_spawn(1, -1, 0), air);
    const RequestId place = ada.set_block(near_spawn(2, 0, 0), sim.state("brick"));
    sim.run_for(300ms);
    EXPECT_GT(ada.digging(sim.now()).value_or(Digging()).progress, 0);
    EXPECT_FALSE(ada.answer(place));

    ada.stop_digging();
    EXPECT_EQ(sim.outcome(ada, dig), Outcome::cancelled);
    EXPECT_EQ(sim.outcome(ada, place), Outcome::accepted);
    EXPECT_EQ(ada.world().block(near_spawn(1, -1, 0)), sim.state("stone"));
    EXPECT_EQ(sim.outcome(ada, ada.set_block(near_spawn(3, 0, 0), sim.state("brick"))), Outcome::missing_items);
}

TEST_F(Survival, HarmOfAnyCauseReachesTheClientWithItsAttackerAndItsWords) {
    sim.stop();
    sim.settings.pvp = true;
    sim.start();
    Client& ada = sim.join("ada");
    sim.join("bob");
    ada.take_events();
    const PlayParts& play = sim.game().play();
    for (const int amount : {5, 15}) {
        hurt(play, *play.players.find("ada"), {{"spear", "bled out"}, amount, &play.players.find("bob")->entity},
             sim.now());
        sim.run_for(500ms);
    }

    std::vector<std::string> heard;
    for (const ClientEvent& event : ada.take_events()) {
        if (const auto* harm = std::get_if<event::Hurt>(&event)) {
            heard.push_back(fmt::format("{}, {}, {}: {}", harm->cause, harm->attacker, harm->health, harm->death_text));
        } else if (const auto* chat = std::get_if<event::Chat>(&event)) {
            heard.push_back(chat->text);
        }
    }
    std::ranges::sort(heard);
    EXPECT_EQ(heard, (std::vector<std::string>{"ada bled out at the hands of bob", "spear, bob, 15: ",
                                               "spear, bob, 20: You bled out at the hands of bob"}));
}

TEST_F(Survival, SmeltingNeedsAFurnaceAndAFailedCraftTakesNothing) {
    Client& ada = sim.join("ada");
    give("ada", "iron_ore", 2);
    give("ada", "coal", 2);
    EXPECT_EQ(sim.outcome(ada, ada.craft(recipe_for("iron_ingot"))), Outcome::needs_station);

    put(beside, "furnace");
    EXPECT_EQ(sim.outcome(ada, ada.craft(recipe_for("iron_ingot"), 3)), Outcome::missing_items);
    EXPECT_EQ(carried(ada, "iron_ore"), 2);
    EXPECT_EQ(sim.outcome(ada, ada.craft(recipe_for("iron_ingot"), 2)), Outcome::accepted);
    EXPECT_EQ(carried(ada, "iron_ingot"), 2);
    EXPECT_EQ(carried(ada, "iron_ore"), 0);
}

TEST_F(Survival, ADoorComesSwingsAndGoesAsOne) {
    Client& ada = sim.join("ada");
    give("ada", "door", 1);
    const auto property = [&](BlockPos pos, std::string_view key) {
        return sim.game().registry()[ada.world().block(pos).value_or(air)].property(key);
    };
    EXPECT_EQ(sim.outcome(ada, ada.set_block(beside, sim.state("door"))), Outcome::accepted);
    EXPECT_EQ(property(beside.beside(Face::up), "half"), "top");
    EXPECT_EQ(sim.outcome(ada, ada.use_block(beside.beside(Face::up))), Outcome::accepted);
    EXPECT_EQ(property(beside, "open"), "true");

    time_to_dig(ada, beside.beside(Face::up));
    sim.run_for(500ms);
    EXPECT_EQ(ada.world().block(beside), air);
    EXPECT_EQ(carried(ada, "door"), 1);
}

TEST_F(Survival, WalkingIntoALadderClimbsIt) {
    sim.fill(near_spawn(2, 0, 0), near_spawn(12, 4, 0), "stone");
    sim.fill(beside, near_spawn(1, 4, 0), "ladder[facing=west]");
    Client& ada = sim.join("ada");
    ada.set_input({.forward = Input::full, .gaze = Gaze::from_degrees(90, 0), .fly = true}); // flight is not granted
    sim.run_for(3s);

    EXPECT_EQ(ada.self().body().position.y, stage_spawn.y + 5);
    EXPECT_FALSE(ada.self().body().flying);
}

TEST_F(Survival, AFallHurtsFoodHealsAndBothAreRemembered) {
    Client& ada = sim.join("ada");
    give("ada", "apple", 2);
    EXPECT_EQ(sim.outcome(ada, ada.eat(0)), Outcome::not_hurt);
    for (const int height : {4, 16}) {
        ASSERT_TRUE(sim.game().teleport("ada", near_spawn(0, height, 0)));
        sim.run_for(2s);
        EXPECT_EQ(ada.vitals().health, full_health - (height - 4));
    }
    EXPECT_EQ(sim.outcome(ada, ada.eat(0)), Outcome::accepted);
    ASSERT_TRUE(sim.run_until([&] { return ada.all_saved(); }));

    sim.crash();
    sim.start();
    Client& again = sim.join("ada");
    EXPECT_EQ(again.vitals().health, full_health - 12 + again.items()[item("apple")].heals);
    EXPECT_EQ(carried(again, "apple"), 1);
}

TEST_F(Survival, TheDrownedAndTheBurnedWakeInBedAndLeaveGraves) {
    Client& ada = sim.join("ada");
    put(beside, "bed");
    EXPECT_EQ(sim.outcome(ada, ada.use_block(beside)), Outcome::accepted);

    for (const auto& [liquid, harm, x] : {std::tuple{"water", "drowning", 10}, {"lava", "burning", 20}}) {
        sim.fill(near_spawn(x - 1, 0, -1), near_spawn(x + 1, 2, 1), "glass");
        sim.fill(near_spawn(x, 0, 0), near_spawn(x, 1, 0), liquid);
        give("ada", "brick", 5);
        ASSERT_TRUE(sim.game().teleport("ada", near_spawn(x, 0, 0)));

        ASSERT_TRUE(sim.run_until([&] { return ada.vitals().died && carried(ada, "brick") == 0; }));
        EXPECT_EQ(ada.vitals().harm, harm);
        sim.run_for(1s);
        EXPECT_EQ(block_at(ada.self().body().position).x, beside.x);
        std::vector<Marker> graves = *ada.screens().markers();
        std::erase_if(graves, [](const Marker& marker) { return marker.icon != MarkerIcon::grave; });
        const BlockPos grave = block_at(graves.back().position);
        EXPECT_EQ(ada.world().block(grave), sim.state("grave"));
        EXPECT_THAT(std::string(field_of(sim.game().play().world.data(grave), items_field)),
                    testing::HasSubstr("0 brick 5"));
    }
}

TEST(StoredStacks, KeepsAnItemThatTheDataLacksUntilItReturns) {
    const ItemBook before({{}, {.name = "brick"}}, {});
    const ItemBook after({{}, {.name = "ruby"}, {.name = "brick"}}, {});
    const std::string kept = StoredStacks::read("0 ruby 3\n4 brick 7\n", 9, before).write(before);

    const StoredStacks stored = StoredStacks::read(kept, 9, after);
    EXPECT_EQ(stored.stacks[0], (ItemStack{1, 3}));
    EXPECT_EQ(stored.stacks[4], (ItemStack{2, 7}));
}

} // namespace
} // namespace farvox
