// What mods hear of and refuse, their timers and commands, and their calls to each other.

#include "tests/sim/mods_fixture.hpp"

namespace farvox {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class ModEvents : public ModdedWorld {
protected:
    // The mod gets `note(...)`, and the command `notes`, which prints what was noted and forgets it.
    void start_with(const std::string& code, GameMode mode = GameMode::creative) {
        write_code(
            "m",
            "local notes = {} local function note(...) notes[#notes + 1] = table.concat({...}, ' ') end "
            "farvox.command('notes', {}, function() local all = table.concat(notes, '; ') notes = {} return all end) " +
                code);
        start(mode);
        ASSERT_EQ(status_of("m").cause, "");
    }
};

TEST_F(ModEvents, GuardsRefuseWithTheirTextAndFollowersHearOnlyWhatHappened) {
    start_with(R"(
        for _, name in ipairs{'dig', 'place', 'use'} do
            farvox.on(name, function(e) if e.pos.x == 3 then return false, 'No ' .. name .. ' here.' end end)
            farvox.follow(name, function(e) note(name, e.player.name, e.pos.x, e.pos.y, e.block) end)
        end
        farvox.on('chat', function(e) return e.text ~= 'rude', 'Manners.' end)
        farvox.follow('chat', function(e) note(e.text) end))");
    run("setblock 3 0 3 chest");
    bot::Bot& ada = sim->join("ada");
    EXPECT_THAT(refusal_of([&] { ada.dig({3, -1, 0}); }), HasSubstr("No dig here."));
    EXPECT_THAT(refusal_of([&] { ada.place({3, 0, 0}, "stone"); }), HasSubstr("No place here."));
    EXPECT_THAT(refusal_of([&] { ada.use({3, 0, 3}); }), HasSubstr("No use here."));
    EXPECT_THAT(refusal_of([&] { ada.say("rude"); }), HasSubstr("Manners."));
    ada.place({4, 0, 0}, "chest");
    ada.use({4, 0, 0});
    ada.dig({4, 0, 0});
    ada.say("hello");
    EXPECT_EQ(run("notes"), "place ada 4 0 chest; use ada 4 0 chest; dig ada 4 0 chest; hello");
    EXPECT_EQ(run("getblock 3 0 0"), "air");
}

TEST_F(ModEvents, JoiningCanBeRefusedAndOneNameIsOneValue) {
    start_with(R"(
        local visits = {}
        farvox.on('join', function(e) return e.player.name ~= 'eve', 'Not you.' end)
        farvox.follow('join', function(e) visits[e.player] = (visits[e.player] or 0) + 1 note(visits[e.player], tostring(e.player.online)) end)
        farvox.on('leave', function(e) note('bye', e.player.name) end))");
    EXPECT_THAT(refusal_of([&] { sim->join("eve"); }), HasSubstr("Not you."));
    sim->join("ada").close();
    sim->step(5);
    sim->join("ada");
    EXPECT_EQ(run("notes"), "1 true; bye ada; 2 true");
}

TEST_F(ModEvents, CraftingHarmAndDeathCanBeRefused) {
    start_with(R"(
        farvox.on('craft', function(e) return e.item ~= 'stick', 'No sticks.' end)
        farvox.follow('craft', function(e) note(e.count, e.item) end)
        farvox.on('harm', function(e) return e.amount > 10 end)
        farvox.follow('harm', function(e) note(e.cause) end)
        farvox.on('death', function() return false end))",
               GameMode::survival);
    bot::Bot& ada = sim->join("ada");
    run("give ada oak_log 1");
    sim->step(3);
    ada.craft("oak_planks");
    EXPECT_THAT(refusal_of([&] { ada.craft("stick"); }), HasSubstr("No sticks."));
    run("tp ada 0 8 0");
    sim->step(60);
    EXPECT_EQ(ada.health(), 20);
    run("tp ada 0 60 0");
    sim->step(100);
    EXPECT_EQ(ada.health(), 1);
    EXPECT_EQ(run("notes"), "4 oak_planks; fall");
}

TEST_F(ModEvents, AreasAreEnteredLeftAndClosed) {
    start_with(R"(
        farvox.set_area('yard', {x = 10, y = -5, z = -9}, {x = 12, y = 9, z = 9})
        farvox.set_area('vault', {x = 22, y = 9, z = 9}, {x = 20, y = -5, z = -9})
        farvox.on('enter', function(e) return e.area ~= 'vault', 'Locked.' end)
        for _, name in ipairs{'enter', 'exit'} do farvox.follow(name, function(e) note(name, e.area) end) end)");
    bot::Bot& ada = sim->join("ada");
    ada.look(90);
    ada.control({.forward = 1});
    sim->step(200);
    EXPECT_LT(ada.position().x, 21);
    EXPECT_GT(ada.position().x, 18);
    EXPECT_THAT(heard_by(ada), HasSubstr("Locked."));
    EXPECT_EQ(run("notes"), "enter yard; exit yard");
}

TEST_F(ModEvents, TimersAndTasksRunInOrder) {
    start_with(R"(
        farvox.after(1, function() note('once', farvox.now()) end)
        farvox.after(0.5, function() note('never') end):cancel()
        local count, timer = 0, nil
        timer = farvox.every(0.4, function() count = count + 1 note('every', count) if count == 3 then timer:cancel() end end)
        farvox.task(function() note('task') farvox.wait(2) note('task again') end))");
    sim->step(100);
    EXPECT_EQ(run("notes"), "task; every 1; every 2; once 1.0; every 3; task again");
}

