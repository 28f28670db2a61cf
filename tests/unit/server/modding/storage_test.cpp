#include "tests/unit/server/modding/scripted_world.hpp"

namespace farvox {
namespace {

using testing::HasSubstr;

using ModStorageTest = ScriptedWorld;

TEST_F(ModStorageTest, EveryKindOfValueComesBackAfterACrash) {
    write_pieces("shop", {{"keep", R"(
        farvox.storage.set("all", { yes = true, no = false, whole = math.mininteger, real = 2.0, far = math.huge,
                                    bytes = "a\0\255", list = { 1, { "deep" } }, [7] = "seven", empty = {} })
        farvox.storage.set("no", false)
        farvox.storage.set("gone", 1)
        farvox.storage.set("gone", nil))"},
                          {"recall", R"(
        local all = farvox.storage.get("all")
        return all.yes, all.no, all.whole, all.real, all.far, all.bytes == "a\0\255", all.list[2][1], all[7], #all.empty,
               farvox.storage.get("no"), farvox.storage.get("gone"), table.concat(farvox.storage.keys(), ","))"}});
    write_pieces("other", {{"peek", R"(return farvox.storage.get("all"), #farvox.storage.keys())"}});
    start();
    run("keep");
    crash_and_restart();
    EXPECT_EQ(run("recall"), "true false -9223372036854775808 2.0 inf true deep seven 0 false nil all,no");
    EXPECT_EQ(run("peek"), "nil 0");
}

TEST_F(ModStorageTest, ACrashNeverPartsMoneyFromWhatItBought) {
    write_pieces("shop", {{"audit", R"(
        local bricks = #farvox.find_blocks(at(0, 5, 0), at(999, 5, 0), "brick")
        local noted = bricks > 0 and farvox.block_data(at(bricks - 1, 5, 0), "number") or 0
        return bricks == (farvox.storage.get("sold") or 0) and noted == bricks, bricks > 0)"}},
                 R"(farvox.every(0.05, function()
        local sold = (farvox.storage.get("sold") or 0) + 1
        farvox.set_block(at(sold - 1, 5, 0), "brick")
        farvox.set_block_data(at(sold - 1, 5, 0), "number", sold)
        farvox.storage.set("sold", sold)
    end))");
    start();
    sim->step(10);
    sim->lockstep().steps_per_write = 4;
    for (int ticks = 3; ticks < 7; ++ticks) {
        sim->step(ticks);
        crash_and_restart();
        EXPECT_EQ(run("audit"), "true true");
    }
}

TEST_F(ModStorageTest, APlayersValuesAreThereWhileTheyAreAway) {
    write_pieces("shop",
                 {{"earn", R"(return farvox.set_player_data(player, "coins", 5))"},
                  {"pay", R"(return farvox.set_player_data("ALICE", "coins", farvox.player_data("alice", "coins") + 1),
                                            farvox.set_player_data("nobody", "coins", 1), farvox.player_data("nobody", "coins"))"},
                  {"balance", R"(return farvox.player_data(player, "coins"), farvox.storage.players()[1])"}});
    start();
    EXPECT_EQ(sim->join("Alice").command("earn"), "true");
    crash_and_restart();
    EXPECT_EQ(run("pay"), "true false nil");
    EXPECT_EQ(sim->join("Alice").command("balance"), "6 alice");
}

TEST_F(ModStorageTest, BlockDataGoesWithItsBlockAndComesBackWithIt) {
    write_pieces(
        "shop",
        {{"mark", R"(farvox.set_block(at(2, 0, 0), "oak_stairs")
                                      return farvox.set_block_data(at(2, 0, 0), "owner", { name = "alice" }),
                                             farvox.set_block_data(at(2, 9, 0), "owner", 1))"},
         {"turn_it", R"(farvox.set_block_properties(at(2, 0, 0), { half = "top" }))"},
         {"swap", R"(farvox.set_block(at(2, 0, 0), "stone") farvox.set_block(at(2, 0, 0), "oak_stairs"))"},
         {"owner", R"(return (farvox.block_data(at(2, 0, 0), "owner") or {}).name, farvox.storage.bytes() > 0)"}});
    write_pieces("other", {{"peek", R"(return farvox.block_data(at(2, 0, 0), "owner"))"}});
    start();
    EXPECT_EQ(run("mark"), "true false nothing_there");
    run("turn_it");
    EXPECT_EQ(run("owner"), "alice true");
    EXPECT_EQ(run("peek"), "nil");

    sim->join("bob").dig({2, 0, 0});
    EXPECT_EQ(run("owner"), "nil false");
    run("rollback bob 1h confirm");
    EXPECT_EQ(run("owner"), "alice true");

    run("swap");
    EXPECT_EQ(run("owner"), "nil false");
    run("undo mod:shop");
    EXPECT_EQ(run("owner"), "alice true");
}

TEST_F(ModStorageTest, ACreatureKeepsEachModsValues) {
    const std::string crab = "local crab = farvox.entities_near(at(3, 0, 3), 5)[1] ";
    write_pieces("pets", {{"adopt", R"(farvox.set_entity_data(farvox.spawn("crab", at(3, 0, 3)), "owner", { "bob" }))"},
                          {"owner", crab + R"(return farvox.entity_data(crab, "owner")[1])"}});
    write_crab("pets");
    write_pieces("other", {{"steal", crab + R"(local seen = farvox.entity_data(crab, "owner")
                                               farvox.set_entity_data(crab, "owner", 1) return seen)"}});
    start();
    sim->join("bob");
    run("adopt");
    EXPECT_EQ(run("steal"), "nil");
    crash_and_restart();
    sim->join("bob");
    sim->step(20);
    EXPECT_EQ(run("owner"), "bob");
}

TEST_F(ModStorageTest, AModThatComesBackFindsAllThatItKept) {
    const Pieces pieces{{"keep", R"(farvox.storage.set("n", 1) farvox.set_block(at(2, 0, 0), "till")
                                    farvox.set_block_data(at(2, 0, 0), "n", 2) farvox.start_block_timer(at(2, 0, 0), 1))"},
                        {"recall", R"(return farvox.storage.get("n"), farvox.block_data(at(2, 0, 0), "n"), rang)"}};
    const auto install = [&] {
        write_pieces("shop", pieces,
                     R"(local rang = false farvox.behaviour("till", { on_timer = function() rang = true end }))",
                     "[[block]]\nname = 'till'\ntexture = 'stone'");
    };
    install();
    start();
    run("keep");
    std::filesystem::remove_all(Path(folder.path()) / "mods");
    ASSERT_TRUE(sim->restart());
    run("setblock 3 0 0 stone");
    sim->step(40);
    install();
    ASSERT_TRUE(sim->restart());
    sim->step(2);
    EXPECT_EQ(run("recall"), "1 2 true");
}

TEST_F(ModStorageTest, PastALimitNothingChangesAndTheErrorNamesIt) {
    write_pieces("shop", {{"large", R"(return pcall(farvox.storage.set, "k", ("x"):rep(300000)))"},
                          {"badkey", R"(return pcall(farvox.storage.set, "", 1))"},
                          {"code", R"(return pcall(farvox.storage.set, "k", { run = print }))"},
                          {"onblock", R"(return pcall(farvox.set_block_data, at(0, -1, 0), "k", ("x"):rep(9000)))"},
                          {"more", R"(return pcall(farvox.set_block_data, at(0, -1, 0), "k", ("x"):rep(5000)))"},
                          {"left", R"(return farvox.storage.get("k"), farvox.block_data(at(0, -1, 0), "k"))"}});
    start();
    EXPECT_THAT(run("large"), HasSubstr("the limit is 262144"));
    EXPECT_THAT(run("badkey"), HasSubstr("a key is 1 to 128 bytes"));
    EXPECT_THAT(run("code"), HasSubstr(".run"));
    EXPECT_THAT(run("onblock"), HasSubstr("at most 8192 on one block"));

    server::ModStorage& storage = mod_world().storage;
    ASSERT_TRUE(storage.set({"shop", "", "hoard"}, std::string(64 * limits::mib - 1000, 'x')));
    EXPECT_FALSE(storage.set({"shop", "", "more"}, std::string(1000, 'x')));
    EXPECT_TRUE(storage.set({"other", "", "more"}, std::string(1000, 'x')));
    ASSERT_TRUE(storage.set({"shop", "", "hoard"}, std::string(64 * limits::mib - 4000, 'x')));
    EXPECT_FALSE(storage.check_room("shop", 5000));
    ASSERT_TRUE(storage.set({"shop", "", "hoard"}, ""));
    EXPECT_EQ(run("left"), "nil nil");
    EXPECT_EQ(run("more"), "true true nil");
}

TEST_F(ModStorageTest, AValueThatIsDamagedOrEndlesslyDeepIsAnError) {
    write_pieces("shop", {{"recall", R"(return pcall(farvox.storage.get, "k"))"}});
    start();
    for (const std::string& bytes : {std::string(200'000, '\x81'), std::string("\x65"
                                                                               "ab")}) {
        ASSERT_TRUE(mod_world().storage.set({"shop", "", "k"}, bytes));
        EXPECT_THAT(run("recall"), HasSubstr("is damaged"));
    }
}

} // namespace
} // namespace farvox
