// Getting on a creature, riding it as predicted, being seen to, and every way of getting off.

#include "server/rules/creatures/riding.hpp"
#include "tests/sim/mods_fixture.hpp"
#include "tests/sim/simulation.hpp"

#include <glm/geometric.hpp>

namespace farvox {
namespace {

class Riding : public testing::Test {
protected:
    Riding() {
        sim.network.quality.delay = 50ms;
        sim.run_for(300ms);
    }

    const PlayParts& play() { return sim.game().play(); }
    Player& rider() { return *play().players.find("ada"); }
    Entity& loper() { return *play().entities.find(loper_id); }

    EntityId summon() {
        return play()
            .entities
            .spawn(
                {.kind = *play().entities.kinds().find("loper"), .body = {.position = feet_in(near_spawn(2, 0, 20))}})
            .id;
    }

    bool get_on() {
        const bool is_on = static_cast<bool>(mount(play(), rider(), loper()));
        sim.run_for(400ms);
        return is_on;
    }

    void press(const Input& input, Duration time) {
        ada.set_input(input);
        sim.run_for(time);
        ada.set_input({});
        sim.run_for(700ms);
    }

    Simulation sim;
    Client& ada = sim.join("ada");
    EntityId loper_id = summon();
};

TEST_F(Riding, IsFasterThanSprintingAndNeedsNoCorrectionAt100Ms) {
    Client& bob = sim.join("bob");
    ASSERT_TRUE(get_on());
    EXPECT_EQ(ada.self().mount_id(), loper_id);
    EXPECT_FALSE(mount(play(), *play().players.find("bob"), loper()));

    const glm::dvec3 start = loper().body.position;
    const uint64_t corrections = ada.self().corrections();
    press({.forward = Input::full, .sprint = true}, 2s);
    EXPECT_GT(start.z - loper().body.position.z, 2.5 * Abilities().sprint_speed);
    EXPECT_EQ(loper().body.position, ada.self().body().position);
    EXPECT_EQ(ada.self().body(), rider().mover.body());
    ASSERT_TRUE(bob.entities().latest().at(0).rider);
    EXPECT_EQ(bob.entities().latest().at(0).rider.value_or(Rider()).player, rider().info.id);

    press({.sneak = true}, 100ms);
    EXPECT_EQ(ada.self().body().shape, player_shape);
    EXPECT_GT(glm::distance(ada.self().body().position, loper().body.position), 0.5);
    EXPECT_FALSE(bob.entities().latest().at(0).rider);
    EXPECT_EQ(ada.self().corrections(), corrections);
}

TEST_F(Riding, StopsAtAFenceAndNeedsHeadroom) {
    sim.fill(near_spawn(2, 2, 20), near_spawn(2, 2, 20), "stone");
    EXPECT_FALSE(get_on());
    sim.fill(near_spawn(2, 2, 20), near_spawn(2, 2, 20), "air");
    sim.fill(near_spawn(-5, 0, 10), near_spawn(9, 0, 10), "oak_fence");
    ASSERT_TRUE(get_on());
    press({.forward = Input::full, .sprint = true}, 2s);
    EXPECT_EQ(block_at(loper().body.position), near_spawn(2, 0, 11));
}

TEST_F(Riding, EndsWithATeleportLeavingOrTheMountsEnd) {
    ASSERT_TRUE(get_on());
    const glm::dvec3 stood = loper().body.position;
    sim.teleport(ada, "ada", near_spawn(10, 0, 0));
    EXPECT_FALSE(ada.self().body().riding);
    EXPECT_FALSE(loper().creature->rider);
    EXPECT_EQ(loper().body.position, stood);

    ASSERT_TRUE(get_on());
    play().entities.kill(loper());
    sim.run_for(400ms);
    EXPECT_EQ(ada.self().body().shape, player_shape);

    loper_id = summon();
    ASSERT_TRUE(get_on());
    ada.leave();
    sim.run_for(400ms);
    EXPECT_FALSE(loper().creature->rider);
}

TEST_F(ModdedWorld, ABotTamesSaddlesAndRidesALoperRoundAWall) {
    start(GameMode::survival);
    bot::Bot& ada = sim->join("ada");
    run("give ada carrot 5");
    run("give ada saddle");
    run("fill -4 0 10 6 2 10 stone");
    run("summon loper 2 0 2");
    sim->step(10);
    ada.tame(ada.entities().at(0), "carrot");
    ada.ride(ada.entities().at(0));
    EXPECT_TRUE(ada.riding());

    ada.walk_to(bot::Cell{0, 0, 24});
    ada.dismount();
    EXPECT_FALSE(ada.riding());
    EXPECT_NEAR(ada.entities().at(0).position.z, 24.5, 1.5);
}

} // namespace
} // namespace farvox
