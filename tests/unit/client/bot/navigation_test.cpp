// Routes are planned, and then walked with the game's own movement.

#include "client/bot/navigation/pilot.hpp"
#include "client/bot/navigation/search.hpp"
#include "common/sim/movement.hpp"

#include <gtest/gtest.h>

#include <random>

namespace farvox::bot {
namespace {

enum : StateId { stone = 1, slab, stairs_east, stairs_south, water, lava, ladder, shut_door, open_door };

constexpr int yard_radius = 20;

// Stone below y = 0 and air above, with nothing loaded beyond `yard_radius`.
class Yard final : public BlockSource {
public:
    std::optional<StateId> block(BlockPos pos) const override {
        if (std::max({std::abs(pos.x), std::abs(pos.y), std::abs(pos.z)}) > yard_radius) {
            return std::nullopt;
        }
        const auto found = blocks_.find(pos);
        return found != blocks_.end() ? found->second : static_cast<StateId>(pos.y < 0 ? StateId{stone} : air);
    }

    const BlockRegistry& registry() const override { return registry_; }

    void set(BlockPos pos, StateId state) { blocks_[pos] = state; }

    void fill(BlockPos low, BlockPos high, StateId state) {
        Bounds{corner_of(low), corner_of(high) + 1.0}.for_each_cell([&](BlockPos pos) { set(pos, state); });
    }

    // Across the whole yard.
    void fill_strip(int first_x, int last_x, int bottom, int top, StateId state) {
        fill({first_x, bottom, -yard_radius}, {last_x, top, yard_radius}, state);
    }

private:
    static constexpr Box lower_half{.max = {16, 8, 16}};

    std::unordered_map<BlockPos, StateId, KeyHash> blocks_;
    BlockRegistry registry_{{
        {.name = "air", .text = "air", .shape = Shape::none, .solid = false},
        {.name = "stone", .text = "stone", .boxes = {Box{}}},
        {.name = "slab", .text = "slab", .shape = Shape::model, .boxes = {lower_half}},
        {.name = "east", .text = "east", .shape = Shape::model, .boxes = {lower_half, Box{.min = {8, 8, 0}}}},
        {.name = "south", .text = "south", .shape = Shape::model, .boxes = {lower_half, Box{.min = {0, 8, 8}}}},
        {.name = "water", .text = "water", .shape = Shape::liquid, .boxes = {Box{}}, .solid = false},
        {.name = "lava", .text = "lava", .shape = Shape::liquid, .boxes = {Box{}}, .solid = false, .harm = 8},
        {.name = "ladder", .text = "ladder", .shape = Shape::model, .solid = false, .climbable = true},
        {.name = "shut", .text = "shut", .shape = Shape::model, .boxes = {Box{.max = {3, 16, 16}}}, .use = Use::door},
        {.name = "open", .text = "open", .shape = Shape::model, .boxes = {Box{.max = {16, 16, 3}}}, .use = Use::door},
    }};
};

class Navigation : public testing::Test {
protected:
    Route plan(BlockPos cell, double within = 0) {
        return find_route(yard, first_waypoint(yard, body), {cell, within}, [] {});
    }

    Pilot::Status follow(
        const Route& route, const std::function<void()>& each_step = [] {}) {
        Pilot pilot(route.waypoints);
        Input input{.fly = body.flying};
        bool burnt = false;
        for (steps = 0; pilot.status() != Pilot::Status::arrived && pilot.status() != Pilot::Status::lost; ++steps) {
            input = pilot.steer(yard, body, input);
            if (const std::optional<BlockPos> door = pilot.take_door()) {
                yard.fill(*door, door->beside(Face::up), yard.block(*door) == shut_door ? open_door : shut_door);
            }
            const Body before = body;
            step_body(body, input, {}, yard);
            jumps += before.on_ground && input.jump ? 1 : 0;
            EXPECT_FALSE(body.on_ground && !body.swimming && fall_blocks(-before.velocity.y) > safe_fall_blocks);
            Bounds::of_body(body.position).for_each_cell([&](BlockPos pos) { burnt |= yard.block(pos) == lava; });
            each_step();
        }
        EXPECT_FALSE(burnt);
        return pilot.status();
    }

    testing::AssertionResult gets_to(BlockPos cell) {
        const Route route = plan(cell);
        if (route.end != Route::End::goal) {
            return testing::AssertionFailure() << "no route was found";
        }
        if (follow(route) != Pilot::Status::arrived || block_at(body.position) != cell) {
            return testing::AssertionFailure()
                   << "ended at " << body.position.x << ", " << body.position.y << ", " << body.position.z;
        }
        return testing::AssertionSuccess();
    }

    void stand_at(BlockPos cell) { body = {.position = feet_in(cell), .on_ground = true}; }

    Yard yard;
    Body body{.position = feet_in({}), .on_ground = true};
    int steps = 0;
    int jumps = 0;
};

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

    const Input still = hold_still(yard, body, {});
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

TEST_F(Navigation, ThePilotStopsShortOfAHoleThatOpensAhead) {
    const auto open_hole = [&] {
        if (steps == 20) {
            yard.fill_strip(6, 9, -9, -1, air);
        }
    };
    EXPECT_EQ(follow(plan({12, 0, 0}), open_hole), Pilot::Status::lost);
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

TEST_F(Navigation, AGoalThatIsNotLoadedLeadsToTheFrontier) {
    const Route route = plan({500, 0, 0});
    EXPECT_EQ(route.end, Route::End::frontier);
    EXPECT_EQ(block_at(route.waypoints.back().feet), (BlockPos{yard_radius, 0, 0}));
}

TEST_F(Navigation, FlightGoesStraightAndThreadsAWindow) {
    body.flying = true;
    EXPECT_EQ(plan({10, 9, 7}).waypoints.size(), 2U);
    yard.fill_strip(4, 6, 0, yard_radius, stone);
    yard.fill({4, 6, -3}, {6, 7, -3}, air);
    EXPECT_TRUE(gets_to({10, 9, 7}));
    EXPECT_TRUE(gets_to({0, 0, 0}));
}

TEST_F(Navigation, EveryRouteOverRandomGroundCanBeFollowed) {
    constexpr int side = 10;
    constexpr std::array<StateId, 12> toppings{air,   air,   air,  air,    slab,        slab,
                                               water, water, lava, ladder, stairs_east, stairs_south};
    int followed = 0;
    for (uint32_t seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](uint32_t bound) { return static_cast<int32_t>(random() % bound); };
        yard = Yard();
        for (int n = 0; n < side * side; ++n) {
            const BlockPos top{n % side, below(3) + (below(6) == 0 ? 2 : 0), n / side};
            const StateId topping = toppings[below(toppings.size())];
            yard.fill({top.x, 0, top.z}, top, topping == water || topping == ladder ? topping : StateId{stone});
            yard.set(top, topping);
            yard.set({top.x, top.y + 2 + below(2), top.z}, below(8) == 0 ? StateId{stone} : air);
        }
        stand_at({-1, 0, below(side)});
        body.flying = seed % 5 == 0;
        for (int leg = 0; leg < 4; ++leg) {
            const Route route = plan({below(side), below(4), below(side)}, 1);
            if (route.end == Route::End::goal) {
                SCOPED_TRACE(testing::Message() << "seed " << seed << ", leg " << leg);
                EXPECT_EQ(follow(route), Pilot::Status::arrived)
                    << body.position.x << ", " << body.position.y << ", " << body.position.z;
                ++followed;
            }
        }
    }
    EXPECT_GT(followed, 600);
}

} // namespace
} // namespace farvox::bot
