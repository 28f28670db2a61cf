// Mods' creatures in a running world: making, finding, steering, touching, hurting and keeping them.

#include "server/entities/limits.hpp"
#include "tests/unit/server/creatures/farm.hpp"

namespace farvox {
namespace {

using testing::HasSubstr;

constexpr const char* noting_arrivals =
    "farvox.creature('hen', { arrived = function() note('arrived') end, stuck = function() note('stuck') end })";

TEST_F(Farm, SummonMakesACreatureThatBotsSee) {
    start_with("");
    EXPECT_THAT(run("summon hen 9 3 0"), HasSubstr("summoned farm:hen at 9 3 0"));
    EXPECT_THAT(run("summon farm:hen 2 0 0"), HasSubstr("summoned"));
    EXPECT_THAT(run("summon henn 2 0 0"), HasSubstr("did you mean 'farm:hen'?"));
    EXPECT_THAT(run("summon player 2 0 0"), HasSubstr("no creature"));
    sim->step(30);
    const std::vector<bot::Entity> seen = ada->entities();
    ASSERT_EQ(seen.size(), 2U);
    EXPECT_EQ(std::tuple(seen[0].kind, seen[0].health, seen[0].position.x), std::tuple("farm:hen", 3, 2.5));
    EXPECT_EQ(seen[1].position.y, 0) << "it has fallen";
}

TEST_F(Farm, EntitiesAreFoundByBoxSphereAndKind) {
    start_with(
        "function xs(list) local all = {} for i, e in ipairs(list) do all[i] = e.position.x end return "
        "table.concat(all, ' ') end",
        {"for _, x in ipairs{7, 3, 40} do farvox.spawn('hen', at(x, 0, 9)) end farvox.drop(at(20, 0, 9), '3 stick')",
         "return xs(farvox.entities_near(at(0, 0, 9), 7)) .. '|' .. xs(farvox.entities_in(at(39, 5, 9), at(7, 0, 9), "
         "'hen'))",
         "local drop = farvox.entities_near(at(0, 0, 0), 50, 'drop')[1] return drop.count .. drop.item .. "
         "farvox.players_near(at(0, 0, 0), 3)[1].name",
         "local e = hen() assert(farvox.entity(e.id) == e) e:remove() assert(not e.exists and not farvox.entity(e.id)) "
         "return e.health"});
    run("s0");
    EXPECT_EQ(run("s1"), "3.0 7.0|7.0");
    EXPECT_EQ(run("s2"), "3stickada");
    run("s3");
    EXPECT_THAT(status_of("farm").cause, HasSubstr("is gone, or not loaded"));
}

TEST_F(Farm, AWalkGoesRoundAWallAndUpAStepAndSaysWhenItArrives) {
    start_with(noting_arrivals, {"farvox.spawn('hen', at(0.5, 0, 5.5)):walk_to(at(10, 1, 5), { speed = 4 })"});
    run("fill 5 0 1 5 2 9 stone");
    run("fill 9 0 4 11 0 6 stone");
    run("s0");
    EXPECT_EQ(next_notes(), "arrived");
    EXPECT_EQ(bot::Cell(hen().position), (bot::Cell{10, 1, 5}));
}

TEST_F(Farm, APennedCreatureStaysInAndSaysThatItIsStuck) {
    start_with(noting_arrivals,
               {"farvox.spawn('hen', at(5.5, 0, 5.5)):walk_to(at(20, 0, 5))", "hen():head(at(0, 0, 1), 4)"});
    run("fill 3 0 3 8 1 8 stone");
    run("fill 4 0 4 7 1 7 air");
    run("s0");
    EXPECT_EQ(next_notes(), "stuck");
    EXPECT_EQ(bot::Cell(hen().position), (bot::Cell{7, 0, 5})) << "as near as it gets";
    run("s1");
    EXPECT_EQ(next_notes(), "stuck");
    EXPECT_NEAR(hen().position.z, 7.7, 0.05);
}

TEST_F(Farm, AFarGoalIsReachedInLegsAndAFlyerFlies) {
    files["creatures.toml"] += "[[creature]]\nname = 'moth'\nbody = { width = 4, height = 4, flies = true }";
    start_with(std::string(noting_arrivals) +
                   " farvox.creature('moth', { arrived = function(e) note(e.position.y // 1) e:remove() end })",
               {"farvox.spawn('hen', at(-40, 0, 5)):walk_to(at(50, 77, 5), { ground = true, speed = 8 })",
                "farvox.spawn('moth', at(0, 2, 5)):walk_to(at(8, 9, 5))"});
    run("s0");
    EXPECT_EQ(next_notes(), "arrived");
    EXPECT_EQ(bot::Cell(hen().position), (bot::Cell{50, 0, 5}));
    run("s1");
    EXPECT_EQ(next_notes(), "9.0");
}

TEST_F(Farm, AChaseThatIsOrderedAnewInEachTurnLosesNoSpeed) {
    start_with("farvox.creature('hen', { think = function(e) e:walk_to(at(40, 0, 5), { speed = 4 }) end })");
    run("summon hen 0 0 5");
    sim->step(20);
    const double start = hen().position.x;
    sim->step(96);
    EXPECT_NEAR(hen().position.x - start, 20, 1);
}

TEST_F(Farm, ItHeadsLooksJumpsAndIsThrown) {
    start_with("", {"farvox.spawn('hen', at(0.5, 0, 5.5)):head(at(3, 0, 0))",
                    "hen():stop() hen():look_at(at(hen().position.x, 0.5, 99))", "hen():jump()",
                    "hen():teleport(at(-9, 0, 0)) hen():set_velocity(at(0, 12, 0))"});
    run("fill 2 0 5 9 0 5 stone");
    run("s0");
    sim->step(60);
    EXPECT_EQ(std::pair(hen().position.y, hen().yaw), std::pair(1.0, 90.0)) << "it has hopped up";
    run("s1");
    sim->step(20);
    EXPECT_NEAR(hen().yaw, 180, 1);
    run("s2");
    EXPECT_GT(hen().position.y, 1.5);
    run("s3");
    const bot::Point thrown = hen().position;
    EXPECT_EQ(thrown.x, -9);
    EXPECT_GT(thrown.y, 0.9);
}

TEST_F(Farm, CreaturesThinkInTurnsAndOnlyNearAPlayer) {
    start_with("turns = 0 farvox.creature('hen', { every = 0.5, think = function() turns = turns + 1 end })",
               {"for x = 1, 10 do farvox.spawn('hen', at(x, 0, 5)) end",
                "local all = turns turns = 0 return tostring(all)",
                "farvox.after(0, function() turns = 0 end) farvox.after(5.05, function() note(turns) end)"});
    run("s0");
    sim->step(10); // past their first turns, which come at once
    run("s2");
    EXPECT_EQ(next_notes(), "100");
    ada->close();
    sim->step(60);
    run("s1");
    sim->step(60);
    EXPECT_EQ(run("s1"), "0");
}

TEST_F(Farm, UsingAndHittingAreHeardAndCanBeRefused) {
    start_with(R"(
        for _, name in ipairs{'use_entity', 'hit_entity'} do
            farvox.on(name, function(e) return e.entity.name_tag ~= 'Queen', 'Not the queen.' end)
        end
        farvox.follow('entity_death', function(e) note(e.kind, e.cause, e.player.name) end)
        farvox.creature('hen', {
            use = function(e, player) note('used by', player.name) end,
            hurt = function(e) note(e.health) end,
        }))",
               {"hen():set_name_tag('Queen')", "hen():set_name_tag('')"});
    run("summon hen 1 0 0");
    run("s0");
    const bot::Entity target = hen();
    EXPECT_EQ(target.name_tag, "Queen");
    EXPECT_THAT(refusal_of([&] { ada->use_entity(target); }), HasSubstr("Not the queen."));
    EXPECT_THAT(refusal_of([&] { ada->attack(target); }), HasSubstr("Not the queen."));
    run("s1");
    ada->use_entity(target);
    for (int blow = 0; blow < 3; ++blow) {
        ada->attack(target);
    }
    EXPECT_EQ(run("notes"), "used by ada; 2; 1; 0; farm:hen blow ada");
    sim->step(20);
    EXPECT_TRUE(ada->entities().empty());
    ada->collect();
    EXPECT_EQ(ada->inventory(), (bot::Items{{"stick", 2}}));
    EXPECT_NE(refusal_of([&] { ada->attack(target); }), "accepted");
}

TEST_F(Farm, ABlowNeedsReachSightTheRightToBuildThereAndTime) {
    files["creatures.toml"] +=
        "[[creature]]\nname = 'post'\nhealth = 100\nprotected = false\nbody = { width = 8, height = 16 }";
    start_with("farvox.on('access', function(e) return e.pos.x < 0, 'Not yours.' end)",
               {"hen():teleport(at(3.5, 0, 0.5))"});
    const auto reason = [&](const bot::Entity& target) {
        try {
            ada->attack(target);
        } catch (const bot::Refused& refused) {
            return refused.reason();
        }
        return std::string("accepted");
    };
    run("summon hen 8 0 0");
    EXPECT_EQ(reason(hen()), "out_of_reach");
    run("s0");
    run("fill 2 0 -3 2 3 3 glass");
    EXPECT_EQ(reason(hen()), "out_of_sight");
    run("fill 2 0 -3 2 3 3 air");
    EXPECT_THAT(refusal_of([&] { ada->attack(hen()); }), HasSubstr("Not yours."));

    run("fill -2 0 -2 2 2 2 glass");
    run("fill -1 0 -1 1 2 1 air");
    run("summon post 1 0 1");
    const bot::Entity post = hen();
    const TimePoint began = sim->lockstep().now();
    for (int blow = 0; blow < 24; ++blow) {
        ada->attack(post);
    }
    EXPECT_GE(to_seconds(sim->lockstep().now() - began), 23 * Weapon().seconds);
    EXPECT_EQ(hen().health, 76);
}

TEST_F(Farm, HarmAndDeathCanBeRefusedLavaBurnsAndACallbackMayRemoveItsOwnEntity) {
    start_with(R"(
        farvox.on('entity_harm', function(e) if e.cause == 'vanish' then e.entity:remove() end return e.cause ~= 'kiss' end)
        farvox.on('entity_death', function(e) return e.cause == 'burning' end)
        farvox.creature('hen', {
            think = function(e) if e.name_tag == 'Shy' then e:remove() end end,
            death = function(e, event) note(event.cause) e:hurt(9) e:remove() end,
        }))",
               {"local e = hen() e:hurt(1, { cause = 'kiss' }) note(e.health) e:hurt(50) note(e.health) "
                "e:set_health(2) note(e.health)",
                "farvox.spawn('hen', at(9, 0, 9)):hurt(50, { cause = 'vanish' }) farvox.spawn('hen', at(9, 0, 9), { "
                "name_tag = 'Shy' })"});
    run("summon hen 20 0 20");
    run("s0");
    EXPECT_EQ(run("notes"), "3; 1; 2");
    run("s1");
    run("setblock 20 0 20 lava");
    EXPECT_EQ(next_notes(), "burning");
    sim->step(10);
    EXPECT_TRUE(ada->entities().empty());
    EXPECT_EQ(status_of("farm").errors, 0U);
}

