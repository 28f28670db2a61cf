// Fights at a round trip of 100 ms, and what a modified client gains in one.

#include "tests/sim/mods_fixture.hpp"

namespace farvox {
namespace {

using namespace std::chrono_literals;

class Fight : public ModdedWorld {
protected:
    static constexpr Gaze east{angle_quarter, 0};
    static constexpr Gaze west{3 * angle_quarter, 0};

    // In `code`, `ada()` is that player and `post()` the first creature. The command `do` runs it.
    void begin(const std::string& code = "", const std::string& prelude = "", server::GameSettings settings = {}) {
        write_mod(folder.path(), "m",
                  {{"creatures.toml", "[[creature]]\nname = 'post'\nhealth = 1000\nbody = { width = 16, height = 32 }"},
                   {"main.lua", R"(
                       local function ada() return farvox.player('ada') end
                       local function post() return farvox.entities_near({ x = 0, y = 0, z = 0 }, 99, 'post')[1] end
                       local notes = {}
                       local function note(text) notes[#notes + 1] = text end
                       farvox.command('notes', {}, function() local all = table.concat(notes, ' ') notes = {} return all end)
                       farvox.command('do', {}, function() )" +
                                    code + " end)\n" + prelude}});
        settings.mode = GameMode::survival;
        settings.spawn = BlockPos{0, 0, 0};
        sim = *lockstep::BotSimulation::start(
            {.folder = folder.path(), .terrain = server::TerrainType::flat, .time_step = 10ms}, settings);
        ASSERT_EQ(status_of("m").cause, "");
        world().network.quality.delay = 50ms;
    }

    client::Client& connect(const std::string& name) {
        client::Client& client = world().connect(lockstep::identity_of(name), {.name = name, .view = {16, 16, 16}});
        EXPECT_TRUE(world().run_until([&] { return client.joined() && client.progress().ground; }));
        world().run_for(300ms);
        return client;
    }

    void put(const std::string& name, int x) {
        run(fmt::format("tp {} {} 0 0", name, x));
        world().run_for(600ms);
    }

    Outcome outcome(client::Client& client, RequestId id) {
        EXPECT_TRUE(world().run_until([&] { return client.answer(id).has_value(); }));
        return client.answer(id).value_or(message::Answer{id, Outcome::failed}).outcome;
    }

    server::Entity& summon_post(int x) {
        run(fmt::format("summon m:post {} 0 0", x));
        world().run_for(300ms);
        return world().game().entities().creatures().back();
    }

    // Until the client shows the moment that is `offset` after this tick.
    void run_until_shown(const client::Client& client, Duration offset) {
        const Duration moment = tick_duration * world().game().tick_number() + offset;
        world().run_until([&] { return client.others().shown_time(world().now()) >= moment; });
    }

    lockstep::Lockstep& world() { return sim->lockstep(); }
    server::Player& player(std::string_view name) { return *world().game().play().players.find(name); }
    ItemId item(std::string_view name) { return world().game().items().find(name); }
};

TEST_F(Fight, AShieldOrADodgeCountsIfItCameBeforeTheBlowWasSeenToLand) {
    begin("post():strike(ada(), 3, { reach = 1.3, knockback = 0, done = note })");
    client::Client& ada = connect("ada");
    run("give ada shield");
    summon_post(2);

    const auto shield_at = [&](Duration offset, Gaze gaze) {
        ada.set_input({.gaze = gaze});
        world().run_for(600ms);
        run("do");
        run_until_shown(ada, offset);
        ada.use_item(0, item("shield"), gaze);
        world().run_for(400ms);
        ada.end_item_use(message::UseItem::Phase::release, gaze);
        return run("notes");
    };
    EXPECT_EQ(shield_at(-10ms, east), "blocked");
    EXPECT_EQ(ada.vitals().health, 20);
    EXPECT_EQ(shield_at(150ms, east), "hurt");
    EXPECT_EQ(shield_at(-10ms, west), "hurt");
    EXPECT_EQ(ada.vitals().health, 14);

    run("do");
    run_until_shown(ada, -120ms);
    ada.set_input({.forward = Input::full, .gaze = west});
    world().run_for(600ms);
    EXPECT_EQ(run("notes"), "missed");
}

TEST_F(Fight, KnockBackNeedsNoCorrectionAndCannotBeIgnored) {
    begin("ada():hurt(1, { attacker = post(), knockback = 8 })");
    client::Client& ada = connect("ada");
    summon_post(3);
    ada.set_input({.right = Input::full / 4, .gaze = east});
    world().run_for(300ms);
    const uint64_t corrections = ada.self().corrections();
    run("do");
    world().run_for(1s);
    EXPECT_LT(ada.self().body().position.x, -0.5);
    EXPECT_EQ(ada.self().corrections(), corrections);

    ada.set_input({});
    put("ada", 0);
    world().stall(&ada);
    run("do");
    world().run_for(1500ms);
    EXPECT_LT(player("ada").entity.body.position.x, -0.5);
}

TEST_F(Fight, ABlowLandsWhereItsTargetWasSeen) {
    begin("post():head({ x = 1, y = 0, z = 0 }, 8)");
    client::Client& ada = connect("ada");
    const server::Entity& post = summon_post(1);
    run("do");
    const auto seen_gap = [&] {
        std::vector<client::ShownEntity> shown;
        ada.entities().read_at(ada.others().shown_time(world().now()), shown);
        return shown.at(0).state.pose.position.x - post.body.shape.half_width - ada.self().body().position.x;
    };
    ASSERT_TRUE(world().run_until([&] { return seen_gap() > Weapon().reach - 0.15; }));
    EXPECT_GT(post.body.position.x, 5) << "it is out of reach by now";
    EXPECT_EQ(outcome(ada, ada.hit_entity(post.id)), Outcome::accepted);
    world().run_for(500ms);
    EXPECT_EQ(outcome(ada, ada.hit_entity(post.id)), Outcome::out_of_reach);
}

TEST_F(Fight, ACrowdHitsNoMoreOftenThanTheGraceAllows) {
    begin("for _, damage in ipairs { 2, 2, 3, 1 } do ada():hurt(damage, { attacker = post(), knockback = 8 }) end");
    client::Client& ada = connect("ada");
    summon_post(3);
    run("do");
    world().run_for(1s);
    EXPECT_EQ(ada.vitals().health, 17);
    EXPECT_GT(ada.self().body().position.x, -2.5) << "one knock-back";
}

TEST_F(Fight, AModifiedClientGainsNoRateReachOrCover) {
    begin("ada():hurt(2, { attacker = post() })");
    client::Client& ada = connect("ada");
    run("give ada shield");
    run("give ada iron_boots");
    server::Entity& post = summon_post(2);
    ada.set_input({.gaze = east});

    for (const TimePoint end = world().now() + 2s; world().now() < end; world().run_for(50ms)) {
        ada.hit_entity(post.id);
        ASSERT_TRUE(world().game().play().creatures.move(post, {2.5, 0, 0.5}, world().now()));
    }
    world().run_for(1s);
    EXPECT_THAT(1000 - post.health, testing::AnyOf(4, 5)) << "of 40 blows";

    ada.hit_entity(post.id);
    EXPECT_EQ(outcome(ada, ada.use_item(0, item("shield"), east)), Outcome::accepted);
    run("do");
    EXPECT_EQ(player("ada").entity.health, 18) << "the arm is still out from its blow";

    EXPECT_EQ(outcome(ada, ada.use_item(1, item("bow"), east)), Outcome::missing_items);
    EXPECT_EQ(outcome(ada, ada.use_item(200, item("shield"), east)), Outcome::missing_items);
    EXPECT_EQ(outcome(ada, ada.use_item(1, item("iron_boots"), east, ItemAim{{40, 0, 0}})), Outcome::out_of_reach);
    EXPECT_EQ(outcome(ada, ada.use_item(1, item("iron_boots"), east, ItemAim{{0, -3, 0}})), Outcome::out_of_sight);
    EXPECT_EQ(outcome(ada, ada.move_items(1, first_armour_slot, 1)), Outcome::not_allowed);
    EXPECT_EQ(outcome(ada, ada.move_items(1, first_armour_slot + 3, 1)), Outcome::accepted);
    EXPECT_EQ(outcome(ada, ada.move_items(first_armour_slot + 3, 0, 1)), Outcome::not_allowed) << "a swap";
    EXPECT_EQ(outcome(ada, ada.hit_player(ada.welcome().player)), Outcome::nothing_there);

    put("ada", -3);
    EXPECT_EQ(outcome(ada, ada.hit_entity(post.id)), Outcome::out_of_reach);
    put("ada", 0);
    run("fill 1 0 -3 1 3 3 glass");
    EXPECT_EQ(outcome(ada, ada.hit_entity(post.id)), Outcome::out_of_sight);
}

TEST_F(Fight, PlayersHurtEachOtherOnlyWithPvpAndNeverAtTheSpawn) {
    begin("", "", {.spawn_protection = 4});
    const auto harm_to_bob = [&](int x) {
        bot::Bot& ada = sim->join("ada");
        bot::Bot& bob = sim->join("bob");
        run("give ada bow");
        run("give ada arrow");
        put("ada", x);
        put("bob", x + 2);
        const int before = bob.health();
        ada.shoot(ada.players().at(0));
        world().run_for(1s);
        const bool is_pushed = bob.position().x > x + 2.6;
        put("bob", x + 2);
        const std::string blow = refusal_of([&] { ada.attack(ada.players().at(0)); });
        world().run_for(200ms);
        const std::string result = fmt::format("{} {} {}", before - bob.health(), is_pushed, blow);
        world().settings.pvp = true;
        EXPECT_TRUE(sim->restart());
        return result;
    };
    EXPECT_EQ(harm_to_bob(20), "0 false cannot attack bob: players cannot hurt each other here");
    EXPECT_EQ(harm_to_bob(3), "0 false cannot attack bob: there is no fighting at the spawn");
    EXPECT_EQ(harm_to_bob(20), "8 true accepted");
}

TEST_F(Fight, OthersSeeArmourAndARaisedShieldAndARollbackFindsWhatIsWorn) {
    begin();
    bot::Bot& ada = sim->join("ada");
    bot::Bot& eve = sim->join("eve");
    const client::Client& bob = connect("bob");
    run("setblock 2 0 0 chest");
    run("give eve iron_coat");
    run("give ada shield");
    world().run_for(200ms);
    eve.store({2, 0, 0}, "iron_coat");
    ada.take({2, 0, 0}, "iron_coat");
    ada.wear("iron_coat");
    ada.raise_shield();
    world().run_for(300ms);
    const client::OtherPlayer seen = bob.others().latest().at(0);
    EXPECT_EQ(seen.info.armour, (ArmourItems{no_item, item("iron_coat"), no_item, no_item}));
    EXPECT_TRUE(seen.uses_item && seen.held == item("shield"));
    EXPECT_EQ(ada.inventory(), (bot::Items{{"shield", 1}}));

    run("rollback ada 1h confirm");
    world().run_for(300ms);
    EXPECT_THAT(ada.armour(), testing::IsEmpty());
    EXPECT_EQ(eve.chest({2, 0, 0}), (bot::Items{{"iron_coat", 1}}));
    EXPECT_EQ(bob.others().latest().at(0).info.armour, ArmourItems{});
}

TEST_F(Fight, ACrashLosesNeitherArmourNorASpearInFlight) {
    begin();
    bot::Bot* ada = &sim->join("ada");
    run("give ada iron_spear");
    run("give ada hide_boots");
    world().run_for(200ms);
    ada->wear("hide_boots");
    ada->shoot(bot::Point{8, 8, 0.5}, "iron_spear");
    ada->wait_saved();
    EXPECT_THAT(ada->inventory(), testing::IsEmpty());
    ASSERT_NE(world().game().entities().creatures().back().body.velocity, glm::dvec3(0));
    ASSERT_TRUE(sim->restart(lockstep::BotSimulation::Ending::crash));

    ada = &sim->join("ada");
    world().run_for(2s);
    EXPECT_THAT(ada->armour(), testing::ElementsAre("hide_boots"));
    EXPECT_THAT(ada->entities(), testing::IsEmpty());
    ada->collect(24);
    EXPECT_EQ(ada->inventory(), (bot::Items{{"iron_spear", 1}}));
}

TEST_F(Fight, AnItemsBehaviourIsTheModsOrTheBaseGamesAndAMissingOneIsNamed) {
    const auto write_item = [&](const std::string& mod, const std::string& keys, const std::string& code) {
        write_mod(folder.path(), mod,
                  {{"items.toml", "[[item]]\nname = 'x'\nicon = 'stick'\n" + keys}, {"main.lua", code}});
    };
    write_item(
        "dipper", "behaviour = 'dip'\naims_at_liquids = true",
        "farvox.item_behaviour('dip', { on_use = function(e) "
        "if not e.pos then return false, 'Dip it.' end return e.block .. ' ' .. e.face .. ' ' .. e.before.y end })");
    write_item("dart", "behaviour = 'throw'\nhold_seconds = 0.2\nshot = { speed = 20, damage = 9 }", "");
    write_item("typo", "behaviour = 'thorw'", "");
    write_item("slot", "armour = { slot = 'hands' }", "");
    begin();
    EXPECT_THAT(status_of("typo").cause,
                testing::HasSubstr("the item typo:x has behaviour = \"thorw\", and there is none"));
    EXPECT_THAT(status_of("slot").cause, testing::HasSubstr("items.toml:4"));

    bot::Bot& ada = sim->join("ada");
    run("give ada dipper:x");
    run("give ada dart:x 3");
    run("setblock 0 -1 2 water");
    const server::Entity& post = summon_post(6);
    EXPECT_EQ(ada.use_item("dipper:x", bot::Cell{0, -1, 2}), "water up 0");
    EXPECT_THAT(refusal_of([&] { ada.use_item("dipper:x"); }), testing::HasSubstr("Dip it."));
    ada.shoot(ada.entities().at(0), "dart:x");
    world().run_for(600ms);
    EXPECT_EQ(post.health, 991);
    EXPECT_EQ(ada.inventory().at("dart:x"), 2);
}

TEST_F(Fight, AGuardThatItselfKillsMakesOneDeath) {
    begin("ada():hurt(20, { cause = 'first' }) ada():hurt(1, { cause = 'scratch' })", R"(
        farvox.on('death', function(e) if e.cause == 'first' then e.player:hurt(20, { cause = 'second' }) end end)
        farvox.on('harm', function(e) if e.cause == 'scratch' then e.player:hurt(20, { cause = 'third' }) end end)
        farvox.follow('death', function(e) note(e.cause) end))");
    const client::Client& ada = connect("ada");
    run("do");
    world().run_for(200ms);
    EXPECT_EQ(run("notes"), "second third");
    EXPECT_EQ(ada.self().deaths(), 2U);
    EXPECT_EQ(ada.vitals().health, 20);
}

} // namespace
} // namespace farvox
