// What mods read of players and do to them, and to their items.

#include "tests/unit/server/forms/modded_play.hpp"

namespace farvox {
namespace {

using ModsAndPlayers = ModdedPlay;
using ModsAndItems = ModdedPlay;
using Ending = lockstep::BotSimulation::Ending;

TEST_F(ModsAndPlayers, AreFoundReadAndSpokenTo) {
    bot::Bot& ada = play({R"(local all = farvox.players()
                             return #all, all[1] == p, all[2].name, all[2].role, farvox.player('ROOT') == all[2], farvox.player('cy'))",
                          R"(p:give('2 torch')
                 return p.position.x, p.eye.y, math.floor(p.look.yaw + 0.5), p.mode, p.is_bot, p.held.count, p:has_role('admin'))",
                          "p:tell('one\\ntwo\\27') farvox.broadcast('all')",
                          R"(local r = farvox.known_player('Root') return r.name, r.online, r:tell('x'),
                             farvox.known_player('cy'), r:give('stick'))",
                          "local told = 0 for _ = 1, 500 do told = told + (p:tell('x') and 1 or 0) end return told"});
    bot::Bot& root = sim->join("root");
    ada.look(90);
    sim->step(5);
    EXPECT_EQ(step(0), "2 true root admin true nil");
    EXPECT_EQ(step(1), "0.5 1.625 90 survival true 2 false");
    step(2);
    EXPECT_EQ(heard_by(ada), "one\ntwo\\x1b\nall\n");
    EXPECT_EQ(heard_by(root), "all\n");
    root.close();
    sim->step(20);
    EXPECT_EQ(step(3), "root false false nil false root is not in the world");
    EXPECT_EQ(step(4), "100");
}

TEST_F(ModsAndPlayers, EachHasAModeAndLosingFlightDoesNoHarm) {
    bot::Bot& ada = play({"p:set_mode('creative') p:teleport { x = 0, y = 0, z = 4 }", "p:set_mode(nil)"});
    bot::Bot& bob = sim->join("bob");
    step(0);
    EXPECT_EQ(ada.mode(), "creative");
    ada.place({2, 0, 4}, "brick");
    EXPECT_EQ(reason_of([&] { bob.place({2, 0, 0}, "brick"); }), "missing_items");
    ada.fly_to(bot::Cell{0, 30, 4});

    step(1);
    EXPECT_EQ(ada.mode(), "survival");
    sim->step(60);
    EXPECT_TRUE(ada.on_ground());
    EXPECT_EQ(ada.health(), 20);
    run("tp ada 0 10 4");
    sim->step(40);
    EXPECT_LT(ada.health(), 20);
}

TEST_F(ModsAndPlayers, AChangeOfSpeedCorrectsNoStep) {
    bot::Bot& ada =
        play({"local n = 0 farvox.every(0.1, function() n = n + 1 p:set_speed(n < 30 and 0.5 + n % 3 or 2) end)"});
    sim->lockstep().network.quality.delay = std::chrono::milliseconds(50);
    ada.control({.forward = 1});
    sim->step(40);
    const uint64_t corrections = ada.stats().corrections;
    step(0);
    sim->step(80);
    const double z = ada.position().z;
    sim->step(20);
    EXPECT_NEAR(z - ada.position().z, 9, 0.2);
    EXPECT_EQ(ada.stats().corrections, corrections);
}

TEST_F(ModsAndPlayers, ABotFindsItsWayAtAnySpeed) {
    bot::Bot& ada = play({"p:set_speed(0.5)", "p:set_speed(4)", "p:set_speed(8)", "p:set_speed(0)"});
    run("fill 3 0 -2 3 2 2 stone");
    run("fill 5 0 -20 5 0 20 stone");
    for (int number = 0; number < 3; ++number) {
        step(number);
        const bot::Cell goal{number % 2 == 0 ? 8 : 0, 0, 0};
        EXPECT_EQ(refusal_of([&] { ada.walk_to(goal); }), "accepted") << number;
    }
    step(3);
    EXPECT_NE(reason_of([&] { ada.walk_to(bot::Cell{10, 0, 0}); }), "accepted");
}

