// Inspecting, spectating, a player's own mode, and looking into an inventory.

#include "tests/sim/staff_fixture.hpp"

namespace farvox {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class Staff : public StaffFixture {
protected:
    static constexpr BlockPos here = near_spawn(2, 0, 0);
    static constexpr BlockPos chest = near_spawn(0, 0, 2);

    static std::vector<std::string> history_panel(const Client& client) {
        std::vector<std::string> rows;
        for (const HudElement& element : *client.screens().hud()) {
            for (const HudRow& row : element.name == "staff:history" ? element.rows : std::vector<HudRow>()) {
                rows.push_back(row.value.empty() ? row.text : row.text + ", " + row.value);
            }
        }
        return rows;
    }

    static bool knows_of(const Client& client, std::string_view name) {
        return std::ranges::any_of(client.others().latest(),
                                   [&](const OtherPlayer& other) { return other.info.name == name; });
    }

    size_t bodies_in_index() {
        size_t count = 0;
        sim.game()
            .entities()
            .index(Layer::players)
            .for_each_bucket(near_spawn(-30, -30, -30), near_spawn(30, 30, 30),
                             [&](const SpatialIndex::Bucket& bucket) { count += bucket.members.size(); });
        return count;
    }

    Client& bob = sim.join("bob");
};

TEST_F(Staff, AClickShowsTheHistoryOfABlockOrAChestAndChangesNothing) {
    place(bob, "bob", chest, "chest");
    give("bob", "iron_ingot", 5);
    store(bob, chest, 5);
    pass(120);
    take(bob, chest, 2);
    place(bob, "bob", here, "dirt");

    type(mia, "inspect");
    EXPECT_TRUE(mia.is_inspecting());
    act(mia, mia.use_block(chest));
    EXPECT_THAT(history_panel(mia),
                ElementsAre("bob, 0s ago", "took 2 iron ingot", "bob, 2m ago", "put in 5 iron ingot", "placed chest"));
    EXPECT_THAT(mia.screens().preview()->boxes, ElementsAre(Cuboid{chest, chest}));
    EXPECT_FALSE(mia.container());

    EXPECT_EQ(sim.outcome(mia, mia.set_block(here, air)), Outcome::not_allowed);
    EXPECT_THAT(history_panel(mia), ElementsAre("bob, 0s ago", "placed dirt"));
    EXPECT_EQ(at(here), "dirt");

    type(mia, "inspect");
    EXPECT_THAT(history_panel(mia), IsEmpty());
    dig(mia, here);
    EXPECT_THAT(type(bob, "inspect"), HasSubstr("only the server's moderators"));
}

TEST_F(Staff, ASpectatorIsNowhereForOthersAndTouchesNothing) {
    const PlayerId id = mia.welcome().player;
    ASSERT_TRUE(sim.game().screens().markers.set(nullptr, "test", {.name = "test:mia", .player = id}));
    const auto has_marker = [&] { return std::ranges::count(*bob.screens().markers(), id, &Marker::player) > 0; };
    sim.run_for(200ms);
    ASSERT_TRUE(knows_of(bob, "mia") && has_marker());
    ASSERT_EQ(bodies_in_index(), 2);

    type(mia, "spectate");
    sim.run_for(200ms);
    EXPECT_FALSE(knows_of(bob, "mia") || has_marker());
    EXPECT_FALSE(knows_of(sim.join("eve"), "mia"));
    EXPECT_EQ(bodies_in_index(), 2);
    EXPECT_TRUE(knows_of(mia, "bob"));
    EXPECT_THAT(type(bob, "players"), AllOf(StartsWith("2 online"), Not(HasSubstr("mia"))));
    EXPECT_THAT(console("players"), HasSubstr("spectating"));
    EXPECT_EQ(sim.outcome(bob, bob.hit_player(id)), Outcome::nothing_there);

    console(fmt::format("tp mia {} {} {}", here.x, here.y, here.z));
    sim.game().play().drops.add(here, *sim.game().items().parse_stack("coal", 1), {});
    sim.run_for(2s);
    EXPECT_EQ(carried("mia"), "");
    place(bob, "bob", here, "glass");
    sim.run_for(1s);
    EXPECT_EQ(block_at(mia.self().body().position), here);
    EXPECT_EQ(sim.outcome(mia, mia.eat(0)), Outcome::not_allowed);

    type(mia, "spectate");
    sim.run_for(200ms);
    EXPECT_TRUE(knows_of(bob, "mia") && has_marker());
    EXPECT_EQ(block_at(mia.self().body().position), stage_spawn);
    EXPECT_EQ(mia.welcome().mode, GameMode::survival);
}

TEST_F(Staff, ASpectatorPassesThroughBlocksAndJoinsUnseenUntilDemoted) {
    type(mia, "spectate bob");
    sim.run_for(200ms);
    mia.set_input({.fly_speed = 3, .sneak = true});
    ASSERT_TRUE(sim.run_until([&] { return mia.self().body().position.y < stage_spawn.y - 4; }, 5s));
    leave(mia);

    bob.take_events();
    Client& again = sim.join("mia");
    sim.run_for(1s);
    EXPECT_LT(again.self().body().position.y, stage_spawn.y - 3);
    EXPECT_TRUE(std::ranges::none_of(bob.take_events(), [](const ClientEvent& event) {
        return std::holds_alternative<event::Joined>(event) || std::holds_alternative<event::Left>(event);
    }));

    console("role mia builder");
    sim.run_for(500ms);
    EXPECT_TRUE(knows_of(bob, "mia"));
    EXPECT_EQ(block_at(again.self().body().position), stage_spawn);
    EXPECT_FALSE(again.is_inspecting() || again.welcome().abilities.may_fly);
}

TEST_F(Staff, APlayersOwnModeIsKeptAndCanBeSetWhileTheyAreAway) {
    EXPECT_THAT(type(mia, "gamemode creative"), HasSubstr("only admins"));
    type(mia, "spectate");
    EXPECT_THAT(type(mia, "fill ~2 ~ ~ ~3 ~ ~ brick"), HasSubstr("stop spectating"));
    type(mia, "spectate");
    console("gamemode creative bob");
    sim.run_for(100ms);
    EXPECT_EQ(bob.welcome().mode, GameMode::creative);
    EXPECT_EQ(mia.welcome().mode, GameMode::survival);
    leave(bob);
    EXPECT_THAT(sim.folder().store->find_player("bob")->value_or(StoredPlayer()).overrides, HasSubstr("mode creative"));

    Client& again = sim.join("bob");
    EXPECT_EQ(again.welcome().mode, GameMode::creative);
    leave(again);
    type(mia, "gamemode survival bob");
    console("mode creative");
    EXPECT_EQ(sim.join("bob").welcome().mode, GameMode::survival);
    EXPECT_EQ(type(mia, "gamemode default bob"), "bob follows the world's mode: creative");

    console("role bob admin");
    EXPECT_THAT(type(mia, "gamemode survival bob"), HasSubstr("above yours"));
}

TEST_F(Staff, AnInventoryCanBeSeenWhetherItsOwnerIsThereOrNot) {
    give("bob", "coal", 7);
    EXPECT_THAT(console("inventory bob"), AllOf(StartsWith("Online at 16 2000 16"), HasSubstr("carries 7 coal")));
    EXPECT_THAT(type(bob, "inventory mia"), HasSubstr("only the server's moderators"));
    leave(bob);
    EXPECT_THAT(console("inventory BOB"), AllOf(StartsWith("Left at"), HasSubstr("carries 7 coal")));
    EXPECT_THAT(console("inventory nobody"), StartsWith("refused"));

    type(mia, "inventory bob");
    ASSERT_TRUE(mia.screens().form());
    int coal = 0;
    for_each_widget(mia.screens().form()->widgets, [&](const Widget& widget) { coal += widget.items.count; });
    EXPECT_EQ(coal, 7);
}

} // namespace
} // namespace farvox
