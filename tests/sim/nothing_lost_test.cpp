// Where features meet: graves, boats, animals, claims and mods' data, through rollbacks, a full disk and a restore.

#include "server/store/backup/restore.hpp"
#include "tests/sim/faulty_disk.hpp"
#include "tests/sim/mods_fixture.hpp"
#include "tests/support/sample_builds.hpp"

namespace farvox {
namespace {

using bot::Items;
using testing::HasSubstr;

constexpr const char* kiosk_mod = R"(
    farvox.command('buy', { role = 'visitor', help = 'sells an apple' }, function(player)
        local chest = { x = -2, y = 0, z = 0 }
        assert(farvox.container(chest):take('apple') and player:give('apple'))
    end)
    farvox.command('notes', { role = 'visitor', help = 'tells what was said last' }, function(player)
        return ('%s %s'):format(farvox.storage.get('said'), farvox.player_data(player, 'said'))
    end)
    farvox.follow('chat', function(event)
        farvox.storage.set('said', event.text)
        farvox.set_player_data(event.player, 'said', event.text)
        if event.text == 'farewell' then event.player:set_health(0) end
    end))";

class NothingLost : public ModdedWorld {
protected:
    void SetUp() override {
        write_code("kiosk", kiosk_mod);
        start(GameMode::survival);
        join_both();
        run("setblock -2 0 0 chest");
        run("fill 2 -1 -2 6 -1 2 water");
    }

    void TearDown() override { sim.reset(); } // before the disk under it

    void join_both() {
        ada = &sim->join("ada", {.view = 32});
        bob = &sim->join("bob", {.view = 32});
    }

    void give(const std::string& what) {
        ASSERT_THAT(run("give " + what), testing::Not(HasSubstr("error")));
        sim->step(2);
    }

    std::string roll_back(const std::string& what) {
        const std::string answer = run("rollback " + what + " confirm");
        sim->step(4);
        return answer;
    }

    void stock(const std::string& item, int count) {
        give(fmt::format("ada {} {}", item, count));
        ada->store(chest, item);
    }

    void die(bot::Bot& player) {
        player.say("farewell");
        sim->step(10);
    }

    // Such as "ada's boat".
    std::vector<std::string> creatures() {
        sim->step(10);
        std::vector<std::string> found;
        for (const bot::Entity& entity : ada->entities()) {
            found.push_back(fmt::format("{}'s {}", entity.owner, entity.kind));
        }
        std::ranges::sort(found);
        return found;
    }

    void fill_disk() {
        disk.set_fault(FaultyDisk::Fault::full);
        ada->say("filled");
        ASSERT_TRUE(sim->lockstep().run_until([&] { return !sim->lockstep().game().save_error().empty(); }));
    }

    void make_room() {
        disk.set_fault(FaultyDisk::Fault::none);
        ASSERT_TRUE(sim->lockstep().run_until([&] { return sim->lockstep().game().save_error().empty(); }));
        sim->step(4);
    }

