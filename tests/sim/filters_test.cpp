// Searching, rolling back and banning by filters.

#include "tests/sim/staff_fixture.hpp"

namespace farvox {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

std::string area_of(BlockPos low, BlockPos high) {
    return fmt::format("area:{},{},{},{},{},{}", low.x, low.y, low.z, high.x, high.y, high.z);
}

class Filtering : public StaffFixture {
protected:
    static constexpr BlockPos one = near_spawn(2, 0, 0);
    static constexpr BlockPos two = near_spawn(2, 0, 2);
    static constexpr BlockPos three = near_spawn(-2, 0, 0);
    static constexpr BlockPos chest = near_spawn(0, 0, 2);
    static constexpr BlockPos stash = near_spawn(0, 0, -2);

    Client& bob = sim.join("bob");
    Client& eve = sim.join("eve");
};

TEST_F(Filtering, ASearchFindsByPlayerKeyAreaTimeAndAction) {
    make_chest(chest, "0 coal 9\n");
    pass(hour);
    place(bob, "bob", one, "dirt");
    pass(hour);
    place(eve, "eve", three, "glass");
    dig(eve, one);
    take(eve, chest, 4);

    EXPECT_THAT(type(mia, "search since:90m"), StartsWith("4 changes: 3 by eve, 1 by bob\n"));
    EXPECT_THAT(type(mia, "search since:90m before:30m"),
                AllOf(StartsWith("1 change:"), HasSubstr("1h ago: bob placed dirt, at 18 2000 16")));
    EXPECT_THAT(type(mia, "search by:" + format_key(identity_of("bob").public_key())),
                StartsWith("1 change: 1 by bob"));
    EXPECT_THAT(type(mia, "search by:bob, eve action:dig"), AllOf(StartsWith("1 change:"), HasSubstr("eve dug dirt")));
    EXPECT_THAT(type(mia, "search by\uff1abob\uff0c mia\u3001eve action:dig"), StartsWith("1 change: 1 by eve"));
    EXPECT_THAT(console("search action:container except:mia since:10m"), HasSubstr("eve: took 4 coal, at 16 2000 18"));
    EXPECT_THAT(type(mia, "search near:30 lines:1"), AllOf(HasSubstr("by the server"), Not(HasSubstr("bob placed"))));
    EXPECT_THAT(type(mia, "search " + area_of(one, two)), StartsWith("2 changes:"));
    EXPECT_THAT(mia.screens().preview()->boxes, ElementsAre(Cuboid{one, one}, Cuboid{one, two}));
    EXPECT_EQ(type(mia, "search by:bob action:sign"), "the history has no such change");
    EXPECT_THAT(mia.screens().preview()->boxes, IsEmpty());
}

TEST_F(Filtering, AMistakeIsNamedAndChangesNothing) {
    place(bob, "bob", one, "dirt");
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"rollback near:5 confirm", "how far back"},
        {"rollback since:1h confirm", "say whose"},
        {"rollback near:5 sinse:1h confirm", "did you mean since"},
        {"rollback since:1h near:5 near:6 confirm", "there already"},
        {"rollback since:1h near:5 except:bbo confirm", "bbo"},
        {"rollback since:1h area:1,2,3 confirm", "two corners"},
        {"rollback since:1h region:town confirm", "no such region"},
        {"rollback bob 1h before:2h confirm", "no time is left"},
        {"rollback bob 1h action:burn confirm", "dig"},
        {"rollback confirm", "no rollback that you have previewed"},
        {"ban since:1h", "choose keys"},
        {"ban new:1h except eve", "nobody was banned"},
        {"ban new:1h except:bob eve", "nobody was banned"},
        {"ban new:1h raid except\uff1aeve", "nobody was banned"},
        {"ban by:bob,mia", "not below yours"}};
    for (const auto& [line, cause] : mistakes) {
        EXPECT_THAT(type(mia, line), AllOf(StartsWith("refused"), HasSubstr(cause))) << line;
    }
    EXPECT_THAT(console("search near:5"), HasSubstr("stands nowhere"));
    EXPECT_THAT(type(bob, "search by:eve"), HasSubstr("only the server's moderators"));
    EXPECT_EQ(at(one), "dirt");
    EXPECT_EQ(console("bans"), "nobody is banned or muted");
}

