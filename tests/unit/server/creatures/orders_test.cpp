// The orders that creatures are given, and what holds under all of them.

#include "tests/unit/server/creatures/farm.hpp"

#include <glm/geometric.hpp>

namespace farvox {
namespace {

using testing::HasSubstr;

constexpr const char* ordered_kinds = R"(
[[creature]]
name = 'goat'
health = 100
body = { width = 12, height = 16, walk_speed = 3 }
[[creature]]
name = 'finch'
body = { width = 4, height = 4, flies = true }
[[creature]]
name = 'carp'
body = { width = 6, height = 6, swims = true }
)";

constexpr const char* order_helpers = R"(
    function ada() return farvox.players_near(at(0, 0, 0), 500)[1] end
    function all() return farvox.entities_near(at(0, 0, 0), 100) end
    function many(kind, count, pos) for _ = 1, count do farvox.spawn(kind, pos) end return all() end
)";

class Orders : public Farm {
protected:
    void start_with_steps(const std::vector<std::string>& steps, const std::string& code = "") {
        files["creatures.toml"] += ordered_kinds;
        start_with(order_helpers + code, steps, GameMode::creative);
    }

    std::span<server::Entity* const> creatures() { return sim->lockstep().game().entities().creatures().all(); }
    const glm::dvec3& first_place() { return creatures().front()->body.position; }

    // The box that their feet stay in.
    Bounds range_over(int ticks) {
        Bounds range{first_place(), first_place()};
        for (int tick = 0; tick < ticks; ++tick) {
            sim->step(1);
            for (const server::Entity* entity : creatures()) {
                range = {glm::min(range.min, entity->body.position), glm::max(range.max, entity->body.position)};
            }
        }
        return range;
    }

    static bool is_within(const Bounds& range, const Bounds& box) {
        return glm::max(range.min, box.min) == range.min && glm::min(range.max, box.max) == range.max;
    }
};

constexpr const char* noting_goats =
    "farvox.creature('goat', { arrived = function() note('arrived') end, stuck = function() note('stuck') end })";

// Each of them is given another order every second or so.
constexpr const char* restless_goats = R"(
    farvox.creature('goat', { every = 1, think = function(e)
        local way = at(math.random() - 0.5, 0, math.random() - 0.5)
        local far = at(10 + way.x * 40, e.position.y, 10 + way.z * 40)
        local choice = math.random(thrown and 7 or 6)
        if choice == 1 then e:wander({ radius = 30, speed = 6 })
        elseif choice == 2 then e:follow(ada(), { speed = 8 })
        elseif choice == 3 then e:flee(far, { distance = 99, speed = 9 })
        elseif choice == 4 then e:leap(far)
        elseif choice == 5 then e:head(way, 12)
        elseif choice == 6 then e:walk_to(far)
        else e:set_velocity(at(way.x * 50, 13, way.z * 50)) end
    end })
)";

TEST_F(Orders, AHerdThatWandersSpreadsOutPausesTurnsSmoothlyAndKeepsToItsCircle) {
    start_with_steps({"for _, e in ipairs(many('goat', 6, at(10, 0, 10))) do e:wander({ radius = 6 }) end"});
    run("s0");
    sim->step(40);
    for (const server::Entity* one : creatures()) {
        for (const server::Entity* other : creatures()) {
            EXPECT_TRUE(one == other || glm::distance(one->body.position, other->body.position) > 0.5);
        }
    }
    const server::Entity& goat = *creatures().front();
    int moving = 0;
    for (int tick = 0; tick < 400; ++tick) {
        const uint16_t yaw = goat.gaze.yaw;
        ASSERT_TRUE(is_within(range_over(1), {{2, 0, 2}, {18, 0, 18}}));
        ASSERT_LE(std::abs(static_cast<int16_t>(goat.gaze.yaw - yaw)), server::easy_turn_per_tick);
        moving += goat.moving ? 1 : 0;
    }
    EXPECT_GT(moving, 30);
    EXPECT_LT(moving, 300);
}

TEST_F(Orders, NoOrderTakesACreatureOverACliffOrIntoLava) {
    start_with_steps({"many('goat', 12, at(10, 8, 10))"}, restless_goats);
    run("fill 4 0 4 15 7 15 stone");
    run("fill 4 8 4 15 8 4 stone");
    run("fill 7 7 7 8 7 8 lava");
    run("s0");
    const Bounds range = range_over(400);
    EXPECT_TRUE(is_within(range, {{3.5, 8, 3.5}, {16.5, 14, 16.5}})) << range.min.y;
    EXPECT_GT(range.max.x - range.min.x, 10);
    EXPECT_GT(range.max.y, 9);
    for (const server::Entity* goat : creatures()) {
        EXPECT_EQ(goat->health, 100);
    }
}

TEST_F(Orders, NoOrderThrowOrRestartTakesACreatureOverAFence) {
    start_with_steps({"many('goat', 12, at(10, 0, 10))"}, std::string("thrown = true") + restless_goats);
    run("fill 6 0 6 14 0 14 oak_fence");
    run("fill 7 0 7 13 0 13 air");
    run("setblock 10 0 6 oak_gate");
    run("s0");
    for (int round = 0; round < 2; ++round) {
        const Bounds range = range_over(200);
        EXPECT_TRUE(is_within(range, {{6.5, 0, 6.5}, {14.5, 9, 14.5}}));
        EXPECT_GT(range.max.y, 2);
        ASSERT_TRUE(sim->restart());
        ada = &sim->join("ada");
        sim->step(2);
        ASSERT_EQ(creatures().size(), 12U);
    }
}