TEST_F(ModsAndPlayers, WhatAModSetIsSavedAndCountsOnlyWhileItRuns) {
    const std::vector<std::string> steps{"p:set_mode('creative') p:set_speed(0) p:set_speed(3, { keep = false })",
                                         "return p.mode, p.speed"};
    play(steps);
    step(0);
    EXPECT_EQ(step(1), "creative 3.0");
    sim->step(10);
    const auto can_walk = [&] {
        EXPECT_TRUE(sim->restart(Ending::crash));
        bot::Bot& ada = sim->join("ada");
        const double z = ada.position().z;
        ada.control({.forward = 1});
        sim->step(20);
        return std::pair(ada.mode(), z - ada.position().z > 1);
    };
    EXPECT_EQ(can_walk(), std::pair(std::string("creative"), false));
    std::filesystem::remove_all(Path(folder.path()) / "mods" / "m");
    EXPECT_EQ(can_walk(), std::pair(std::string("survival"), true));
    write_steps(steps);
    EXPECT_EQ(can_walk(), std::pair(std::string("creative"), false));
}

TEST_F(ModsAndPlayers, AModThatIsSwitchedOffLetsGoOfThem) {
    bot::Bot& ada =
        play({"p:set_mode('creative') p:set_hud('a', { text = 'A' }) p:show_form { title = 'T', widgets = {} }",
              "farvox.every(0, function() while true do end end)"});
    step(0);
    ASSERT_TRUE(ada.form());
    step(1);
    ASSERT_TRUE(sim->lockstep().run_until([&] { return status_of("m").state == server::ModStatus::State::off; }));
    sim->step(4);
    EXPECT_EQ(ada.mode(), "survival");
    EXPECT_FALSE(ada.form());
    EXPECT_EQ(std::ranges::count(ada.hud(), "m:a", &bot::HudElement::name), 0);
}

TEST_F(ModsAndPlayers, ArePlacedTurnedHealedAndHurt) {
    bot::Bot& ada =
        play({R"(p:teleport({ x = 40.25, y = 0, z = -3 }, { yaw = -90 })
                 p:set_health(7) p:set_respawn { x = -9, y = 0, z = 9 })",
              "return p.look.yaw % 360, p:hurt(2), p.health", "return p:hurt(99, { cause = 'cold', death = 'froze' })",
              "p:teleport { x = 0, y = 5000, z = 0 }", "p:set_speed(9)"},
             "farvox.follow('death', function(e) note(e.cause, e.player:hurt(1)) end)");
    step(0);
    sim->step(10);
    EXPECT_EQ(ada.position().x, 40.25);
    EXPECT_EQ(step(1), "270.0 true 5");
    EXPECT_EQ(ada.health(), 5);
    EXPECT_EQ(step(2), "true");
    EXPECT_EQ(heard_by(ada), "ada froze\n");
    EXPECT_EQ(notes(), "cold false");
    EXPECT_EQ(ada.block_position(), (bot::Cell{-9, 0, 9}));
    EXPECT_THAT(error_of(3), HasSubstr("outside the world"));
    EXPECT_THAT(error_of(4), HasSubstr("from 0 to 8"));
}

