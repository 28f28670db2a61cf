// Sitting down, being seen to sit, and every way of getting up.

#include "common/sim/movement/seats.hpp"
#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

class Seats : public testing::Test {
protected:
    static constexpr BlockPos chair = near_spawn(2, 0, 0);

    Seats() { sim.fill(chair, chair, "oak_chair[facing=east]"); }

    Outcome sit(Client& client) {
        sim.run_for(300ms);
        const Outcome outcome = sim.outcome(client, client.use_block(chair));
        sim.run_for(300ms);
        return outcome;
    }

    void sneak() {
        ada.set_input({.sneak = true});
        sim.run_for(100ms);
        ada.set_input({});
        sim.run_for(400ms);
    }

    const Body& body() { return sim.game().play().players.find("ada")->mover.body(); }

    Simulation sim;
    Client& ada = sim.join("ada");
};

TEST_F(Seats, HoldAPlayerWhoIsSeenToSitAndGetsUpAsPredicted) {
    Client& bob = sim.join("bob");
    ASSERT_EQ(sit(ada), Outcome::accepted);
    const auto corrections = ada.self().corrections();
    ada.set_input({.forward = Input::full, .fly = true});
    sim.run_for(500ms);
    EXPECT_TRUE(body().sitting);
    EXPECT_EQ(ada.self().body(), body());
    EXPECT_EQ(block_at(body().position), chair);
    EXPECT_EQ(sit(bob), Outcome::body_in_the_way);

    std::vector<OtherPlayer> others;
    bob.others().read_at(sim.now(), others);
    ASSERT_TRUE(others.at(0).pose);
    EXPECT_TRUE(others[0].pose->sitting);
    EXPECT_EQ(others[0].pose->gaze.yaw, angle_quarter);

    sneak();
    EXPECT_FALSE(body().sitting);
    EXPECT_EQ(body().position, feet_in(chair.beside(Face::east)));
    EXPECT_EQ(ada.self().corrections(), corrections);
}

TEST_F(Seats, AreLeftOnASideWithRoomAndGround) {
    sim.fill(chair.beside(Face::east), chair.beside(Face::east), "stone");
    sim.fill(moved_by(chair, 0, -1, 1), moved_by(chair, 0, -1, 1), "air");
    ASSERT_EQ(sit(ada), Outcome::accepted);
    sneak();
    EXPECT_EQ(body().position, feet_in(chair.beside(Face::north)));
}

TEST_F(Seats, LetGoWhenTheyAreDug) {
    Client& bob = sim.join("bob");
    ASSERT_EQ(sit(ada), Outcome::accepted);
    ASSERT_EQ(sim.outcome(bob, bob.set_block(chair, air)), Outcome::accepted);
    sim.run_for(500ms);
    EXPECT_FALSE(body().sitting);
    EXPECT_EQ(block_at(body().position), chair);
    EXPECT_EQ(ada.self().body(), body());
}

TEST_F(Seats, AreForEveryoneButLeadThroughNoWall) {
    ASSERT_TRUE(sim.game().moderate([](ModerationRecords& records) -> Result<> {
        records.regions["inn"] = {chair, chair};
        return {};
    }));
    sim.fill(near_spawn(1, 0, -4), near_spawn(1, 3, 4), "glass");
    sim.fill(near_spawn(1, 1, 0), near_spawn(1, 1, 0), "air");
    EXPECT_EQ(sit(ada), Outcome::out_of_reach);
    sim.fill(near_spawn(1, 0, 0), near_spawn(1, 0, 0), "air");
    EXPECT_EQ(sit(ada), Outcome::accepted);
}

} // namespace
} // namespace farvox