TEST_F(Orders, OneThatAFenceIsBuiltIntoGoesToItsOwnSide) {
    start_with_steps({"farvox.spawn('goat', at(6.7, 0, 10.2))"});
    run("s0");
    run("fill 6 0 6 6 0 14 oak_fence");
    sim->step(10);
    EXPECT_EQ(std::pair(first_place().x, first_place().y), std::pair(7.0, 0.0));
}

TEST_F(Orders, AFollowerGoesRoundAWallUpAStepAndOnWhenItsTargetDoes) {
    start_with_steps({"farvox.spawn('goat', at(14.5, 0, 0.5)):follow(ada())", "return all()[1].order"}, noting_goats);
    run("fill 7 0 -5 7 2 5 stone");
    run("fill 2 0 -9 4 0 9 stone");
    run("tp ada 0 0 0");
    run("s0");
    EXPECT_EQ(next_notes(12), "arrived");
    EXPECT_LT(glm::length(first_place()), 3);
    run("tp ada -20 0 0");
    EXPECT_EQ(next_notes(8), "arrived");
    EXPECT_NEAR(first_place().x, -17.5, 0.5);
    run("fill -1 0 30 1 5 32 stone");
    run("tp ada 0 6 31");
    EXPECT_EQ(next_notes(), "stuck");
    EXPECT_EQ(run("s1"), "follow");
}

TEST_F(Orders, ItFleesAlongAWallLeapsToAPointAndIsHurtByAFall) {
    start_with_steps({"farvox.spawn('goat', at(3, 0, 0)):flee(at(0, 0, 0), { distance = 15 })",
                      "all()[1]:teleport(at(-5, 0, 0))", "return tostring(all()[1]:leap(at(-11, 0, 3)))"},
                     noting_goats);
    run("fill 6 0 -20 6 2 20 stone");
    run("s0");
    EXPECT_EQ(next_notes(8), "arrived");
    EXPECT_GE(glm::length(first_place()), 15);
    run("s1");
    sim->step(5);
    EXPECT_EQ(run("s2"), "true");
    EXPECT_EQ(next_notes(2), "arrived");
    EXPECT_LT(glm::distance(first_place(), {-11, 0, 3}), 0.6);
}

TEST_F(Orders, FishSchoolInTheirPondAndBirdsFlockAndLand) {
    start_with_steps(
        {"for _, e in ipairs(many('carp', 6, at(10, -3, 10))) do e:flock({ radius = 20, speed = 4 }) end",
         "for _, e in ipairs(all()) do e:remove() end "
         "for _, e in ipairs(many('finch', 6, at(0, 9, 30))) do e:flock({ radius = 12 }) end",
         "all()[1]:walk_to(at(0, 0, 30), { ground = true })"},
        "farvox.creature('finch', { arrived = function(e) note(e.position.y, tostring(e.on_ground)) end })");
    run("fill 5 -4 5 15 -1 15 water");
    run("s0");
    const Bounds pond = range_over(300);
    EXPECT_TRUE(is_within(pond, {{5, -4, 5}, {16, -0.4, 16}}));
    EXPECT_GT(pond.max.x - pond.min.x, 6);

    run("s1");
    const Bounds sky = range_over(300);
    EXPECT_TRUE(is_within(sky, {{-16, 4, 14}, {16, 14, 46}}));
    EXPECT_GT(sky.max.x - sky.min.x, 8);
    const Bounds flock = range_over(1);
    EXPECT_LT(glm::distance(flock.min, flock.max), 10) << "they keep together";
    run("s2");
    EXPECT_EQ(next_notes(), "0.0 true");
    EXPECT_EQ(std::ranges::count_if(creatures(), [](const server::Entity* finch) { return finch->body.flying; }), 5);
}

TEST_F(Orders, ACreatureRemembersThinksWhenItAsksToAndNoticesWhatIsNear) {
    start_with_steps(
        {"goat = farvox.spawn('goat', at(5, 0, 0)) farvox.spawn('finch', at(9, 1, 0), { wild = true })",
         "return table.concat({ goat.memory.turns, goat:nearest({ wild = true }, 9).kind, "
         "tostring(goat:nearest('finch', 3)), goat:nearest_player(9).name, "
         "tostring(goat:nearest_player(9, { mode = 'survival' })), "
         "tostring(goat:nearest_player(9, { holding = { 'stick' } })), tostring(goat:can_see(ada())) }, ' ')"},
        "farvox.creature('goat', { every = 60, think = function(e) e.memory.turns = (e.memory.turns or 0) "
        "+ 1 e:think_in(e.memory.turns < 3 and 0.25 or 99) end })");
    run("tp ada 0 0 0");
    run("s0");
    sim->step(40);
    EXPECT_EQ(run("s1"), "3 farm:finch nil ada nil nil true");
    run("fill 3 0 -3 3 3 3 stone");
    EXPECT_THAT(run("s1"), HasSubstr("false"));
}

} // namespace
} // namespace farvox
