// Runs, vaults, long falls, and keeping up with someone.

#include "common/navigation/pursuit.hpp"
#include "common/navigation/vaults.hpp"
#include "tests/unit/common/navigation/yard.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <random>

namespace farvox::navigation {
namespace {

class Running : public Navigation {
protected:
    Running() { become(runner); }

    // With nothing to land on but these pillars, whose tops are the given cells' floors.
    void leave_only(std::initializer_list<BlockPos> places) {
        yard.fill_strip(-yard_radius, yard_radius, -9, -1, air);
        for (const BlockPos place : places) {
            yard.set(place.beside(Face::down), stone);
        }
    }
};

TEST_F(Running, ItSprintsInAStraightLine) {
    stand_at({-18, 0, -9});
    ASSERT_TRUE(gets_to({18, 0, 9}));
    EXPECT_LT(steps, 6.2 * steps_per_second); // 5.75 s at full speed
}

TEST_F(Running, StepsUpAndDownCostItLittleSpeed) {
    for (int step = 0; step < 4; ++step) {
        yard.fill_strip(-14 + 4 * step, 14 - 4 * step, step, step, stone);
    }
    stand_at({-18, 0, 0});
    ASSERT_TRUE(gets_to({18, 0, 0}));
    EXPECT_LT(steps, 5.8 * steps_per_second); // 5.15 s on the level
}

TEST_F(Running, ItStopsShortOfAHoleThatOpensAhead) {
    const auto open_hole = [&] {
        if (steps == 20) {
            yard.fill_strip(6, 12, -9, -1, air);
        }
    };
    EXPECT_EQ(follow(plan({15, 0, 0}), open_hole), PathFollower::Status::lost);
    for (int n = 0; n < steps_per_second; ++n) {
        step_body(body, {}, {}, yard);
    }
    EXPECT_EQ(body.position.y, 0);
}

TEST_F(Running, ItVaultsFarAslantUpAndDown) {
    leave_only({{-12, 0, 0}, {-8, 0, 0}, {-3, 0, 0}, {0, 1, 2}, {1, 1, 3}, {5, -1, 5}, {8, 0, 5}});
    stand_at({-12, 0, 0});
    EXPECT_TRUE(gets_to({8, 0, 5}));
}

TEST_F(Running, ItTriesNoVaultThatWouldFallShort) {
    leave_only({{0, 0, 0}, {6, 0, 0}, {-5, 0, 0}});
    EXPECT_EQ(plan({6, 0, 0}).end, Route::End::dead_end);
    EXPECT_EQ(plan({-5, 0, 0}).end, Route::End::goal);
    agent.sprints = false;
    EXPECT_EQ(plan({-5, 0, 0}).end, Route::End::dead_end);
}

TEST_F(Running, EveryVaultAmongRandomPillarsCanBeMade) {
    int made = 0;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        std::mt19937 random(seed);
        yard = Yard();
        leave_only({{0, 0, 0}});
        Bounds{{-5, 0, -5}, {6, 1, 6}}.for_each_cell([&](BlockPos column) {
            if (column != BlockPos() && random() % 3 == 0) {
                yard.fill({column.x, -9, column.z}, {column.x, static_cast<int32_t>(random() % 7) - 4, column.z},
                          stone);
            }
        });
        const Waypoint start{feet_in({})};
        std::vector<Move> vaults;
        find_vaults(
            yard, agent, start, [](const Waypoint&) { return true; }, vaults);
        for (const Move& vault : vaults) {
            stand_at({});
            body.position.x += 0.125;
            EXPECT_EQ(follow({{start, vault.to}}), PathFollower::Status::arrived) << "seed " << seed;
            ++made;
        }
    }
    EXPECT_GT(made, 60);
}

TEST_F(Running, ItVaultsOntoALadder) {
    leave_only({{0, 0, 0}});
    yard.fill({4, -1, 0}, {4, 5, 0}, stone);
    yard.fill({3, -1, 0}, {3, 5, 0}, ladder);
    EXPECT_TRUE(gets_to({4, 6, 0}));
}

TEST_F(Running, ItDropsFourBlocksAndMoreOnlyWithHealthToSpare) {
    yard.fill({0, 0, 0}, {0, 3, 0}, stone);
    stand_at({0, 4, 0});
    EXPECT_TRUE(gets_to({3, 0, 0}));

    yard.fill({0, 0, 0}, {0, 13, 0}, stone);
    yard.fill({1, 0, 0}, {1, 6, 0}, stone);
    stand_at({0, 14, 0});
    agent.longest_drop = 10;
    agent.spare_health = 5; // Each of the two falls takes 3.
    EXPECT_EQ(plan({5, 0, 0}).end, Route::End::dead_end);
    agent.spare_health = 6;
    EXPECT_TRUE(gets_to({5, 0, 0}));
}

TEST_F(Running, APursuitKeepsUpRoundAWallAndEndsAtItsDistance) {
    yard.fill({0, 0, -8}, {0, 3, 12}, stone);
    stand_at({-18, 0, 12});
    Body leader{.position = feet_in({-16, 0, 12}), .on_ground = true};
    Pursuit pursuit(agent, 3);
    Input input;
    double furthest = 0;
    const auto pass = [&](double yaw, double seconds, int8_t forward) {
        for (int n = 0; n < seconds * steps_per_second; ++n) {
            step_body(leader, {.forward = forward, .gaze = Gaze::from_degrees(yaw, 0), .sprint = true}, {}, yard);
            input = pursuit.steer(yard, body, input, leader.position);
            step_body(body, input, {}, yard);
            furthest = std::max(furthest, glm::distance(body.position, leader.position));
        }
    };
    pass(30, 4, Input::full);
    pass(90, 1, Input::full);
    pass(170, 4, Input::full);
    pass(0, 3, 0);
    EXPECT_GT(leader.position.x, 5);
    EXPECT_LT(furthest, 7);
    EXPECT_NEAR(glm::distance(body.position, leader.position), 3, 0.6);
}

TEST_F(Running, APursuitFindsALongWayRoundAndIsNotHeldUpByALeaderInTheAir) {
    yard.fill({3, 0, -18}, {3, 3, 18}, stone);
    Pursuit pursuit(agent, 3);
    Input input;
    const auto pass = [&](int seconds, const glm::dvec3& leader) {
        for (int n = 0; n < seconds * steps_per_second; ++n) {
            input = pursuit.steer(yard, body, input, leader);
            step_body(body, input, {}, yard);
        }
    };
    pass(12, feet_in({9, 0, 0}));
    EXPECT_GT(body.position.x, 4);
    pass(2, feet_in({9, 3, 14}));
    EXPECT_GT(body.position.z, 10);
}

} // namespace
} // namespace farvox::navigation