TEST_F(Filtering, AnAreaGoesBackForAllButStaffAndEachGetsTheirOwnItems) {
    make_chest(two, "");
    give("bob", "coal", 3);
    store(bob, two, 3);
    give("eve", "coal", 5);
    store(eve, two, 5);
    place(bob, "bob", one, "dirt");
    place(eve, "eve", one.beside(Face::up), "dirt");
    place(eve, "eve", three, "glass");
    place(mia, "mia", near_spawn(2, 0, 1), "brick");

    const std::string area = area_of(one, two.beside(Face::up));
    EXPECT_THAT(type(mia, "rollback since:1m " + area + " confirm"), HasSubstr("of 2 players (bob, eve)"));
    EXPECT_THAT((std::vector{at(one), at(one.beside(Face::up)), at(three), at(near_spawn(2, 0, 1))}),
                ElementsAre("air", "air", "glass", "brick"));
    EXPECT_EQ(carried("bob"), "0 coal 3\n1 dirt 1\n");
    EXPECT_EQ(carried("eve"), "0 coal 5\n1 dirt 1\n");

    type(mia, "undo");
    EXPECT_EQ(at(one), "dirt");
    EXPECT_EQ(items_in(two), "0 coal 8\n");
    EXPECT_EQ(carried("bob") + carried("eve"), "");
}

TEST_F(Filtering, NobodyPaysForWhatAnotherDugAndUsedUp) {
    sim.fill(one, one, "dirt");
    dig(bob, one);
    sim.teleport(bob, "bob", one);
    ASSERT_TRUE(sim.run_until([&] { return !carried("bob").empty(); }));
    sim.teleport(bob, "bob", stage_spawn);
    act(bob, bob.set_block(three, sim.state("dirt")));
    place(eve, "eve", two, "glass");
    give("eve", "dirt", 7);

    EXPECT_THAT(type(mia, "rollback since:1m confirm " + area_of(one, two)), StartsWith("refused"));
    EXPECT_THAT(type(mia, "rollback since:1m " + area_of(one, two) + " confirm"),
                HasSubstr("could not take back: 1 dirt"));
    EXPECT_EQ(carried("eve"), "0 dirt 7\n1 glass 1\n");
}

TEST_F(Filtering, LootThatChangedHandsThroughAChestIsFound) {
    make_chest(chest, "0 coal 9\n");
    take(bob, chest, 9);
    place(bob, "bob", stash, "chest");
    store(bob, stash, 9);
    take(eve, stash, 6);

    EXPECT_THAT(type(mia, "rollback by:bob,eve since:1m confirm"), Not(HasSubstr("could not")));
    EXPECT_EQ(items_in(chest), "0 coal 9\n");
    EXPECT_EQ(at(stash), "air");
    EXPECT_EQ(carried("bob") + carried("eve"), "0 chest 1\n");
}

TEST_F(Filtering, OneKindOfActionGoesBackWithItsItemsAlone) {
    make_chest(chest, "0 coal 9\n");
    make_chest(stash, "0 apple 2\n");
    place(bob, "bob", one, "glass");
    place(bob, "bob", two, "sign");
    act(bob, bob.write_sign(two, "mine"));
    take(bob, chest, 9);
    dig(bob, stash);

    type(mia, "rollback bob 1m action:dig confirm");
    EXPECT_EQ(items_in(stash), "0 apple 2\n");
    EXPECT_EQ(items_in(chest), "");
    EXPECT_EQ(at(one), "glass");
    EXPECT_EQ(carried("bob"), "0 coal 9\n");

    type(mia, "rollback bob 1m action:container confirm");
    EXPECT_EQ(items_in(chest), "0 coal 9\n");
    EXPECT_EQ(items_in(stash), "0 apple 2\n");
    EXPECT_EQ(*sim.game().get_sign(two), "mine");

    type(mia, "rollback bob 1m action:place confirm");
    EXPECT_EQ(at(one) + " " + at(two), "air air");
    EXPECT_THAT(carried("bob"), AllOf(HasSubstr("glass 1"), HasSubstr("sign 1"), Not(HasSubstr("coal"))));
}

