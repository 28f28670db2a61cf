// What generated places hold once a player is there: loot, residents and guarded cells.

#include "server/content/content.hpp"
#include "server/content/loot_tables.hpp"
#include "server/store/sql/database.hpp"
#include "tests/unit/server/creatures/farm.hpp"

#include <sstream>

namespace farvox {
namespace {

// In the sky, so that they are the same on any ground, and clear of the base game's places.
constexpr const char* sky_places = R"(
[palette]
"#" = "stone"
C = { block = "chest", spot = "chest", loot = "hoard" }
D = { block = "chest", spot = "chest", loot = "hoard" }
k = { spot = "keeper", creature = "keeper", returns_after = 8, facing = "east", data = { rank = 2, post = "gate" } }
g = { spot = "guard", creature = "lurker" }
T = "oak_trapdoor"

[[place]]
name = "loft"
tags = ["high"]
start = "deck"
spacing = 512
on = "sky"
lift = [300, 300]
turns = false

[[place]]
name = "vault"
title = "old vault"
start = "deck"
spacing = 600
on = "sky"
lift = [400, 400]
turns = false
guarded = true

[[piece]]
name = "deck"
bottom = -1
layers = [
    { rows = "###########################|###########################|###########################" },
    "............C.D............|g..........................|............k.T............",
    { rows = "...........................|...........................|...........................", repeat = 2 },
]
)";

constexpr const char* sky_loot = R"(
[[loot_table]]
name = "gems"
pools = [{ entries = [{ item = "crystal", count = [2, 5] }] }]

[[loot_table]]
name = "hoard"
pools = [{ rolls = 2, entries = [{ table = "gems" }] }, { entries = [{ item = "stick", count = 3 }] }]
)";

constexpr const char* sky_creatures = R"(
[[creature]]
name = 'keeper'
body = { width = 8, height = 16 }
[[creature]]
name = 'lurker'
hostile = true
body = { width = 8, height = 16 }
)";

