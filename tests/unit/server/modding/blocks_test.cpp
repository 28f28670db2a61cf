#include "tests/unit/server/modding/scripted_world.hpp"

namespace farvox {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using ModBlocks = ScriptedWorld;

constexpr const char* circuit_blocks = R"(
    [[block]]
    name = "wire"
    texture = "stone"
    properties = [{ name = "power", values = ["0", "1", "2"] }, { name = "lit", values = ["false", "true"] }]
)";

TEST_F(ModBlocks, AreReadAndWrittenWhereNobodyIs) {
    write_pieces("ruby", {{"far", R"(
        local pos, deep = at(100000, 100, -5), at(-7000, -900, 3)
        local was_loaded, before = farvox.is_loaded(pos), farvox.block(pos)
        return was_loaded, before, farvox.set_block(pos, "brick"), farvox.block(pos), farvox.set_block(deep, "glass"))"},
                          {"typo", R"(return pcall(farvox.set_block, at(0, 0, 0), "brik"))"}});
    start();
    EXPECT_EQ(run("far"), "false air true brick true nil");
    crash_and_restart();
    EXPECT_EQ(run("getblock 100000 100 -5"), "brick");
    EXPECT_EQ(run("getblock -7000 -900 3"), "glass");
    EXPECT_THAT(run("typo"), HasSubstr("brick"));
}