TEST_F(Filtering, APreviewIsDrawnAndIsWhatConfirmDoesFromAnywhere) {
    sim.fill(two, two, "dirt");
    make_chest(chest, "0 coal 9\n");
    place(bob, "bob", one, "glass");
    dig(bob, two);
    take(bob, chest, 9);
    pass(50);

    EXPECT_THAT(type(mia, "rollback since:1m near:4"), HasSubstr("to do it, run: rollback confirm"));
    const PreviewPtr preview = mia.screens().preview();
    ASSERT_EQ(preview->blocks.size(), 2);
    EXPECT_TRUE(preview->blocks[0].pos == one && preview->blocks[0].state == air);
    EXPECT_TRUE(preview->blocks[1].pos == two && preview->blocks[1].state == sim.state("dirt"));
    EXPECT_EQ(preview->boxes.front(), (Cuboid{chest, chest}));
    EXPECT_EQ(mia.screens().markers()->back().label, "3 blocks");
    EXPECT_EQ(at(one), "glass");
    EXPECT_THAT(bob.screens().preview()->blocks, IsEmpty());

    place(eve, "eve", three, "glass");
    sim.teleport(mia, "mia", near_spawn(20, 0, 20));
    pass(50);
    EXPECT_THAT(type(mia, "rollback confirm"), StartsWith("rolled back 3 blocks of bob"));
    EXPECT_EQ(at(one) + " " + at(two) + " " + at(three), "air dirt glass");
    EXPECT_THAT(mia.screens().preview()->blocks, IsEmpty());
    EXPECT_THAT(type(mia, "rollback confirm"), StartsWith("refused"));
}

TEST_F(Filtering, NewKeysAreToldApartByTheHarmThatTheyDid) {
    place(bob, "bob", one, "dirt");
    make_chest(chest, "0 coal 9\n");
    pass(hour);
    Client& nina = sim.join("nina");
    Client& digger = sim.join("digger");
    Client& thief = sim.join("thief");
    Client& shouter = sim.join("shouter");
    dig(digger, one);
    place(digger, "digger", two, "dirt");
    take(thief, chest, 5);
    for (int line = 0; line < 12; ++line) {
        act(shouter, shouter.say("spam"));
    }
    dig(nina, two);
    place(nina, "nina", stash, "chest");
    give("nina", "apple", 2);
    store(nina, stash, 2);
    take(nina, stash, 2);
    act(nina, nina.say("hello"));

    const std::string listed = console("newcomers 10m");
    EXPECT_THAT(listed, AllOf(StartsWith("3 new keys did harm:"), HasSubstr("digger (0s ago): broke 1 of others"),
                              HasSubstr("thief (0s ago): took 5 from others"), HasSubstr("flooded 12 lines"),
                              HasSubstr("1 new key did no harm:\n  nina (0s ago): said 1 line, placed 1, dug 1"),
                              HasSubstr("ban new:10m except:nina"), Not(HasSubstr("bob"))));

    EXPECT_THAT(type(mia, "ban new:10m only:harmful 7d a raid"), StartsWith("banned 3 keys for 7 more days: a raid"));
    sim.run_for(200ms);
    EXPECT_EQ(thief.phase(), Phase::closed);
    EXPECT_THAT(type(nina, "players"), StartsWith("4 online"));
    EXPECT_THAT(type(mia, "unban new:10m except:thief"), StartsWith("2 keys may join again"));
    EXPECT_THAT(console("bans"), AllOf(StartsWith("thief is banned"), Not(HasSubstr("\n"))));
}

} // namespace
} // namespace farvox