    FaultyDisk disk{1};
    bot::Bot* ada = nullptr;
    bot::Bot* bob = nullptr;
    const bot::Cell chest{-2, 0, 0};
    const bot::Cell pond{3, -1, 0};
};

TEST_F(NothingLost, LootInAThiefsGraveGoesBackAndTheRestToTheThief) {
    stock("iron_ingot", 20);
    give("bob stick 5");
    bob->take(chest, "iron_ingot");
    die(*bob);

    // Whose it is belongs to no kind of action.
    roll_back("bob 1h action:use");
    ASSERT_EQ(bob->graves().size(), 1U);
    EXPECT_THAT(refusal_of([&] { ada->use(bob->graves().front()); }), HasSubstr("Only they"));

    roll_back("bob 1h");
    EXPECT_EQ(ada->chest(chest), (Items{{"iron_ingot", 20}}));
    EXPECT_EQ(bob->inventory(), (Items{{"stick", 5}}));
    EXPECT_TRUE(bob->graves().empty());

    run("undo");
    sim->step(4);
    EXPECT_EQ(ada->chest(chest), Items());
    bob->recover_grave();
    EXPECT_EQ(bob->inventory(), (Items{{"iron_ingot", 20}, {"stick", 5}}));
}

TEST_F(NothingLost, ARollbackOfAModMovesBackWhatItMovedForEachPlayer) {
    stock("apple", 5);
    ada->command("buy");
    bob->command("buy");
    roll_back("mod:kiosk 1h");
    EXPECT_EQ(ada->chest(chest), (Items{{"apple", 5}}));
    EXPECT_EQ(ada->inventory(), Items());
    EXPECT_EQ(bob->inventory(), Items());

    give("ada bucket");
    give("bob stick 5");
    run("setblock -1 -1 2 lava");
    ada->fill_bucket({-1, -1, 2});
    die(*bob);
    ASSERT_EQ(bob->graves().size(), 1U);
    roll_back("mod:base 1h");
    EXPECT_EQ(run("getblock -1 -1 2"), "lava[level=0]");
    EXPECT_EQ(ada->inventory(), (Items{{"bucket", 1}}));
    EXPECT_EQ(bob->inventory(), (Items{{"stick", 5}}));
    EXPECT_TRUE(bob->graves().empty());
}

TEST_F(NothingLost, AStolenBoatThatIsAfloatIsNotMadeTwiceAndStaysOwing) {
    stock("boat", 1);
    bob->take(chest, "boat");
    bob->use_item("boat", pond);
    EXPECT_THAT(roll_back("bob 1h"), HasSubstr("still lack: 1 boat"));
    EXPECT_EQ(ada->chest(chest), Items());
    ASSERT_THAT(creatures(), testing::ElementsAre("bob's boat"));

    bob->walk_to(bot::Cell{1, 0, 0});
    bob->attack(bob->entities().front());
    roll_back("bob 1h");
    EXPECT_EQ(ada->chest(chest), (Items{{"boat", 1}}));
    EXPECT_EQ(bob->inventory(), Items());
    EXPECT_THAT(creatures(), testing::IsEmpty());
}

TEST_F(NothingLost, AFullDiskRefusesCommandsKeepsWhatPlayersDoAndSavesItAfterwards) {
    for (const char* what : {"ada boat", "ada barley", "bob stick 5"}) {
        give(what);
    }
    die(*bob);
    give("bob coal 2");
    run("summon sheep 0 0 3");
    run("tp ada 100 0 0");
    write_mod(folder.path(), "ruby", {{"blocks.toml", "block = [{ name = 'ore', texture = 'stone' }]"}});
    const std::string import_line = fmt::format("import {} 20 0 20", folder.file("hut.schem"));
    ASSERT_TRUE(write_file(folder.file("hut.schem"), text_of(samples::sponge(2)), Durability::cached));

    fill_disk();
    EXPECT_THAT(refusal_of([&] { ada->command("claim"); }), HasSubstr("disk is full"));
    for (const std::string& line : {import_line, std::string("reload ruby"), std::string("rollback bob 1h confirm")}) {
        EXPECT_THAT(run(line), testing::AllOf(HasSubstr("nothing was changed"), HasSubstr("disk is full"))) << line;
    }
    EXPECT_THAT(refusal_of([&] { bob->recover_grave(); }), HasSubstr("disk is full"));
    die(*bob); // no grave can be made
    EXPECT_EQ(bob->inventory(), (Items{{"coal", 2}}));
    die(*ada);
    sim->step(20);
    ada->use_item("boat", pond);
    const std::vector<bot::Entity> near = ada->entities();
    ASSERT_EQ(std::ranges::count(near, "sheep", &bot::Entity::kind), 1);
    ada->feed(*std::ranges::find(near, "sheep", &bot::Entity::kind), "barley");
    ada->say("kept");
    sim->step(40 * 20); // longer than a saved column stays in memory

    make_room();
    EXPECT_THAT(run("reload ruby"), HasSubstr("added ruby"));
    EXPECT_THAT(run(import_line), HasSubstr("imported"));
    ASSERT_TRUE(sim->restart(lockstep::BotSimulation::Ending::crash));
    join_both();
    EXPECT_THAT(creatures(), testing::ElementsAre("ada's boat", "ada's sheep"));
    EXPECT_EQ(ada->inventory(), Items());
    EXPECT_EQ(ada->command("notes"), "kept kept");
    bob->recover_grave();
    EXPECT_EQ(bob->inventory(), (Items{{"coal", 2}, {"stick", 5}}));
}

TEST_F(NothingLost, ArmourAndAGravesItemsWaitForTheirMod) {
    const ModTexts ruby{{"items.toml",
                         "item = [{ name = 'gem', icon = 'coal' }, "
                         "{ name = 'coat', icon = 'hide_coat', armour = { slot = 'body', points = 2 } }]"}};
    const Path installed = write_mod(folder.path(), "ruby", ruby);
    run("reload ruby");
    for (const char* what : {"ada ruby:coat", "bob ruby:gem 3", "bob stick"}) {
        give(what);
    }
    ada->wear("ruby:coat");
    die(*bob);

    std::filesystem::remove_all(installed);
    ASSERT_TRUE(sim->restart());
    join_both();
    run("tp ada 0 0 9");
    sim->step(4);
    bob->recover_grave();
    ASSERT_EQ(bob->inventory(), (Items{{"stick", 1}}));

    write_mod(folder.path(), "ruby", ruby);
    run("reload ruby");
    sim->step(40);
    EXPECT_THAT(ada->armour(), testing::ElementsAre("ruby:coat"));
    bob->collect();
    EXPECT_EQ(bob->inventory(), (Items{{"ruby:gem", 3}, {"stick", 1}}));
}

TEST_F(NothingLost, ARestoreBringsBackGravesAnimalsClaimsLocksAndModsData) {
    for (const char* what : {"ada boat", "ada barley", "ada chest", "bob stick 5"}) {
        give(what);
    }
    run("summon sheep 0 0 3");
    sim->step(10);
    ada->feed(ada->entities().at(0), "barley");
    ada->walk_to(bot::Cell{1, 0, 0});
    ada->use_item("boat", pond);
    ada->place({0, 0, -2}, "chest");
    ada->command("lock 0 0 -2");
    die(*bob);
    ada->say("before");
    run("tp ada 70 0 0");
    ada->command("claim");
    const std::string owners = run("landowners");
    ASSERT_THAT(owners, HasSubstr("ada"));
    ASSERT_THAT(run("backup " + folder.file("kept.db")), HasSubstr("it needs the mod kiosk"));

    ada->say("after");
    ada->command("unclaim all");
    bob->recover_grave();
    sim.reset();
    ASSERT_TRUE(server::install_backup({folder.path(), folder.file("kept.db"), "backups"}));

    start(GameMode::survival);
    join_both();
    EXPECT_EQ(ada->command("notes"), "before before");
    EXPECT_THAT(run("landowners"), HasSubstr("ada"));
    EXPECT_THAT(refusal_of([&] { bob->chest({0, 0, -2}); }), HasSubstr("ada has locked it"));
    run("tp ada 0 0 0");
    sim->step(20);
    EXPECT_THAT(creatures(), testing::ElementsAre("ada's boat", "ada's sheep"));
    EXPECT_EQ(bob->inventory(), Items());
    bob->recover_grave();
    EXPECT_EQ(bob->inventory(), (Items{{"stick", 5}}));
}

} // namespace
} // namespace farvox