TEST_F(Farm, CreaturesOutlastACrashAndTheirModsAbsence) {
    start_with("", {"farvox.spawn('hen', at(4, 0, 4), { name_tag = 'Henrietta', yaw = 90 }):hurt(1)"});
    run("s0");
    const bot::Entity before = hen();
    sim->step(10);
    std::filesystem::remove_all(Path(folder.path()) / "mods/farm");
    ASSERT_TRUE(sim->restart(lockstep::BotSimulation::Ending::crash));
    ada = &sim->join("ada");
    sim->step(300);
    EXPECT_TRUE(ada->entities().empty());

    write_mod(folder.path(), "farm", files);
    ASSERT_TRUE(sim->restart());
    ada = &sim->join("ada");
    const bot::Entity after = hen();
    EXPECT_EQ(std::tuple(after.id, after.name_tag, after.health, after.yaw, after.position.x),
              std::tuple(before.id, "Henrietta", 2, 90.0, 4.0));
}

TEST_F(Farm, AFloodMeetsTheBudgetOfItsAreaAndItsModWhileOthersPlayOn) {
    write_code("flood", R"(
        local made, why = 0, ''
        farvox.command('made', {}, function() return made .. ' ' .. why end)
        farvox.command('one', {}, function() for _ = 1, 300 do
            local entity, cause = farvox.spawn('farm:hen', { x = 40, y = 0, z = 40 })
            made, why = made + (entity and 1 or 0), cause or why
        end end)
        farvox.command('all', {}, function() farvox.every(0, function() for n = 0, 199 do
            local entity, cause = farvox.spawn('farm:hen', { x = n % 3 * 32 - 30, y = 0, z = n // 3 % 3 * 32 - 30 })
            made, why = made + (entity and 1 or 0), cause or why
        end end) end)
        farvox.command('endless', {}, function() farvox.every(0, function() while true do
            farvox.drop({ x = 20, y = 0, z = 20 }, 'stick')
        end end) end))",
               "'farm'");
    start_with("");
    run("one");
    EXPECT_THAT(run("made"), testing::StartsWith("256 flood has 256 creatures in that column"));
    run("all");
    sim->step(20);
    EXPECT_THAT(run("made"), testing::StartsWith("2048 flood has 2048 creatures loaded"));
    EXPECT_THAT(run("summon hen 40 0 40"), HasSubstr("summoned")) << "another mod has its own budget";
    run("endless");
    ada->dig({1, -1, 1});
    sim->step(20);
    EXPECT_EQ(status_of("flood").state, server::ModStatus::State::off);
    EXPECT_LE(sim->lockstep().game().entities().size(), 2048 + limits::made_drops_per_column + 3);
}

TEST_F(Farm, SoundsParticlesAndActionsReachThoseNearWithinTheirRate) {
    start_with("", {"farvox.play_sound('cluck', { pos = at(3, 0, 0), pitch = 2 }) farvox.play_sound('click', { pos = "
                    "at(90, 0, 0) }) "
                    "farvox.play_sound('door', { player = farvox.players_near(at(9, 0, 9), 3)[1] }) "
                    "farvox.particles('sparks', at(1, 2, 3)) "
                    "farvox.spawn('hen', at(3, 0, 3)):play('flap', true)",
                    "for _ = 1, 500 do farvox.play_sound('click') end", "farvox.play_sound('clock')",
                    "hen():play('flop')"});
    run("tp ada 9 0 9");
    lockstep::Lockstep& world = sim->lockstep();
    client::Client& bob =
        world.connect(lockstep::identity_of("bob"), {.name = "bob", .view = {32, 64, 32}, .effect_events = true});
    ASSERT_TRUE(world.run_until([&] { return bob.joined(); }));
    const auto effects_of = [&](const std::string& line) {
        run(line);
        sim->step(2);
        std::vector<std::string> names;
        for (const client::ClientEvent& event : bob.take_events()) {
            if (const auto* sound = std::get_if<client::event::Sound>(&event)) {
                names.push_back(fmt::format("{} {}", sound->name, sound->pitch));
            } else if (const auto* burst = std::get_if<client::event::Particles>(&event)) {
                names.push_back(fmt::format("{} {}", burst->name, burst->position.z));
            }
        }
        return names;
    };
    EXPECT_THAT(effects_of("s0"), testing::ElementsAre("farm:cluck 2", "farm:sparks 3"));
    EXPECT_EQ(bob.entities().latest().at(0).action.animation, "flap");
    EXPECT_NEAR(static_cast<double>(effects_of("s1").size()), limits::effect_burst, 2);
    run("s2");
    EXPECT_THAT(status_of("farm").cause, HasSubstr("there is no sound 'clock'"));
    run("s3");
    EXPECT_THAT(status_of("farm").cause, HasSubstr("no animation 'flop'; it has: walk, peck, flap"));
}

} // namespace
} // namespace farvox