TEST_F(ModBlocks, DraftsAndBoxesAgreeWithAPlainTable) {
    write_pieces("ruby", {{"churn", R"(
        local names, model = { "air", "stone", "brick", "glass" }, {}
        local function key(pos) return pos.x .. " " .. pos.y .. " " .. pos.z end
        local function anywhere() return at(math.random(-150, 150), math.random(30, 33), math.random(-2, 1) * 33) end
        for round = 1, 1500 do
            local pos, name = anywhere(), names[math.random(4)]
            assert(farvox.block(pos) == (model[key(pos)] or "air"))
            farvox.set_block(pos, name)
            model[key(pos)] = name
            if round % 300 == 0 then
                for n, cell in ipairs(farvox.read_box(at(-150, 30, 0), at(150, 33, 0))) do
                    assert(cell == (model[key(at((n - 1) % 301 - 150, 30 + (n - 1) // 301, 0))] or "air"))
                end
            end
        end
        return "agreed")"}});
    start();
    EXPECT_EQ(run("churn"), "agreed");
    EXPECT_THAT(run("rollback mod:ruby 1h confirm"), HasSubstr("rolled back"));
    EXPECT_EQ(run("replace -150 30 -66 150 33 33 brick air"), "changed 0 blocks");
}

TEST_F(ModBlocks, PropertiesNeedNoStringWork) {
    write_pieces("ruby",
                 {{"power", R"(
        farvox.set_block(at(2, 0, 0), "wire")
        farvox.set_block_properties(at(2, 0, 0), { power = 2, lit = true })
        return farvox.block_name(at(2, 0, 0)), farvox.block_property(at(2, 0, 0), "power") + 1,
               farvox.block_properties(farvox.block(at(2, 0, 0))).lit == true, farvox.block_property("stone", "lit"),
               farvox.turned_block(farvox.with_properties("oak_stairs", { facing = "east" }), 1))"},
                  {"wrong", R"(return pcall(farvox.with_properties, "wire", { power = 9 }))"}},
                 "", circuit_blocks);
    start();
    EXPECT_EQ(run("power"), "ruby:wire 3 true nil oak_stairs[facing=south,half=bottom]");
    EXPECT_THAT(run("wrong"), AllOf(HasSubstr("power"), HasSubstr("0, 1, 2")));
}

TEST_F(ModBlocks, ABaseBlockStaysItselfInAModThatHasItsName) {
    write_pieces(
        "ruby",
        {{"again",
          R"(farvox.set_block(at(3, 0, 0), farvox.block(at(2, 0, 0))) farvox.set_block(at(4, 0, 0), "brick"))"}},
        "", "[[block]]\nname = 'brick'\ntexture = 'stone'");
    start();
    run("setblock 2 0 0 brick");
    run("again");
    EXPECT_EQ(run("getblock 3 0 0"), "brick");
    EXPECT_EQ(run("getblock 4 0 0"), "ruby:brick");
}

TEST_F(ModBlocks, TellOfLightSkyAndTime) {
    write_pieces("ruby", {{"cave", R"(
        farvox.fill(at(-20, -9, -20), at(20, -5, 20), "air")
        farvox.set_block(at(3, -7, 0), "lamp")
        local sky, lamp = farvox.light(at(0, -7, 0))
        return sky, farvox.block_info("lamp").light - lamp, farvox.light(at(0, 40, 0)), farvox.sees_sky(at(0, -7, 0)),
               farvox.sees_sky(at(0, 0, 0)), farvox.sky_height(at(0, 0, 0)), farvox.block_info(at(0, -1, 0)).solid)"},
                          {"noon", R"(farvox.set_time_of_day(0.5) return farvox.time_of_day(), farvox.seed())"}});
    start();
    EXPECT_EQ(run("cave"), "0 3 15 false true -1 true");
    EXPECT_EQ(run("noon"), "0.5 1");
    EXPECT_EQ(run("time"), "12:00");
}

TEST_F(ModBlocks, ARayMeetsBlocksPlayersAndCreatures) {
    write_pieces("ruby", {{"look", R"(
        local down, above = at(0, -5, 0), at(player.position.x, 50, player.position.z)
        local ground = farvox.raycast(above, down, 100, { ignore = player })
        local sheep = farvox.spawn("crab", at(9, 0, 9))
        return farvox.raycast(above, down, 100).player == player, ground.block, ground.face, ground.pos.y, ground.before.y,
               ground.distance, farvox.raycast(at(9, 50, 9), down, 100).entity == sheep, farvox.raycast(above, down, 10))"}});
    write_crab("ruby");
    start();
    EXPECT_EQ(sim->join("bob").command("look"), "true grass up -1 0 50.0 true nil");
}

TEST_F(ModBlocks, DoorsStayWholeAndFencesJoin) {
    write_pieces("ruby", {{"door", R"(
        farvox.set_block(at(2, 31, 0), "door")
        farvox.set_block_data(at(2, 32, 0), "key", 7)
        farvox.set_block_properties(at(2, 32, 0), { open = true })
        farvox.move_blocks(at(1, 31, 0), { at(2, 31, 0) }, at(1, 0, 0))
        return farvox.block_property(at(3, 31, 0), "open"), farvox.block_name(at(3, 32, 0)), farvox.block(at(2, 32, 0)),
               farvox.block_data(at(3, 31, 0), "key"))"},
                          {"undoor", R"(farvox.set_block(at(3, 32, 0), "air") return farvox.block(at(3, 31, 0)))"},
                          {"fence", R"(
        local function arm() return farvox.block_property(at(31, 0, 0), "east") end
        farvox.set_block(at(31, 0, 0), "oak_fence")
        farvox.set_block(at(32, 0, 0), "stone")
        local joined = arm()
        farvox.fill(at(32, 0, 0), at(40, 0, 0), "air")
        return joined, arm())"}});
    start();
    EXPECT_EQ(run("door"), "true door air 7");
    EXPECT_EQ(run("undoor"), "air");
    EXPECT_EQ(run("fence"), "true false");
}

TEST_F(ModBlocks, AnArenaIsSavedAndResetAcrossARestart) {
    write_pieces(
        "game",
        {{"build_it", R"(
        local from, to = at(1000, -10, 1000), at(1079, 69, 1079)
        local cells = farvox.read_box(from, to)
        for n = 1, #cells, 5 do cells[n] = "brick" end
        local changed = farvox.write_box(from, to, cells)
        farvox.set_block(at(1000, 70, 1000), "sign")
        farvox.set_sign(at(1000, 70, 1000), "red team")
        farvox.save_box("arena", from, at(1079, 70, 1079))
        return changed)"},
         {"reset",
          R"(return farvox.restore_box("arena") > 0, farvox.restore_box("arena"), farvox.restore_box("lobby"))"},
         {"huge", R"(return pcall(farvox.fill, at(0, 0, 0), at(999, 999, 999), "air"))"}});
    start();
    EXPECT_EQ(run("build_it"), "102400");
    run("fill 1000 60 1000 1079 70 1010 glass");
    crash_and_restart();
    EXPECT_EQ(run("reset"), "true 0 nil not_saved");
    EXPECT_EQ(run("getblock 1005 69 1000"), "brick");
    EXPECT_EQ(run("sign 1000 70 1000"), "red team");
    EXPECT_THAT(run("undo game"), HasSubstr("undid"));
    EXPECT_EQ(run("getblock 1005 69 1000"), "glass");
    EXPECT_THAT(run("huge"), HasSubstr("the limit is 1048576"));
}

TEST_F(ModBlocks, ALargeEditStirsWhatIsBesideIt) {
    write_pieces("ruby", {{"clear", R"(return farvox.fill(at(0, 10, 0), at(31, 31, 31), "air", "stone"))"}});
    start();
    run("fill 0 10 0 31 31 31 stone");
    run("setblock 5 32 5 sand");
    run("setblock 20 20 20 sand");
    EXPECT_EQ(run("clear"), "22527 nil");
    sim->step(100);
    EXPECT_EQ(run("getblock 5 0 5"), "sand");
    EXPECT_EQ(run("getblock 20 0 20"), "sand");
}

TEST_F(ModBlocks, LargeAndSmallEditsAgreeOnAStamp) {
    write_pieces("ruby", {{"large", R"(farvox.fill(at(-32, -70, 32), at(-1, -69, 63), "glass"))"},
                          {"small", R"(for z = 32, 63 do farvox.fill(at(-32, -70, z), at(-1, -69, z), "stone") end)"}});
    start();
    const auto stamp = [&] { return sim->lockstep().game().play().world.stamps().of({ColumnKey{0, -1, 1}}); };
    run("large");
    EXPECT_NE(stamp(), 0);
    run("small");
    EXPECT_EQ(stamp(), 0);
}

TEST_F(ModBlocks, APistonIsNoWayIntoARegion) {
    write_pieces(
        "ruby",
        {{"push", R"(return farvox.move_blocks(at(8, 0, 0), { at(9, 0, 0) }, at(1, 0, 0)))"},
         {"pull", R"(return farvox.move_blocks(at(8, 0, 0), { at(10, -1, 0) }, at(-1, 5, 0)))"},
         {"inside", R"(return farvox.move_blocks(at(11, 0, 0), { at(10, -1, 0) }, at(0, 1, 0)))"},
         {"blocked", R"(return farvox.move_blocks(at(8, 0, 0), { at(9, 0, 0) }, at(0, -1, 0)))"},
         {"claimed", R"(return farvox.move_blocks(at(8, 0, 0), { at(9, 0, 0) }, at(0, 0, 1)))"},
         {"may",
          R"(return farvox.may_build(player, at(9, 0, 0)), (farvox.may_build(player, at(10, 0, 0))), farvox.regions(at(10, 0, 0))[1])"}});
    write_code("claims", R"(farvox.on("affect", function(event) return event.pos.z == 0 end))");
    start();
    run("setblock 9 0 0 brick");
    ASSERT_THAT(run("protect vault 10 -5 -5 20 5 5"), Not(HasSubstr("error")));
    EXPECT_EQ(run("push"), "false protected_area");
    EXPECT_EQ(run("pull"), "false protected_area");
    EXPECT_EQ(run("blocked"), "false occupied");
    EXPECT_EQ(run("claimed"), "false protected_area");
    EXPECT_EQ(run("getblock 9 0 0"), "brick");
    EXPECT_EQ(run("inside"), "true nil");
    EXPECT_EQ(sim->join("bob").command("may"), "true false vault");
}

TEST_F(ModBlocks, AModHearsOfEveryChangeToAndBesideItsBlocks) {
    write_pieces("ruby", {{"heard", R"(local all = table.concat(heard, ", ") heard = {} return all)"}}, R"(
        local heard = {}
        farvox.behaviour("wire", {
            on_change = function(event) table.insert(heard, event.old_block .. ">" .. event.block) end,
            on_neighbour_change = function(event) table.insert(heard, "beside " .. event.pos.x) end,
        }))",
                 circuit_blocks);
    start();
    const auto heard_after = [&](const std::string& line, int ticks = 2) {
        run(line);
        sim->step(ticks);
        return run("heard");
    };
    EXPECT_EQ(heard_after("setblock 31 0 0 ruby:wire"), "air>ruby:wire");
    EXPECT_EQ(heard_after("fill 32 0 0 60 20 20 stone"), "beside 31");
    EXPECT_EQ(heard_after("undo"), "beside 31");
    EXPECT_EQ(heard_after("setblock 30 5 0 sand", 40), "beside 31");
    EXPECT_EQ(heard_after("setblock 31 0 0 air"), "ruby:wire>air");
    EXPECT_EQ(heard_after("undo"), "air>ruby:wire");
}

TEST_F(ModBlocks, TimersOutlastACrashMoveWithTheirBlockAndEndWithIt) {
    write_pieces(
        "ruby",
        {{"wind",
          R"(for x = 1, 3 do farvox.set_block(at(9000 + x, 0, 0), "wire") farvox.start_block_timer(at(9000 + x, 0, 0), 3) end
                                      farvox.set_block_properties(at(9001, 0, 0), { power = 1 })
                                      farvox.set_block(at(9002, 0, 0), "stone") farvox.block_timer(at(9002, 0, 0))
                                      farvox.set_block(at(9002, 0, 0), "wire")
                                      farvox.move_blocks(at(9000, 0, 0), { at(9003, 0, 0) }, at(1, 0, 0)))"},
         {"rung", R"(return table.concat(rung, ","))"}},
        R"(local rung = {} farvox.behaviour("wire", { on_timer = function(event) table.insert(rung, event.pos.x) end }))",
        circuit_blocks);
    start();
    run("wind");
    crash_and_restart();
    sim->step(30);
    ASSERT_TRUE(sim->restart());
    sim->step(20);
    EXPECT_EQ(run("rung"), "");
    sim->step(20);
    EXPECT_EQ(run("rung"), "9001,9004");
    crash_and_restart();
    sim->step(70);
    EXPECT_EQ(run("rung"), "");
}

TEST_F(ModBlocks, EditsGoUnderThePlayerOrElseTheMod) {
    write_pieces("ruby", {{"mine", R"(farvox.set_block(at(player and 5 or 6, 0, 0), "brick"))"}});
    start();
    bot::Bot& alice = sim->join("alice");
    alice.command("mine");
    run("mine");
    EXPECT_THAT(run("history 5 0 0"), HasSubstr("alice: air -> brick, through mod:ruby"));
    EXPECT_THAT(run("history 6 0 0"), testing::EndsWith("mod:ruby: air -> brick"));
    EXPECT_THAT(run("rollback alice 1h confirm"), HasSubstr("rolled back 1 block of alice"));
    EXPECT_EQ(run("getblock 6 0 0"), "brick");

    alice.command("mine");
    EXPECT_THAT(run("rollback ruby 1h confirm"), HasSubstr("rolled back 2 blocks of mod:ruby"));
    EXPECT_EQ(run("getblock 5 0 0"), "air");
}

TEST_F(ModBlocks, ARollbackOfAMovedChestMakesNoItems) {
    write_pieces("ruby", {{"push", R"(return farvox.move_blocks(at(1, 0, 0), { at(2, 0, 0) }, at(1, 0, 0)))"}});
    start(GameMode::survival);
    run("setblock 2 0 0 chest");
    bot::Bot& bob = sim->join("bob");
    run("give bob stick 10");
    bob.store({2, 0, 0}, "stick", 10);
    EXPECT_EQ(run("push"), "true nil");
    run("undo ruby");
    EXPECT_EQ(bob.chest({2, 0, 0})["stick"], 10);

    run("push");
    bob.take({3, 0, 0}, "stick", 4);
    run("rollback mod:ruby 1h confirm");
    EXPECT_EQ(bob.chest({2, 0, 0})["stick"] + bob.inventory()["stick"], 10);
}

TEST_F(ModBlocks, ABlinkingCircuitTakesNoMoreHistoryAndProtectsNothing) {
    write_pieces("ruby", {}, R"(farvox.behaviour("wire", {
        on_change = function(event) if event.block == "ruby:wire" then farvox.start_block_timer(event.pos, 0.05) end end,
        on_timer = function(event)
            local lit = not farvox.block_property(event.pos, "lit")
            farvox.set_block_properties(event.pos, { lit = lit })
            farvox.set_block_data(event.pos, "blinks", (farvox.block_data(event.pos, "blinks") or 0) + 1)
            farvox.set_block(at(event.pos.x, 3, 0), lit and "stone" or "glass")
        end }))",
                 circuit_blocks);
    start();
    sim->join("bob").place({2, 0, 0}, "ruby:wire");
    const auto rows = [&] {
        run("history 0 0 0"); // it waits for the disk
        int count = 0;
        EXPECT_TRUE(
            sim->lockstep().folder().store->history().visit(ChunkKey{}, {}, [&](const auto&) { return ++count > 0; }));
        return count;
    };
    sim->step(40);
    const int early = rows();
    crash_and_restart();
    sim->step(40);
    const int later = rows();
    sim->step(400);
    EXPECT_LE(rows(), later + 2);
    EXPECT_LT(later, 3 * early);
    EXPECT_THAT(run("history 2 3 0 1"), HasSubstr("after many changes"));

    EXPECT_THAT(run("rollback bob 1h confirm"), HasSubstr("rolled back 2 blocks"));
    sim->step(5);
    EXPECT_EQ(run("getblock 2 0 0"), "air");
    EXPECT_EQ(run("getblock 2 3 0"), "air");
}

TEST_F(ModBlocks, AFloodOfEditsEndsWithinTheTickAndAnHonestBotPlaysOn) {
    write_pieces("flood", {}, R"(farvox.every(0.05, function()
        for x = 100, 1e9 do farvox.set_block(at(x // 40, 50 + x % 40, 0), math.random(2) == 1 and "stone" or "glass") end
    end))");
    write_pieces("boxes", {}, R"(farvox.every(0.05, function()
        while true do farvox.fill(at(0, 200, 0), at(63, 263, 63), "air") end
    end))");
    start();
    bot::Bot& bob = sim->join("bob");
    bob.place({2, 0, 0}, "brick");
    sim->step(20);
    EXPECT_EQ(status_of("flood").state, server::ModStatus::State::off);
    EXPECT_EQ(status_of("boxes").state, server::ModStatus::State::off);
    bob.dig({2, 0, 0});
}

TEST_F(ModBlocks, KeptColumnsLoadOffTheTickAndStay) {
    write_pieces(
        "ruby",
        {{"hold", R"(area = farvox.keep_loaded(at(5000, 0, 0), at(5040, 0, 0), function() calls = calls + 1 end))"},
         {"let_go", "area:release()"},
         {"held", R"(return calls, farvox.is_loaded(at(5040, 0, 0)))"}},
        "local calls, area = 0");
    start();
    run("hold");
    sim->step(800);
    EXPECT_EQ(run("held"), "1 true");
    run("let_go");
    sim->step(800);
    EXPECT_EQ(run("held"), "1 false");
}

TEST_F(ModBlocks, AContainerWhoseBehaviourFailsStaysShut) {
    write_pieces("shop", {{"jam", "is_jammed = true"}},
                 R"(local is_jammed farvox.behaviour("till", { on_use = function() assert(not is_jammed) end }))",
                 "[[block]]\nname = 'till'\ntexture = 'stone'\nslots = 9\nbehaviour = 'till'");
    start(GameMode::survival);
    run("setblock 2 0 0 shop:till");
    sim->join("bob").use({2, 0, 0});
    const server::Player& bob = sim->lockstep().game().players().begin()->second;
    EXPECT_TRUE(bob.container);
    run("jam");
    sim->join("eve").use({2, 0, 0});
    EXPECT_FALSE(sim->lockstep().game().play().players.find("eve")->container);
}

TEST_F(ModBlocks, ABehaviourIsTheModsOwnOrTheBaseGames) {
    write_pieces("ruby", {}, R"(farvox.behaviour("ring", { on_use = function(event)
        farvox.set_block(at(0, 9, 0), "brick")
        return "Ding, " .. event.player.name
    end }))",
                 R"([[block]]
                 name = "bell"
                 texture = "stone"
                 behaviour = "ring"
                 [[block]]
                 name = "hammock"
                 texture = "stone"
                 behaviour = "sleep")");
    write_pieces("typo", {}, "", "[[block]]\nname = 'bell'\ntexture = 'stone'\nbehaviour = 'rnig'");
    start();
    EXPECT_THAT(status_of("typo").cause, AllOf(HasSubstr("blocks.toml:4"), HasSubstr("no behaviour 'rnig'")));
    run("setblock 2 0 0 ruby:bell");
    run("setblock 2 0 1 ruby:hammock");
    bot::Bot& bob = sim->join("bob");
    bob.use({2, 0, 0});
    EXPECT_THAT(run("history 0 9 0"), HasSubstr("bob: air -> brick"));
    bob.use({2, 0, 1});
    EXPECT_EQ(sim->lockstep().game().play().players.find("bob")->bed, (BlockPos{2, 0, 1}));
}

} // namespace
} // namespace farvox