TEST_F(ModEvents, CommandsHaveTypedArgumentsRolesAndForms) {
    start_with(R"(
        farvox.command('pay', {role = 'builder', help = 'Pays', args = {{name = 'to', type = 'player'},
            {name = 'sum', type = 'integer', min = 1, max = 99}, {name = 'why', type = 'text', optional = true}}},
            function(player, args) return ('%s %s %d %s'):format(player and player.name, args.to.name, args.sum, args.why) end)
        farvox.command('pay', {role = 'builder', args = {{name = 'when', choices = {'later', 'never'}}}},
            function(_, args) return false, args.when end)
        farvox.command('mark', {args = {{name = 'at', type = 'position'}, {name = 'with', type = 'block'}}},
            function(_, args) return args.at.z .. args.with end)
        farvox.command('time', {}, function() return 'mine\27' end))");
    bot::Bot& ada = sim->join("ada");
    EXPECT_EQ(ada.command("pay ADA 5 for the fish"), "ada ada 5 for the fish");
    EXPECT_EQ(run("pay ada 7"), "nil ada 7 nil");
    EXPECT_THAT(run("pay ada 100"), HasSubstr("from 1 to 99"));
    EXPECT_EQ(run("pay never"), "error: never");
    EXPECT_EQ(run("mark 1,2,3 stone"), "3stone");
    EXPECT_THAT(refusal_of([&] { ada.command("mark 1 2 3 stone"); }), HasSubstr("admins"));
    EXPECT_THAT(ada.command("help pay"), HasSubstr("pay TO SUM [WHY]"));
    EXPECT_EQ(run("m:time"), "mine\\x1b");
    EXPECT_THAT(run("time"), Not(HasSubstr("mine")));
}

TEST_F(ModEvents, ModsCallEachOtherAndShareNothing) {
    write_code("bank", R"(
        secret = 1
        local kept
        farvox.export('keep', function(t, tell) kept = t t.changed = true return tell(t.list[2]), t.who end)
        farvox.export('fail', function() error('no funds') end))");
    write_code("shop", R"(
        local bank = farvox.mod('bank')
        farvox.command('try', {role = 'builder'}, function(player)
            local t = {list = {4, 5}, who = player}
            local doubled, who = bank.keep(t, function(n) return n * 2 end)
            return ('%s %s %s %s %s'):format(doubled, who == player, t.changed, secret, select(2, pcall(bank.fail)))
        end))",
               "'bank'");
    write_code("stranger", "farvox.mod('bank')");
    start();
    EXPECT_THAT(sim->join("ada").command("try"),
                testing::AllOf(StartsWith("10 true nil nil "), HasSubstr("bank/main.lua:5: no funds")));
    EXPECT_THAT(status_of("stranger").cause, HasSubstr("stranger/main.lua:1: farvox.mod: add \"bank\" to `depends`"));
}

TEST_F(ModEvents, APublicBehaviourServesThoseWhoMayNotBuild) {
    start_with(R"(
        farvox.behaviour('chest', {public = true, on_use = function(e)
            note(e.player.id, tostring(farvox.may_build(e.player, e.pos)), tostring(farvox.has_player(e.player.position)),
                 tostring(farvox.has_player(e.pos)), farvox.mode(), farvox.blocks()[1])
        end})
        farvox.behaviour('oak_gate', {on_use = function() note('gate') end}))");
    run("setblock 3 0 0 chest");
    run("setblock 3 0 2 oak_gate");
    bot::Bot& ada = sim->join("ada");
    ASSERT_THAT(run("role ada visitor"), Not(StartsWith("error")));
    ada.use({3, 0, 0});
    EXPECT_NE(refusal_of([&] { ada.use({3, 0, 2}); }), "accepted");
    EXPECT_EQ(run("notes"), "ada false true false creative acacia_button");
    EXPECT_FALSE(sim->lockstep().game().players().begin()->second.container);
}

// A rule has made its checks by the time that it asks.
TEST_F(ModEvents, AGuardThatChangesThingsMakesAndLosesNoItem) {
    start_with(R"(
        farvox.on('place', function(e) e.player:take('stone') end)
        farvox.on('craft', function(e) e.player:give('apple') end)
        farvox.on('container', function(e) e.player:take('coal') end)
        farvox.on('dig', function(e) farvox.set_block(e.pos, 'gold_block') end)
        farvox.on('access', function(e) if e.pos.z == 3 then e.player:take('brick') end end))",
               GameMode::survival);
    run("setblock 2 0 -2 chest");
    bot::Bot& ada = sim->join("ada");
    for (const char* item : {"stone", "oak_log", "coal", "brick"}) {
        run(fmt::format("give ada {} 1", item));
    }
    sim->step(3);
    EXPECT_NE(refusal_of([&] { ada.place({3, 0, 0}, "stone"); }), "accepted");
    EXPECT_NE(refusal_of([&] { ada.place({3, 0, 3}, "brick"); }), "accepted");
    ada.craft("oak_planks");
    refusal_of([&] { ada.store({2, 0, -2}, "coal"); });
    EXPECT_NE(refusal_of([&] { ada.dig({2, -1, 2}); }), "accepted");
    sim->step(40);
    EXPECT_EQ(ada.inventory(), (bot::Items{{"apple", 1}, {"oak_planks", 4}}));
    EXPECT_EQ(ada.chest({2, 0, -2}), bot::Items());
    EXPECT_EQ(run("getblock 2 -1 2"), "gold_block");
}

} // namespace
} // namespace farvox
