// Whose a name is, and which character it plays.

#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

class Names : public testing::Test {
protected:
    // Runs until it is let in or refused.
    Client& knock(std::string_view key, const std::string& name, bool is_bot = false) {
        Client& client = sim.connect(identity_of(key), {.name = name, .view = small_view, .is_bot = is_bot});
        EXPECT_TRUE(sim.run_until([&] { return client.joined() || client.phase() == Phase::closed; }));
        sim.run_for(300ms);
        return client;
    }

    void leave(Client& client) {
        client.leave();
        sim.run_for(300ms);
        sim.disconnect(client);
    }

    void start_with_bricks(std::string_view key, const std::string& name, uint16_t count, bool is_bot = false) {
        Client& client = knock(key, name, is_bot);
        ASSERT_TRUE(sim.game().give(name, "brick", count));
        leave(client);
    }

    int bricks_of(std::string_view key, const std::string& name, bool is_bot = false) {
        Client& client = knock(key, name, is_bot);
        const int count = client.joined() ? count_of(client.inventory(), client.items().find("brick")) : -1;
        leave(client);
        return count;
    }

    void restart() {
        sim.stop();
        sim.start();
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
};

TEST_F(Names, APersonKeepsTheirCharacterUnderANewNameAndTheOldNameStaysTheirs) {
    Client& ada = sim.join("ada");
    ASSERT_TRUE(sim.game().give("ada", "brick", 7));
    sim.teleport(ada, "ada", near_spawn(9, 0, 9));

    Client& renamed = knock("ada", "countess");
    EXPECT_EQ(ada.closure().reason, CloseReason::replaced);
    EXPECT_EQ(block_at(renamed.self().body().position), near_spawn(9, 0, 9));
    ASSERT_TRUE(sim.game().give("countess", "brick", 1));

    restart();
    EXPECT_EQ(knock("eve", "ada").closure().reason, CloseReason::name_taken);
    EXPECT_EQ(knock("eve", "Countess").closure().reason, CloseReason::name_taken);
    EXPECT_EQ(bricks_of("ada", "ada"), 8);
    EXPECT_EQ(bricks_of("ada", "lovelace"), 8);
}

TEST_F(Names, BotsGetACharacterForEachNameWhichAPersonDoesNotTakeOver) {
    start_with_bricks("ada", "miner", 3, true);
    EXPECT_EQ(bricks_of("ada", "ada"), 0);
    start_with_bricks("ada", "ada", 5);
    EXPECT_EQ(bricks_of("ada", "mason", true), 0);
    EXPECT_EQ(bricks_of("ada", "miner", true), 3);
    EXPECT_EQ(bricks_of("ada", "countess"), 5);
}

TEST_F(Names, NobodyGetsOneThatLooksLikeAnothersOrTheServers) {
    knock("mason", "mason");
    for (const bool after_restart : {false, true}) {
        for (const char* twin : {"mаson", "MAS0N", "ΜΑSΟΝ"}) {
            const Closure& closure = knock("eve", twin).closure();
            EXPECT_EQ(closure.reason, CloseReason::name_taken) << after_restart;
            EXPECT_THAT(closure.text, testing::HasSubstr("looks like 'mason'"));
        }
        restart();
    }
    EXPECT_EQ(knock("eve", "server").closure().reason, CloseReason::bad_name);
    EXPECT_EQ(knock("eve", "Sеrver").closure().reason, CloseReason::bad_name);
    EXPECT_TRUE(knock("eve", "масон").joined());
}

TEST_F(Names, OneThatIsTypedWithItsAccentsApartIsTheSameName) {
    const std::string apart = "Nguye\u0302\u0303n";
    start_with_bricks("nguyen", apart, 3);
    restart();
    EXPECT_EQ(*sim.game().names_of(identity_of("nguyen").public_key()), std::vector<std::string>{"Nguyễn"});
    EXPECT_EQ(bricks_of("nguyen", "Nguyễn"), 3);
    EXPECT_EQ(knock("eve", apart).closure().reason, CloseReason::name_taken);
    EXPECT_EQ(knock("eve", "NGUYỄN").closure().reason, CloseReason::name_taken);
}

TEST_F(Names, AKeysVisitsAreThoseOfAllItsNames) {
    const auto date = std::make_shared<server::UnixTime>(1000);
    sim.settings.wall_clock = [date] { return *date; };
    restart();
    leave(knock("ada", "ada"));
    *date = 2000;
    leave(knock("eve", "eve"));
    Client& renamed = knock("ada", "countess");
    *date = 2500;
    leave(renamed);

    for (const bool after_restart : {false, true}) {
        const server::Players& players = sim.game().play().players;
        const server::Visits visits = *players.visits_of(identity_of("ada").public_key());
        EXPECT_EQ(std::pair(visits.first.value_or(0), visits.last.value_or(0)),
                  (std::pair<int64_t, int64_t>(1000, 2500)))
            << after_restart;
        EXPECT_THAT(*players.keys_first_seen_since(1500),
                    testing::ElementsAre(testing::Field(&server::FirstSeen::name, "eve")));
        restart();
    }
}

TEST_F(Names, ARebindLeavesTheOldKeyNoWayToTheCharacter) {
    start_with_bricks("stolen", "ada", 4);
    const Client& thief = knock("stolen", "thief");
    ASSERT_TRUE(sim.game().rebind("ada", identity_of("fresh").public_key()));
    sim.run_for(300ms);

    EXPECT_EQ(thief.closure().reason, CloseReason::kicked);
    EXPECT_EQ(bricks_of("stolen", "thief"), -1);
    EXPECT_EQ(bricks_of("stolen", "another"), 0);
    EXPECT_EQ(bricks_of("fresh", "ada"), 4);
}

TEST_F(Names, TheNewOwnerOfAWorldTakesTheirNameOverOnlyOnTheirFirstVisit) {
    start_with_bricks("giver", "sam", 6);
    start_with_bricks("friend", "kim", 2);
    sim.settings.owner = identity_of("heir").public_key();
    restart();

    EXPECT_EQ(bricks_of("heir", "sam"), 6);
    EXPECT_EQ(bricks_of("heir", "kim"), -1);
    EXPECT_TRUE(knock("heir", "sam").welcome().is_admin);
}

} // namespace
} // namespace farvox
