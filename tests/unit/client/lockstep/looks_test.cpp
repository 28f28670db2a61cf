// What games are told of how creatures look, and of what players do.

#include "tests/sim/mods_fixture.hpp"

namespace farvox {
namespace {

using testing::HasSubstr;

class Looks : public ModdedWorld {
protected:
    void SetUp() override {
        write_mod(folder.path(), "m",
                  {{"creatures.toml", R"([[creature]]
            name = "ram"
            body = { width = 8, height = 8 }
            coats = [{ name = "cream" }, { name = "soot" }]
            part = [{ name = "horns", optional = true }])"},
                   {"main.lua", R"(
            local function ram() return farvox.entities_near({ x = 0, y = 0, z = 0 }, 20, "ram")[1] end
            farvox.command("dye", {}, function() ram():set_look({ coat = "soot", show = { "horns" } }) end)
            farvox.command("shrink", {}, function() ram():set_look({ scale = 0.5 }) return ram().look.coat end)
            farvox.command("misdye", {}, function() return select(2, pcall(ram().set_look, ram(), { coat = "sot" })) end)
            farvox.command("stare", {}, function() ram():watch(farvox.player("eve")) end)
            farvox.command("prick", {}, function() farvox.player("ada"):hurt(1) end))"}});
    }

    client::Client& join_game() {
        lockstep::Lockstep& world = sim->lockstep();
        client::Client& game = world.connect(lockstep::identity_of("eve"),
                                             {.name = "eve", .view = {.distance = 32, .detail = 64, .depth = 32}});
        EXPECT_TRUE(world.run_until([&] { return game.joined(); }));
        return game;
    }
};

TEST_F(Looks, ALookReachesGamesAndOutlastsARestartAndAStareDoesNot) {
    start();
    const auto ram_for = [&](client::Client& game) {
        sim->step(10);
        return game.entities().latest().at(0);
    };
    client::Client& game = join_game();
    run("summon m:ram 3 0 3");
    run("dye");
    EXPECT_EQ(run("shrink"), "soot");
    EXPECT_THAT(run("misdye"), HasSubstr("m:ram has no coat 'sot'; it has: cream, soot"));
    run("stare");
    const EntityLook look{0.5F, std::vector<std::string>{"horns"}, "soot"};
    EXPECT_EQ(ram_for(game).look, look);
    EXPECT_EQ(ram_for(game).watched.player, game.welcome().player);

    ASSERT_TRUE(sim->restart());
    const EntityState loaded = ram_for(join_game());
    EXPECT_EQ(loaded.look, look);
    EXPECT_EQ(loaded.watched, Watched());
}

TEST_F(Looks, AGameSeesAnotherPlayerDigAndFlinch) {
    start(GameMode::survival);
    bot::Bot& ada = sim->join("ada");
    client::Client& game = join_game();
    const auto seen = [&] {
        sim->step(3);
        std::vector<client::ShownPlayerAction> actions;
        game.entities().read_at(game.others().shown_time(sim->lockstep().now()), actions);
        return actions.size() == 1 && actions[0].player != game.welcome().player ? actions[0].animation : "nothing";
    };
    EXPECT_EQ(seen(), "nothing");
    ada.dig({1, -1, 0});
    EXPECT_EQ(seen(), "swing");
    run("prick");
    EXPECT_EQ(seen(), "hurt");
    sim->step(40);
    EXPECT_EQ(seen(), "nothing");
}

} // namespace
} // namespace farvox
