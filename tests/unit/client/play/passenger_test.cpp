#include "client/play/block_interaction.hpp"
#include "client/play/frame_snapshot.hpp"
#include "server/rules/creatures/riding.hpp"
#include "tests/sim/simulation.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace farvox {
namespace {

TEST(APassenger, AimsFromTheirCamera) {
    Simulation sim;
    sim.fill(near_spawn(-2, -2, -9), near_spawn(41, -1, 9), "stone");
    sim.fill(near_spawn(-1, -1, -8), near_spawn(40, -1, 8), "water");
    Client& ada = sim.join("ada");
    const Client& bob = sim.join("bob");
    const PlayParts& play = sim.game().play();
    Entity& boat = play.entities.spawn(
        {.kind = *play.entities.kinds().find("boat"), .body = {.position = feet_in(near_spawn(2, 0, 0))}});
    ASSERT_TRUE(mount(play, *play.players.find("ada"), boat));
    ASSERT_TRUE(mount(play, *play.players.find("bob"), boat));
    ada.set_input({.forward = Input::full, .gaze = {angle_quarter}});
    sim.run_for(2s);

    FrameSnapshot frame;
    take_snapshot(bob, {}, sim.now(), frame);
    EXPECT_GT(glm::distance(frame.camera.position, bob.self().body().eye()), 1);
    EXPECT_EQ(eye_of(bob, sim.now()), frame.camera.position);
}

} // namespace
} // namespace farvox