TEST_F(ModsAndItems, AreGivenAndTakenWholeOrNotAtAll) {
    bot::Bot& ada = play({"return p:give { 35 * 64 .. ' stone', { item = 'coal', count = 60 } }",
                          "return p:room_for('coal'), p:give { '2 coal', 'iron_ingot' }",
                          "return p:take { '5 coal', '3 stick' }", "return p:exchange('59 coal', 'stick')",
                          "return p:exchange('60 coal', 128 / 2 .. ' stick')", "return p:give_or_drop('70 brick')",
                          "p:set_slot(41, 'stick')", "p:set_slot(1, '65 stick')", "p:give('-1 stick')"});
    EXPECT_EQ(step(0), "true nil");
    EXPECT_EQ(step(1), "4 false there is no room for 1 iron ingot");
    EXPECT_EQ(step(2), "nil that takes 3 more sticks");
    EXPECT_EQ(step(3), "false there is no room for 1 stick");
    EXPECT_EQ(ada.inventory(), (bot::Items{{"stone", 35 * 64}, {"coal", 60}}));
    EXPECT_EQ(step(4), "true nil");
    EXPECT_EQ(ada.inventory(), (bot::Items{{"stone", 35 * 64}, {"stick", 64}}));
    EXPECT_EQ(step(5), "70");
    int dropped = 0;
    for (const bot::Dropped& drop : ada.drops()) {
        dropped += drop.amount;
    }
    EXPECT_EQ(dropped, 70);
    EXPECT_THAT(error_of(6), HasSubstr("no slot 41"));
    EXPECT_THAT(error_of(7), HasSubstr("at most 64"));
    EXPECT_THAT(error_of(8), HasSubstr("whole number"));
}

TEST_F(ModsAndItems, AStacksDataIsEachModsOwnAndTravelsWithIt) {
    write_steps(
        {"local s = p:take('stick')[1] local seen = s.data s.data = { mine = true } return seen, s.name, p:give(s)",
         "local s = p:slot(1) s.item = 'coal' p:give(s)", "p:give('stick[m:level=9]')"},
        "", "other");
    play({"return p:give { item = 'stick', name = 'Wand, 100%', data = { level = 3, runes = { 'a', 'b' } } }",
          "local s = p:slot(1) return s.name, s.data.level, s.data.runes[2], s.data.mine, p:count('stick'), p:count { "
          "item = 'stick', name = 'x' }"});
    EXPECT_EQ(step(0), "true nil");
    EXPECT_EQ(step(0, "other"), "nil Wand, 100% true nil");
    EXPECT_THAT(step(1, "other"), HasSubstr("error"));
    EXPECT_THAT(step(2, "other"), HasSubstr("error"));
    sim->step(10);
    ASSERT_TRUE(sim->restart(Ending::crash));
    sim->join("ada");
    EXPECT_EQ(step(1), "Wand, 100% 3 b nil 1 0");
}

TEST_F(ModsAndItems, MovedBetweenAPlayerAndAChestSurviveEveryCrash) {
    play({R"(p:give('50 coal'))",
          R"(local c = farvox.container { x = 2, y = 0, z = 0 }
             farvox.every(0, function() c:give(p:take('coal') or {}) end))",
          "local c = farvox.container { x = 2, y = 0, z = 0 } return c:count('coal') + p:count('coal'), "
          "c:count('coal') > 0"});
    run("setblock 2 0 0 chest");
    step(0);
    sim->step(10);
    sim->lockstep().steps_per_write = 3;
    for (int ticks = 10; ticks < 14; ++ticks) {
        step(1);
        sim->step(ticks);
        ASSERT_TRUE(sim->restart(Ending::crash));
        sim->join("ada");
        EXPECT_EQ(step(2), "50 true");
    }
}

TEST_F(ModsAndItems, HaveFactsAndRecipes) {
    play({"local i = farvox.item('iron_pickaxe') return i.title, i.max_stack, i.block, farvox.item('brick').block, "
          "farvox.item('none'), #farvox.items() > 50",
          "local r = farvox.recipes { makes = 'iron_ingot', station = 'furnace' }[1] return r.output.item, r.station, "
          "#r.inputs > 0, #farvox.recipes { uses = 'stick', makes = 'torch' } > 0",
          "return farvox.container { x = 0, y = -1, z = 0 }, farvox.container { x = 90000, y = 0, z = 0 }"});
    EXPECT_EQ(step(0), "Iron pickaxe 1 nil brick nil true");
    EXPECT_EQ(step(1), "iron_ingot furnace true true");
    EXPECT_EQ(step(2), "nil nil");
}

} // namespace
} // namespace farvox
