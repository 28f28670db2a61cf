// The difficulty, and what bots can do about hunger, beds, graves and the journal.

#include "tests/sim/mods_fixture.hpp"

namespace farvox {
namespace {

using bot::Cell;
using testing::HasSubstr;

class Living : public ModdedWorld {
protected:
    client::Client& connect_as_release_1(const std::string& name, bool is_bot) {
        client::Client& client = sim->lockstep().connect(
            lockstep::identity_of(name), {.name = name, .view = {16, 16, 16}, .is_bot = is_bot, .shows_forms = false});
        sim->step(2 * ticks_per_second);
        return client;
    }

    void fall_to_death(bot::Bot& bot, int x) {
        run(fmt::format("tp {} {} 40 0", bot.name(), x));
        ASSERT_TRUE(sim->lockstep().run_until([&] { return bot.inventory().empty(); }));
    }
};

TEST_F(Living, AGameOfRelease1IsToldToUpdateOnceSomethingCouldAttackIt) {
    start();
    const client::Client& game = connect_as_release_1("ada", false);
    const client::Client& old_bot = connect_as_release_1("robot", true);
    for (const char* line : {"difficulty hard", "difficulty peaceful", "mode survival"}) {
        run(line);
        sim->step(2 * ticks_per_second);
        EXPECT_EQ(game.phase(), client::Phase::playing) << line;
    }
    run("difficulty normal");
    const client::Client& latecomer = connect_as_release_1("bob", false);

    EXPECT_THAT(game.closure().text, HasSubstr("Update the game"));
    EXPECT_THAT(latecomer.closure().text, HasSubstr("Update the game"));
    EXPECT_FALSE(latecomer.joined());
    EXPECT_EQ(old_bot.phase(), client::Phase::playing);
    EXPECT_EQ(old_bot.rules(), (message::WorldRules{GameMode::survival, Difficulty::normal}));
}

TEST_F(Living, ABotEatsSleepsAndReadsItsJournal) {
    write_code("fast",
               "farvox.command('fast', {}, function() farvox.mod('base').spend_food(farvox.player('ada'), 9) end)");
    start(GameMode::survival);
    bot::Bot& ada = sim->join("ada");
    run("difficulty normal");
    run("give ada apple 2");
    run("setblock 2 0 0 bed");
    sim->step(2 * ticks_per_second);
    EXPECT_EQ(ada.difficulty(), "normal");
    EXPECT_THAT(refusal_of([&] { ada.eat("apple"); }), HasSubstr("You are full"));
    run("fast");
    sim->step(2 * ticks_per_second);
    EXPECT_EQ(ada.food(), 11);
    ada.eat("apple");
    EXPECT_EQ(ada.food(), 14);

    EXPECT_THAT(refusal_of([&] { ada.sleep({2, 0, 0}); }), HasSubstr("cannot sleep"));
    run("time 20:00");
    ada.sleep({2, 0, 0});
    EXPECT_NEAR(ada.time_of_day(), 0.25, 0.01);

    std::vector<std::string> reached;
    const std::vector<bot::JournalGoal> goals = ada.journal();
    for (const bot::JournalGoal& goal : goals) {
        if (goal.reached) {
            reached.push_back(goal.id);
        }
    }
    EXPECT_THAT(reached, testing::ElementsAre("eat", "bed", "dawn"));
    EXPECT_EQ(goals.size(), 45U);
    EXPECT_FALSE(ada.form());
}

TEST_F(Living, AGraveAndItsItemsAreThereOnceWheneverThePowerFails) {
    start(GameMode::survival);
    sim->join("ada");
    run("give ada brick 70");
    for (int ticks = 0; ticks < 4; ++ticks) {
        ASSERT_TRUE(sim->restart(lockstep::BotSimulation::Ending::crash));
        bot::Bot& ada = sim->join("ada");
        sim->step(3 * ticks_per_second); // a fall that the crash has cut short ends
        if (!ada.graves().empty()) {
            EXPECT_EQ(ada.graves(), (std::vector<Cell>{{20, 0, 0}}));
            ada.recover_grave();
        }
        EXPECT_EQ(ada.inventory(), (bot::Items{{"brick", 70}}));
        EXPECT_EQ(run("getblock 20 0 0"), "air");
        EXPECT_TRUE(ada.drops().empty());
        fall_to_death(ada, 20);
        sim->step(ticks);
    }
}

} // namespace
} // namespace farvox
