// Routes that dig and build.

#include "tests/unit/common/navigation/yard.hpp"

#include <random>

namespace farvox::navigation {
namespace {

class Earthworks : public Navigation {
protected:
    Earthworks() { become(runner); }

    void carry(bool digs, int blocks) {
        toolkit = std::make_shared<Toolkit>(Toolkit{.blocks = blocks, .floor = stone});
        toolkit->dig_seconds.assign(digs ? yard.registry().size() : 0, 0.5F);
    }

    Route::End end_of_plan(BlockPos cell) { return plan_for({cell}, {.range = 12}).end; }
};

TEST_F(Earthworks, AHoleIsLeftByAPillarOrByAStair) {
    yard.fill({0, -4, 0}, {0, -1, 0}, air);
    stand_at({0, -4, 0});
    carry(false, 2);
    EXPECT_EQ(end_of_plan({3, 0, 0}), Route::End::dead_end);
    carry(false, 3);
    EXPECT_TRUE(gets_to({3, 0, 0}));
    EXPECT_EQ(built, 3);

    yard.fill({0, -4, 0}, {0, -1, 0}, air);
    stand_at({0, -4, 0});
    carry(true, 0);
    EXPECT_TRUE(gets_to({6, 0, 0}));
    EXPECT_EQ(built, 3);
}

TEST_F(Earthworks, AChasmIsBridged) {
    yard.fill_strip(2, 9, -12, -1, air);
    carry(false, 64);
    EXPECT_TRUE(gets_to({11, 0, 0}));
    EXPECT_LE(built, 8);
}

TEST_F(Earthworks, AWallIsWalkedRoundIfThatIsNearAndOtherwiseDugThrough) {
    carry(true, 0);
    yard.fill({3, 0, -2}, {3, 9, 2}, stone);
    EXPECT_TRUE(gets_to({6, 0, 0}));
    EXPECT_EQ(dug, 0);

    yard.fill_strip(3, 3, 0, 9, stone);
    EXPECT_TRUE(gets_to({0, 0, 0}));
    EXPECT_EQ(dug, 2);
}

TEST_F(Earthworks, ItLetsInNoLiquidAndBringsDownNoSand) {
    carry(true, 0);
    yard.set({1, -5, 0}, lava);
    EXPECT_EQ(end_of_plan({0, -5, 0}), Route::End::dead_end);

    yard.fill({-9, -3, -9}, {9, -3, 9}, sand);
    yard.fill({-3, -6, 0}, {-3, -5, 0}, air);
    stand_at({-3, -6, 0});
    EXPECT_EQ(plan_for({{-3, 0, 0}}, {.range = 8}).end, Route::End::dead_end);
}

TEST_F(Earthworks, WhatIsOffLimitsIsLeftAlone) {
    carry(true, 0);
    yard.fill_strip(3, 3, 0, 9, stone);
    toolkit->off_limits.push_back({{3, 0, 0}, 4});
    EXPECT_TRUE(gets_to({6, 0, 0}));
    EXPECT_EQ(yard.block({3, 0, 0}), stone);
    EXPECT_EQ(yard.block({3, 1, 0}), stone);
}

// A route sees only its last few edits, so now and then it has to be planned again.
TEST_F(Earthworks, AnyCellAmongRandomBlocksIsReached) {
    for (uint32_t seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](uint32_t bound) { return static_cast<int32_t>(random() % bound); };
        yard = Yard();
        Bounds{{0, -4, 0}, {8, 6, 8}}.for_each_cell(
            [&](BlockPos pos) { yard.set(pos, below(2) == 0 ? air : StateId{below(8) == 0 ? slab : stone}); });
        carry(true, 64);
        stand_at({-2, 0, below(8)});
        const BlockPos goal{below(8), below(10) - 4, below(8)};
        yard.fill(goal.beside(Face::down), goal, stone);
        bool is_there = false;
        for (int plans = 0; plans < 3 && !is_there; ++plans) {
            const Route route = plan_for({goal}, {.greed = 2});
            is_there = route.end == Route::End::goal && follow(route) == PathFollower::Status::arrived;
        }
        EXPECT_TRUE(is_there) << "seed " << seed;
    }
}

} // namespace
} // namespace farvox::navigation