constexpr const char* sky_code = R"(
    for _, event in ipairs { 'enter_place', 'leave_place' } do
        farvox.follow(event, function(e) if e.place.kind:find('farm:') then note(event, e.place.kind) end end)
    end
    local function near(kind) return farvox.entities_near(farvox.players()[1].position, 30, kind) end
    farvox.command('residents', {}, function()
        local place, spot = farvox.places.of(near('keeper')[1] or farvox.spawn('hen', at(0, 900, 0), { wild = true }))
        return ('%d %d %s'):format(#near('keeper'), #near('lurker'),
            place and table.concat({ place.kind, spot.name, spot.facing, spot.data.rank, spot.data.post }, ' '))
    end)
    farvox.command('slay', {}, function() near('keeper')[1]:hurt(99, { attacker = farvox.players()[1] }) end)
    farvox.command('survey', {}, function()
        local here = farvox.players()[1].position
        local loft, all = farvox.places.nearest(here, 'high'), farvox.places.near(here, 1500, 'loft')
        assert(#all > 3 and all[1].id == loft.id and all[2].id ~= loft.id and farvox.places.at(here).id == loft.id)
        assert(loft.tags.high and farvox.places.has('vault') and not farvox.places.has('castle'))
        assert(#farvox.places.spots(loft) == 4 and #farvox.places.spots(loft, 'chest') == 2)
        assert(#farvox.roll_loot('hoard') == 3 and not pcall(farvox.roll_loot, 'junk'))
        return 'sound'
    end)
    farvox.command('sweep', {}, function() farvox.places.near(at(0, 0, 0), 32768) end)
    farvox.command('may_build', { args = { { name = 'pos', type = 'position' } } }, function(_, args)
        return tostring(farvox.may_build(farvox.players()[1], args.pos))
    end)
)";

class PlaceLife : public Farm {
protected:
    void visit(const std::string& kind, GameMode mode) {
        files["places/sky.toml"] = sky_places;
        files["items/loot.toml"] = sky_loot;
        files["creatures.toml"] += sky_creatures;
        files["main.lua"] = std::string(farm_helpers) + sky_code;
        write_mod(folder.path(), "farm", files);
        server::GameSettings settings{.mode = mode};
        settings.admins = {lockstep::identity_of("ada").public_key()};
        sim =
            *lockstep::BotSimulation::start({.folder = folder.path(), .terrain = server::TerrainType::noise}, settings);
        ASSERT_EQ(status_of("farm").cause, "");
        std::istringstream(run("locate " + kind)) >> origin.x >> origin.y >> origin.z;
        ASSERT_GT(origin.y, 200);
        sim->lockstep().settings.spawn = origin;
        come_back(lockstep::BotSimulation::Ending::stop);
    }

    void come_back(lockstep::BotSimulation::Ending ending) {
        ASSERT_TRUE(sim->restart(ending));
        ada = &sim->join("ada", {.view = 32});
        sim->step(20);
    }

    void crash() {
        sim->step(4);
        come_back(lockstep::BotSimulation::Ending::crash);
    }

    bot::Cell cell(int32_t x, int32_t y, int32_t z) const { return {origin.x + x, origin.y + y, origin.z + z}; }
    std::string words(int32_t x, int32_t y, int32_t z) const {
        return fmt::format("{} {} {}", origin.x + x, origin.y + y, origin.z + z);
    }

    int64_t rows_written() {
        auto file = *server::sql::Database::open(folder.path() + "/world.db", server::sql::Access::read);
        return *file.integer(
            "SELECT (SELECT count(*) FROM block_data) + (SELECT count(*) FROM chunks) + (SELECT count(*) "
            "FROM history) + (SELECT count(*) FROM entities) + (SELECT count(*) FROM wild_losses)");
    }

    BlockPos origin;
};

TEST_F(PlaceLife, LootIsHadOnceAcrossCrashesAndRollbacks) {
    ASSERT_NO_FATAL_FAILURE(visit("loft", GameMode::survival));
    const bot::Cell chest = cell(-1, 0, -1);
    bot::Items loot = ada->chest(chest);
    ASSERT_EQ(loot["stick"], 3);
    ASSERT_GE(loot["crystal"], 4);
    crash();
    EXPECT_EQ(ada->chest(chest), loot);
    EXPECT_EQ(rows_written(), 0) << "looking changes nothing";

    // Whether or not the crash comes before the commit, the loot is in one place.
    ada->take(chest, "stick");
    come_back(lockstep::BotSimulation::Ending::crash);
    EXPECT_EQ(ada->chest(chest)["stick"] + ada->inventory()["stick"], 3);
    for (const auto& [item, count] : ada->chest(chest)) {
        ada->take(chest, item);
    }
    crash();
    EXPECT_TRUE(ada->chest(chest).empty());
    EXPECT_EQ(ada->inventory(), loot);

    run("rollback ada 1h confirm");
    crash();
    EXPECT_EQ(ada->chest(chest), loot);
    EXPECT_TRUE(ada->inventory().empty());

    // One that is dug unopened spills, and a new chest in its cell is empty.
    const bot::Cell other = cell(1, 0, -1);
    ada->dig(other, true);
    ada->collect();
    EXPECT_EQ(ada->inventory()["stick"], 3);
    crash();
    run("setblock " + words(1, 0, -1) + " chest");
    ada->store(other, "stick");
    ada->take(other, "stick");
    crash();
    EXPECT_TRUE(ada->chest(other).empty());
}

TEST_F(PlaceLife, ToolsMoveLootAndUndoBringsBackOnlyWhatTheyRemoved) {
    ASSERT_NO_FATAL_FAILURE(visit("loft", GameMode::creative));
    const bot::Cell chest = cell(-1, 0, -1);
    const bot::Items loot = ada->chest(chest);
    ada->fill(chest, chest, "air");
    ada->undo();
    EXPECT_EQ(ada->chest(chest), loot);
    ada->move(chest, chest, cell(-2, 0, -1));
    ada->place(chest, "chest");
    crash();
    EXPECT_EQ(ada->chest(cell(-2, 0, -1)), loot);
    EXPECT_TRUE(ada->chest(chest).empty());
}

TEST_F(PlaceLife, ResidentsKnowTheirSpotAndReturnAfterTheirTime) {
    ASSERT_NO_FATAL_FAILURE(visit("high", GameMode::survival));
    EXPECT_EQ(run("notes"), "enter_place farm:loft");
    EXPECT_EQ(run("survey"), "sound");
    EXPECT_THAT(run("sweep"), testing::HasSubstr("error"));
    const std::string keeper = " farm:loft keeper east 2 gate";
    EXPECT_EQ(run("residents"), "1 0" + keeper);
    run("difficulty normal");
    sim->step(20);
    EXPECT_EQ(run("residents"), "1 1" + keeper);
    EXPECT_EQ(rows_written(), 0);

    run("setblock " + words(-1, 0, 1) + " stone"); // on its spot
    for (const bool crashes : {false, true}) {
        run("slay");
        crashes ? crash() : sim->step(40);
        EXPECT_THAT(run("residents"), testing::StartsWith("0 "));
        sim->step(8 * ticks_per_second);
        EXPECT_THAT(run("residents"), testing::EndsWith(keeper));
    }
    run("notes");
    run("tp ada " + words(0, 30, 0));
    sim->step(11);
    EXPECT_EQ(run("notes"), "leave_place farm:loft");
}

TEST_F(PlaceLife, AGuardedPlaceIsUsedButNotChanged) {
    ASSERT_NO_FATAL_FAILURE(visit("vault", GameMode::creative));
    EXPECT_THAT(refusal_of([&] { ada->dig(cell(1, -1, 0)); }), testing::HasSubstr("this old vault cannot be dug"));
    EXPECT_THAT(refusal_of([&] { ada->place(cell(2, 0, 0), "stone"); }), testing::HasSubstr("old vault"));
    EXPECT_EQ(run("may_build " + words(2, 0, 0)), "false");
    EXPECT_EQ(run("may_build " + words(2, 3, 0)), "true");
    ada->fill(cell(2, -1, 0), cell(2, 3, 0), "glass");
    ada->place(cell(3, 3, 0), "sand");
    run("setblock " + words(-2, 3, 0) + " water");
    sim->step(40);
    EXPECT_EQ(ada->block(cell(2, 3, 0)), "glass");
    EXPECT_EQ(ada->block(cell(2, -1, 0)), "stone");
    EXPECT_EQ(ada->block(cell(3, 3, 0)), "sand");
    for (const int32_t x : {-2, 2, 3}) {
        EXPECT_EQ(ada->block(cell(x, 2, 0)), "air") << x;
    }

    ada->use(cell(1, 0, 1));
    EXPECT_THAT(*ada->state(cell(1, 0, 1)), testing::HasSubstr("open=true"));
    EXPECT_EQ(ada->take(cell(1, 0, -1), "stick"), 3);
}

TEST_F(PlaceLife, AFlatWorldHasNoPlacesAndLootTablesNameTheirMistakes) {
    files["items/loot.toml"] = std::string(sky_loot) + R"(
        [[loot_table]]
        name = "gems"
        pools = [{ rolls = 16, entries = [{ table = "hoard" }] }])";
    start_with("", {"return #farvox.places.kinds() .. tostring(farvox.places.nearest(at(0, 0, 0), 'beacon'))"});
    EXPECT_EQ(run("s0"), "0nil");
    EXPECT_THAT(run("locate beacon"), testing::HasSubstr("this world has no places"));

    const server::LootTables& tables = *sim->lockstep().game().content().loot;
    EXPECT_EQ(tables.roll("farm:hoard", 1), tables.roll("farm:hoard", 1));
    EXPECT_NE(tables.roll("farm:hoard", 1), tables.roll("farm:hoard", 2));
    EXPECT_EQ(tables.fill("farm:hoard", 1, 27).size(), 27U) << "a table that holds itself ends";

    files["items/loot.toml"] =
        "[[loot_table]]\nname = 'a'\npools = [{ entries = [{ item = 'stick', count = [3, 2] }] }]";
    write_mod(folder.path(), "farm", files);
    EXPECT_THAT(run("reload farm"), testing::HasSubstr("loot.toml:3"));
}

} // namespace
} // namespace farvox
