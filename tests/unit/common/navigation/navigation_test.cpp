// Routes are planned, and then walked with the game's own movement.

#include "tests/unit/common/navigation/yard.hpp"

#include <random>

namespace farvox::navigation {
namespace {

constexpr Agent sheep{.shape = {7.0 / 16, 15.0 / 16, 13.0 / 16, 6.0 / 16},
                      .abilities = {.may_climb = false, .floats = true, .walk_speed = 2, .swim_speed = 1.5},
                      .opens_doors = false};
constexpr Agent hen{.shape = {3.0 / 16, 8.0 / 16, 7.0 / 16, 3.0 / 16}, .abilities = {.may_climb = false}};
constexpr Agent giant{.shape = {6.0 / 16, 45.0 / 16, 42.0 / 16, 6.0 / 16}};
constexpr Agent ox{.shape = {13.0 / 16, 24.0 / 16, 22.0 / 16, 6.0 / 16},
                   .abilities = {.may_climb = false, .walk_speed = 3}};

TEST_F(Navigation, OpenGroundIsCrossedAtNearlyFullSpeed) {
    ASSERT_TRUE(gets_to({18, 0, 9}));
    EXPECT_LT(steps, 5.5 * steps_per_second); // 4.5 s in a straight line
}

TEST_F(Navigation, ABlockIsJumpedAndAWallIsNot) {
    yard.fill_strip(2, 2, 0, 0, stone);
    ASSERT_TRUE(gets_to({4, 0, 0}));
    EXPECT_EQ(jumps, 1);

    yard.fill_strip(6, 6, 0, 1, stone);
    const Route route = plan({8, 0, 0});
    EXPECT_EQ(route.end, Route::End::dead_end);
    EXPECT_EQ(block_at(route.waypoints.back().feet), (BlockPos{5, 0, 0}));
}

TEST_F(Navigation, StairsAndSlabsTakeNoJump) {
    for (int n = 0; n < 4; ++n) {
        yard.fill_strip(2 + n, 8, n, n, stone);
        yard.fill_strip(2 + n, 2 + n, n, n, stairs_east);
    }
    yard.fill_strip(8, 8, 4, 4, slab);
    EXPECT_TRUE(gets_to({8, 4, 0}));
    EXPECT_EQ(plan({8, 5, 0}).waypoints.size(), 1U);
    EXPECT_TRUE(gets_to({0, 0, 0}));
    EXPECT_EQ(jumps, 0);
}

TEST_F(Navigation, ADropIsTakenOnlyIfItDoesNoHarm) {
    yard.fill({0, 0, 0}, {0, 2, 0}, stone);
    stand_at({0, 3, 0});
    EXPECT_TRUE(gets_to({3, 0, 0}));

    yard.fill({0, 0, 0}, {0, 11, 0}, stone);
    stand_at({0, 12, 0});
    EXPECT_EQ(plan({3, 0, 0}).end, Route::End::dead_end);
    yard.fill({0, -2, 1}, {0, -1, 1}, water);
    EXPECT_TRUE(gets_to({3, 0, 0}));
}

TEST_F(Navigation, GapsOfOneAndTwoAreLeapt) {
    yard.fill_strip(2, 2, -9, -1, air);
    yard.fill_strip(4, 5, -9, -1, air);
    yard.fill_strip(7, 9, -9, -1, air);
    EXPECT_TRUE(gets_to({6, 0, 0}));
    EXPECT_EQ(plan({10, 0, 0}).end, Route::End::dead_end);
}

TEST_F(Navigation, ItSwimsAcrossAndDivesUnderButNotForTooLong) {
    yard.fill_strip(2, 18, -4, -1, water);
    yard.fill_strip(6, 8, -2, 3, stone);
    EXPECT_TRUE(gets_to({19, 0, 0}));

    yard.fill_strip(3, 17, -2, 3, stone);
    EXPECT_EQ(plan({0, 0, 0}).end, Route::End::dead_end);
}

TEST_F(Navigation, LavaIsWalkedAround) {
    yard.fill({2, -1, -6}, {5, -1, 6}, lava);
    EXPECT_TRUE(gets_to({7, 0, 0}));
}

TEST_F(Navigation, ALadderIsClimbedBothWaysAndCanBeHeld) {
    yard.fill({3, 0, 0}, {5, 7, 0}, stone);
    yard.fill({2, 0, 0}, {2, 7, 0}, ladder);
    EXPECT_TRUE(gets_to({5, 8, 0}));
    EXPECT_TRUE(gets_to({2, 4, 0}));

    const Input still = hold_still(yard, agent, body, {});
    for (int n = 0; n < steps_per_second; ++n) {
        step_body(body, still, {}, yard);
    }
    EXPECT_EQ(block_at(body.position).y, 4);
    EXPECT_TRUE(gets_to({0, 0, 0}));
}

TEST_F(Navigation, ADoorIsOpenedAndPassed) {
    yard.fill_strip(3, 3, 0, 3, stone);
    yard.fill({3, 0, 4}, {3, 1, 4}, shut_door);
    EXPECT_TRUE(gets_to({6, 0, 0}));
    EXPECT_EQ(yard.block({3, 0, 4}), open_door);
    EXPECT_TRUE(gets_to({0, 0, 8}));
}

TEST_F(Navigation, TheFollowerStopsShortOfAHoleThatOpensAhead) {
    const auto open_hole = [&] {
        if (steps == 20) {
            yard.fill_strip(6, 9, -9, -1, air);
        }
    };
    EXPECT_EQ(follow(plan({12, 0, 0}), open_hole), PathFollower::Status::lost);
    for (int n = 0; n < steps_per_second; ++n) {
        step_body(body, {}, {}, yard);
    }
    EXPECT_EQ(block_at(body.position), (BlockPos{5, 0, 0}));
}

TEST_F(Navigation, AStartOverAnEdgeStepsBackOntoIt) {
    yard.fill_strip(-9, -1, -9, -1, air);
    body.position.x = -0.2;
    EXPECT_TRUE(gets_to({3, 0, 0}));
}

TEST_F(Navigation, AWideSwimmerStartsOnTheSlabUnderItsSide) {
    become(ox);
    yard.set({0, 0, 0}, water);
    yard.set({0, 0, -1}, slab);
    body = {.position = {0.125, 0.5625, 0.125}, .swimming = true, .shape = ox.shape};
    EXPECT_EQ(first_waypoint(yard, agent, body).feet, glm::dvec3(0, 0.5, 0));
    EXPECT_TRUE(gets_to({5, 0, 0}));
}

TEST_F(Navigation, AGoalThatIsNotLoadedLeadsToTheFrontier) {
    const Route route = plan({500, 0, 0});
    EXPECT_EQ(route.end, Route::End::frontier);
    EXPECT_EQ(block_at(route.waypoints.back().feet), (BlockPos{yard_radius, 0, 0}));
}

TEST_F(Navigation, FlightGoesStraightAndThreadsAWindow) {
    body.flying = true;
    EXPECT_EQ(plan({10, 9, 7}).waypoints.size(), 2U);
    yard.fill_strip(4, 6, 0, 40, stone);
    yard.fill({4, 6, -3}, {6, 7, -3}, air);
    EXPECT_TRUE(gets_to({10, 9, 7}));
    EXPECT_TRUE(gets_to({0, 0, 0}));
}

TEST_F(Navigation, EachBodyTakesOnlyAnOpeningThatFitsIt) {
    struct Opening {
        Agent agent;
        int width = 0;
        int height = 0;
    };
    for (const auto& [who, width, height] : {Opening{sheep, 1, 1}, {Agent(), 1, 2}, {giant, 1, 3}, {ox, 2, 2}}) {
        SCOPED_TRACE(testing::Message() << width << " by " << height);
        yard = Yard();
        become(who);
        yard.fill_strip(4, 6, 0, 4, stone);
        yard.fill({4, 0, -6}, {6, height - 2, -6 + width}, air);
        yard.fill({4, 0, 0}, {6, height, width - 2}, air);
        EXPECT_EQ(plan({10, 0, 0}).end, Route::End::dead_end);
        yard.fill({4, 0, 7}, {6, height - 1, 6 + width}, air);
        EXPECT_TRUE(gets_to({10, 0, 0}));
    }
}

TEST_F(Navigation, ASheepIsKeptInByADoorALadderAndAGap) {
    become(sheep);
    yard.fill_strip(3, 3, 0, 3, stone);
    yard.fill({3, 0, 4}, {3, 1, 4}, shut_door);
    yard.fill({2, 0, 0}, {2, 3, 0}, ladder);
    yard.fill_strip(-4, -3, -9, -1, air);
    for (const BlockPos outside : {BlockPos{6, 0, 0}, {3, 4, 0}, {-6, 0, 0}}) {
        agent = sheep;
        EXPECT_EQ(plan(outside).end, Route::End::dead_end);
        agent = Agent();
        EXPECT_EQ(plan(outside).end, Route::End::goal);
    }
}

TEST_F(Navigation, ASmallSwimmerKeepsItsEyesAboveTheWater) {
    yard.fill_strip(2, 12, -4, -1, water);
    for (const Agent& swimmer : {sheep, hen}) {
        become(swimmer);
        int drowning = 0;
        const auto breathe = [&] { drowning += yard.block(block_at(body.eye())) == water ? 1 : 0; };
        EXPECT_EQ(follow(plan({14, 0, 0}), breathe), PathFollower::Status::arrived);
        EXPECT_LT(drowning, steps / 3);
    }
}

TEST_F(Navigation, OneThatDoesNotSwimStaysOutOfWaterButLeavesIt) {
    agent.swims = false;
    yard.fill_strip(2, 8, -4, -1, water);
    EXPECT_EQ(plan({10, 0, 0}).end, Route::End::dead_end);
    body = {.position = feet_in({5, -1, 0}), .swimming = true};
    EXPECT_TRUE(gets_to({10, 0, 0}));
}

TEST_F(Navigation, AStrongJumperClearsAHigherWall) {
    yard.fill_strip(3, 3, 0, 1, stone);
    agent.abilities.jump_speed = 12;
    EXPECT_TRUE(gets_to({6, 0, 0}));
}

TEST_F(Navigation, ASearchInSlicesKeepsToItsBudgetAndFindsTheSameRoute) {
    yard.fill({4, 0, -12}, {4, 3, 12}, stone);
    PathSearch search(agent, first_waypoint(yard, agent, body), {{9, 0, 0}});
    std::optional<Route> route;
    int slices = 0;
    for (; !route; ++slices) {
        size_t budget = 10;
        route = search.advance(yard, budget);
        EXPECT_TRUE(route || budget == 0);
    }
    EXPECT_GT(slices, 10);
    EXPECT_EQ(route->waypoints, plan({9, 0, 0}).waypoints);

    EXPECT_EQ(plan_for({{9, 0, 0}}, {.cells = 50}).end, Route::End::exhausted);
    EXPECT_EQ(plan_for({{9, 0, 0}}, {.range = 10}).end, Route::End::dead_end);
}

TEST_F(Navigation, ARouteIsExtendedWithoutAStop) {
    const Route first = plan({8, 0, 0});
    size_t budget = 100;
    const Route second = PathSearch(agent, first.waypoints.back(), {{16, 0, 0}}).advance(yard, budget).value();
    PathFollower follower(agent, first.waypoints);
    const auto step_until = [&](double x) {
        double slowest = body.velocity.x;
        while (body.position.x < x && follower.status() == PathFollower::Status::under_way) {
            step_body(body, follower.steer(yard, body, {}), {}, yard);
            slowest = std::min(slowest, body.velocity.x);
        }
        return slowest;
    };
    step_until(4);
    follower.extend(second.waypoints);
    EXPECT_GT(step_until(14), 4);
    step_until(20);
    EXPECT_EQ(block_at(body.position), (BlockPos{16, 0, 0}));
}

TEST_F(Navigation, AGoalOnTheGroundIsNeitherInACaveNorOnATreeNorUnderWater) {
    for (int n = 0; n < 5; ++n) {
        yard.fill({3 + n, n, -3}, {12, n, -1}, stone);
    }
    yard.fill({3, 0, -2}, {11, 1, -2}, air);
    EXPECT_EQ(end_of_walk_to(10, -2), (BlockPos{10, 5, -2}));

    yard.fill({9, 4, 0}, {11, 4, 3}, leaves);
    yard.fill({10, 0, 2}, {10, 3, 2}, log);
    EXPECT_EQ(end_of_walk_to(10, 1), (BlockPos{10, 0, 1}));
    stand_at({10, 0, 8});
    EXPECT_EQ(end_of_walk_to(10, 2), (BlockPos{10, 0, 3}));

    yard.fill({-9, -5, -3}, {-3, -1, 3}, water);
    EXPECT_EQ(end_of_walk_to(-6, 0), (BlockPos{-6, -1, 0}));

    yard.fill({-2, 3, 8}, {2, 3, 12}, stone);
    EXPECT_EQ(end_of_walk_to(0, 10), (BlockPos{0, 0, 10}));
}

TEST_F(Navigation, ADistantGoalIsSoughtAboveGroundUnlessOnlyACaveLeadsOn) {
    yard.fill_strip(10, yard_radius, 0, 8, stone);
    yard.fill({10, 0, 0}, {yard_radius, 1, 0}, air);
    EXPECT_EQ(std::abs(block_at(plan({500, 0, 0}).waypoints.back().feet).z), yard_radius);

    yard.fill({10, 0, 0}, {10, 1, 0}, stone);
    stand_at({12, 0, 0});
    const Route route = plan({500, 0, 0});
    EXPECT_EQ(route.end, Route::End::frontier);
    EXPECT_EQ(block_at(route.waypoints.back().feet), (BlockPos{yard_radius, 0, 0}));
}

TEST_F(Navigation, ADistantGoalIsNotSoughtOverACanopyWithNoWayDown) {
    yard.fill_strip(-3, 2, 0, 8, stone);
    yard.fill_strip(3, yard_radius, 6, 6, leaves);
    stand_at({0, 9, 0});
    EXPECT_EQ(block_at(plan({500, 0, 0}).waypoints.back().feet).y, 9);
}

TEST_F(Navigation, AnOpenSeaCostsTheSearchNoMoreThanAPlain) {
    yard.fill_strip(-yard_radius, yard_radius, -15, -1, water);
    body = {.position = feet_in({0, -1, 0}), .swimming = true};
    Goal nowhere = Goal::on_ground(0, 0);
    nowhere.accepts = [](const BlockSource&, const Waypoint&) { return false; };
    EXPECT_EQ(plan_for(nowhere, {.cells = 2000, .range = 18}).end, Route::End::dead_end);
    EXPECT_TRUE(gets_to({-3, -6, 0}));
}

class AnyBody : public Navigation, public testing::WithParamInterface<Agent> {};

INSTANTIATE_TEST_SUITE_P(Navigation, AnyBody, testing::Values(Agent(), runner, sheep, hen, giant, ox));

TEST_P(AnyBody, EveryRouteOverRandomGroundCanBeFollowed) {
    agent = GetParam();
    const uint32_t seeds = agent.shape == player_shape && !agent.runs ? 300 : 60;
    constexpr int side = 10;
    constexpr std::array<StateId, 12> toppings{air,   air,   air,  air,    slab,        slab,
                                               water, water, lava, ladder, stairs_east, stairs_south};
    uint32_t followed = 0;
    for (uint32_t seed = 0; seed < seeds; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](uint32_t bound) { return static_cast<int32_t>(random() % bound); };
        yard = Yard();
        for (int n = 0; n < side * side; ++n) {
            const int32_t height = below(3);
            const BlockPos top{n % side, height + (below(6) == 0 ? 2 : 0), n / side};
            const StateId topping = toppings[below(toppings.size())];
            yard.fill({top.x, 0, top.z}, top, topping == water || topping == ladder ? topping : StateId{stone});
            yard.set(top, topping);
            const StateId overhead = below(8) == 0 ? StateId{stone} : air;
            yard.set({top.x, top.y + 2 + below(2), top.z}, overhead);
        }
        stand_at({-2, 0, below(side)});
        body.flying = seed % 5 == 0;
        for (int leg = 0; leg < 4; ++leg) {
            const Route route = plan_for({{below(side), below(4), below(side)}, 1}, {.range = side + 4});
            if (route.end == Route::End::goal) {
                SCOPED_TRACE(testing::Message() << "seed " << seed << ", leg " << leg);
                EXPECT_EQ(follow(route), PathFollower::Status::arrived)
                    << body.position.x << ", " << body.position.y << ", " << body.position.z;
                ++followed;
            }
        }
    }
    EXPECT_GT(followed, agent.shape == player_shape ? 2 * seeds : seeds / 2);
}

} // namespace
} // namespace farvox::navigation
