// A bad mod costs only itself, with an honest bot playing beside it, and `reload` mends it.

#include "tests/sim/mods_fixture.hpp"

namespace farvox {
namespace {

using State = server::ModStatus::State;
using testing::HasSubstr;
using testing::Not;

class BadMod : public ModdedWorld {
protected:
    void start_beside_an_honest_mod(const std::string& code) {
        write_code("bad", code);
        write_code("good", "local n = 0 farvox.follow('place', function() n = n + 1 end)"
                           "farvox.command('placed', {}, function() return n end)");
        start();
    }

    void expect_honest_play() {
        bot::Bot& ada = sim->join("ada");
        for (int x = 2; x < 6; ++x) {
            ada.place({x, 0, 3}, "brick");
            sim->step(4);
        }
        EXPECT_EQ(run("placed"), "4");
        EXPECT_EQ(run("getblock 5 0 3"), "brick");
    }
};

struct Runaway {
    const char* name;
    const char* body;
    const char* cause;
};

class RunawayMod : public BadMod, public testing::WithParamInterface<Runaway> {};

TEST_P(RunawayMod, MeetsItsBudgetAndIsSwitchedOff) {
    start_beside_an_honest_mod(fmt::format("hoard = {{}}\nfarvox.every(0, function() {} end)", GetParam().body));
    expect_honest_play();
    sim->lockstep().run_until([&] { return status_of("bad").state == State::off; }, std::chrono::seconds(20));
    EXPECT_EQ(status_of("bad").state, State::off);
    EXPECT_THAT(run("mods"),
                testing::AllOf(HasSubstr("bad 1.0: off"), HasSubstr(GetParam().cause), HasSubstr("good 1.0: running")));
    EXPECT_EQ(status_of("bad").memory_bytes, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Each, RunawayMod,
    testing::Values(
        Runaway{"Loop", "while true do pcall(error) end", "bad/main.lua:2: over budget"},
        Runaway{"Pattern", "('a'):rep(40):find(('a*'):rep(8) .. 'b')", "over budget"},
        Runaway{"Memory", "hoard[#hoard + 1] = ('x'):rep(1000):rep(1000)", "out of memory"},
        Runaway{
            "Edits",
            "for i = 1, 1e9 do farvox.set_block({x = 20 + i % 9, y = 5, z = 0}, i % 2 == 0 and 'stone' or 'air') end",
            "over budget"},
        Runaway{"Entities", "while true do pcall(farvox.drop, {x = 40, y = 5, z = math.random(-20, 20)}, 'stick') end",
                "over budget"},
        Runaway{"Timers", "while true do pcall(farvox.after, 1000, print) end", "over budget"}),
    [](const auto& test) { return std::string(test.param.name); });

TEST_F(BadMod, HeavyTimersOnlyWait) {
    start_beside_an_honest_mod(
        "local n = 0 for _ = 1, 50 do farvox.after(0, function() for _ = 1, 5e5 do end n = n + 1 end) end "
        "farvox.command('done', {}, function() return n end)");
    sim->step(2);
    EXPECT_LT(std::stoi(run("done")), 30);
    expect_honest_play();
    sim->step(20);
    EXPECT_EQ(run("done"), "50");
}

TEST_F(BadMod, OneThatCannotWaitAndKeepsOnIsSwitchedOff) {
    start_beside_an_honest_mod("farvox.follow('dig', function() for _ = 1, 2.5e6 do end end)");
    std::vector<bot::Edit> digs;
    for (int x = -3; x <= 3; ++x) {
        digs.push_back({{x, -1, -4}, "air"});
    }
    sim->join("bob").place_all(digs);
    EXPECT_THAT(status_of("bad").cause, HasSubstr("more than its share"));
    expect_honest_play();
}

TEST_F(BadMod, TheCallerPaysForAFloodOfCalls) {
    write_code("library", "farvox.export('work', function() for _ = 1, 1000 do end end)");
    write_code("user",
               "local work = farvox.mod('library').work farvox.every(0, function() while true do work() end end)",
               "'library'");
    start();
    sim->step(20);
    EXPECT_EQ(status_of("user").state, State::off);
    EXPECT_EQ(status_of("library").state, State::running);
    EXPECT_EQ(status_of("library").overruns, 0);
}

TEST_F(BadMod, AnErrorReachesAdminsAndNobodyElse) {
    start_beside_an_honest_mod("farvox.follow('place', function(e)\n return e.nothing.here end)");
    bot::Bot& root = sim->join("root");
    bot::Bot& bob = sim->join("bob");
    expect_honest_play();
    EXPECT_THAT(heard_by(root),
                HasSubstr("Error in the mod bad: bad/main.lua:2: attempt to index a nil value (field 'nothing')"));
    EXPECT_THAT(heard_by(bob), Not(HasSubstr("bad")));
    EXPECT_EQ(status_of("bad").state, State::running);
    root.close();
    EXPECT_THAT(heard_by(sim->join("root")), HasSubstr("The mod bad had an error"));
}

TEST_F(BadMod, AMistakeInItsCodeStopsOnlyItAndWhatDependsOnIt) {
    write_code("needy", "", "'bad'");
    write_mod(folder.path(), "quoted", {{"main.lua", "\xEF\xBB\xBF-- saved by a word processor\r\nprint(“hi”)\r\n"}});
    start_beside_an_honest_mod("\nlocal x = = 1");
    EXPECT_THAT(status_of("bad").cause, HasSubstr("bad/main.lua:2: unexpected symbol"));
    EXPECT_THAT(status_of("needy").cause, HasSubstr("depends on bad"));
    EXPECT_THAT(status_of("quoted").cause, testing::AllOf(HasSubstr("quoted/main.lua:2:"), HasSubstr("curly quote")));
    expect_honest_play();
}

TEST_F(BadMod, ABrokenGuardRefusesUntilItIsReloadedOrRemoved) {
    const auto dig_as = [&](bot::Bot& bot, int x) { return refusal_of([&] { bot.dig({x, -1, 4}); }); };
    start_beside_an_honest_mod("farvox.on('dig', function() while true do end end) farvox.on('join', function() end)");
    bot::Bot& bob = sim->join("bob");
    for (int attempt = 0; attempt < 5; ++attempt) {
        EXPECT_THAT(dig_as(bob, 0), HasSubstr("the mod bad guards this"));
    }
    EXPECT_THAT(run("mods"), HasSubstr("refuses every dig, join"));
    EXPECT_THAT(refusal_of([&] { sim->join("eve"); }), HasSubstr("the mod bad guards this"));

    write_code("bad", "this does not compile");
    EXPECT_THAT(run("reload bad"), HasSubstr("error: "));
    EXPECT_NE(dig_as(bob, 0), "accepted");
    ASSERT_TRUE(sim->restart());
    bot::Bot& root = sim->join("root");
    EXPECT_THAT(dig_as(root, 0), HasSubstr("the mod bad guards this"));

    write_code("bad", "farvox.on('dig', function(e) assert(e.pos.x ~= 1) end)");
    EXPECT_THAT(run("reload bad"), Not(HasSubstr("error: ")));
    EXPECT_EQ(dig_as(root, 0), "accepted");
    EXPECT_NE(dig_as(root, 1), "accepted");

    std::filesystem::remove_all(folder.file("mods/bad"));
    EXPECT_THAT(run("reload bad"), Not(HasSubstr("error: ")));
    EXPECT_EQ(dig_as(root, 1), "accepted");
}

TEST_F(BadMod, ABehaviourFollowsTheReloadOfAnotherMod) {
    write_code("lib", "local n = 0 farvox.behaviour('count', {on_change = function() n = n + 1 end})"
                      "farvox.command('count', {}, function() return n end)");
    write_mod(folder.path(), "lib",
              {{"blocks.toml", "block = [{ name = 'b', texture = 'stone', behaviour = 'count' }]"}});
    write_mod(folder.path(), "app", {{"blocks.toml", "block = [{ name = 'a', texture = 'stone' }]"}}, "'lib'");
    start();
    write_mod(folder.path(), "app",
              {{"blocks.toml", "block = [{ name = 'a', texture = 'stone', behaviour = 'lib:count' }]"}}, "'lib'");
    EXPECT_EQ(run("reload app"), "reloaded app");
    run("setblock 3 0 3 app:a");
    sim->step(2);
    EXPECT_EQ(run("count"), "1");
}

TEST_F(BadMod, ReloadTakesNewCodeOrKeepsTheOld) {
    const auto version = [](int number, std::string_view more = "") {
        return fmt::format("farvox.export('version', function() return {} end)"
                           "farvox.command('v{}', {{}}, function() return 'here' end) {}",
                           number, number, more);
    };
    write_code("lib", version(1));
    write_code("app",
               "local lib = farvox.mod('lib') assert(lib.version() < 3, 'too new')"
               "farvox.command('which', {}, function() return lib.version() end)",
               "'lib'");
    start();
    bot::Bot& ada = sim->join("ada");

    write_code("lib", version(2, "error('half way')"));
    EXPECT_THAT(run("reload lib"), HasSubstr("half way"));
    write_code("lib", version(3));
    EXPECT_THAT(run("reload lib"), HasSubstr("too new"));
    EXPECT_EQ(run("which") + run("v1"), "1here");
    EXPECT_THAT(run("v2"), HasSubstr("no command"));

    write_code("lib", version(2));
    EXPECT_THAT(run("reload lib"), HasSubstr("app"));
    EXPECT_EQ(run("which") + run("v2"), "2here");
    EXPECT_THAT(run("v1"), HasSubstr("no command"));

    write_code("late", "farvox.command('late', {role = 'builder'}, function() return 'new' end)");
    run("reload late");
    EXPECT_EQ(ada.command("late"), "new");
}

} // namespace
} // namespace farvox
