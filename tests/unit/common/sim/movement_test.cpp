#include "common/base/bytes.hpp"
#include "common/sim/collision.hpp"
#include "common/sim/movement/movement.hpp"
#include "common/sim/raycast.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <numbers>
#include <random>

namespace farvox {
namespace {

constexpr StateId stone = 1;
constexpr StateId slab = 2;
constexpr StateId water = 3;

// Stone below `origin`, air above, and whatever a test puts there, by its offset from `origin`.
class Yard final : public BlockSource {
public:
    std::optional<StateId> block(BlockPos pos) const override {
        if (!in_world(pos)) {
            return std::nullopt;
        }
        const auto found = blocks.find({pos.x - origin.x, pos.y - origin.y, pos.z - origin.z});
        return found != blocks.end() ? found->second : (pos.y < origin.y ? stone : air);
    }

    const BlockRegistry& registry() const override { return registry_; }

    void run(Body& body, const Input& input, int steps, const Abilities& abilities = {}) const {
        for (int n = 0; n < steps; ++n) {
            step_body(body, input, abilities, *this);
        }
    }

    BlockPos origin;
    std::map<BlockPos, std::optional<StateId>> blocks;

private:
    BlockRegistry registry_{{
        {.name = "air", .text = "air", .shape = Shape::none, .solid = false},
        {.name = "stone", .text = "stone", .boxes = {Box{}}},
        {.name = "slab", .text = "slab", .shape = Shape::model, .boxes = {Box{.max = {16, 8, 16}}}},
        {.name = "water", .text = "water", .shape = Shape::liquid, .boxes = {Box{}}, .solid = false},
    }};
};

constexpr Input east{.forward = Input::full, .gaze = {.yaw = angle_quarter}};

Body standing() {
    return {.position = feet_in({}), .on_ground = true};
}

TEST(Angles, TheSineTableIsASine) {
    for (int angle = 0; angle < angle_turn; angle += 16) {
        ASSERT_NEAR(sine(angle), std::sin(angle * 2 * std::numbers::pi / angle_turn), 1e-14);
    }
    EXPECT_EQ(Gaze::from_degrees(0, 0).direction(), glm::dvec3(0, 0, -1));
    EXPECT_EQ(Gaze::from_degrees(-270, 0).direction(), glm::dvec3(1, 0, 0));
    EXPECT_EQ(Gaze::from_degrees(0, -120).direction(), glm::dvec3(0, -1, 0));
}

TEST(Movement, AWallStopsABodyFlush) {
    Yard yard;
    yard.blocks[{3, 1, 0}] = stone;
    Body body = standing();
    yard.run(body, east, 120);

    EXPECT_EQ(body.position, glm::dvec3(3 - player_shape.half_width, 0, 0.5));
}

TEST(Movement, ASlabIsWalkedOntoAndABlockTakesAJump) {
    Yard yard;
    yard.blocks = {{{2, 0, 0}, slab}, {{3, 0, 0}, stone}, {{4, 1, 0}, stone}, {{5, 2, 0}, stone}, {{5, 3, 0}, stone}};
    Body body = standing();
    yard.run(body, east, 120);
    EXPECT_EQ(block_at(body.position), (BlockPos{3, 1, 0}));

    Input jumping = east;
    jumping.jump = true;
    yard.run(body, jumping, 200);
    yard.run(body, east, 60);
    EXPECT_EQ(block_at(body.position), (BlockPos{4, 2, 0}));
}

TEST(Movement, SneakingStopsAtAnEdge) {
    Yard yard;
    yard.blocks[{0, 4, 0}] = stone;
    Body body{.position = feet_in({0, 5, 0})};
    Input sneaking = east;
    sneaking.sneak = true;
    yard.run(body, sneaking, 200);

    EXPECT_EQ(body.position.y, 5);
    EXPECT_GT(body.position.x, 1.2);
}

TEST(Movement, ASwimmerSinksSlowlyAndCanClimbOut) {
    Yard yard;
    for (int y = -6; y < 0; ++y) {
        yard.blocks[{0, y, 0}] = water;
    }
    Body body{.position = feet_in({0, -2, 0})};
    yard.run(body, {}, 60);
    EXPECT_NEAR(body.position.y, -2.85, 0.1);

    Input climbing = east;
    climbing.jump = true;
    yard.run(body, climbing, 180);
    EXPECT_GT(body.position.x, 2);
}

TEST(Movement, WhatIsNotLoadedIsSolidAndSoIsTheWorldsEdge) {
    Yard yard;
    yard.blocks[{0, -1, 0}] = std::nullopt;
    Body body{.position = feet_in({0, 40, 0})};
    yard.run(body, {}, 200);
    EXPECT_EQ(body.position.y, 0);

    body.position.x = limits::world_radius_blocks - 100;
    yard.run(body, {.forward = Input::full, .gaze = east.gaze, .fly_speed = 255, .jump = true, .fly = true}, 2000);
    EXPECT_EQ(body.position.x, limits::world_radius_blocks - player_shape.half_width);
    EXPECT_EQ(body.position.y, limits::world_top + 1 - player_shape.height);
}

TEST(Movement, FlightNeedsTheAbility) {
    const Yard yard;
    Body body{.position = feet_in({0, 5, 0})};
    for (int n = 0; n < 60; ++n) {
        step_body(body, {.fly = true}, {.may_fly = false}, yard);
    }
    EXPECT_EQ(body.position.y, 0);
}

constexpr BodyShape pebble{.half_width = 2.0 / 16, .height = 4.0 / 16, .swim_depth = 2.0 / 16};

TEST(Movement, ABodysShapeDecidesWhereItFits) {
    Yard yard;
    yard.blocks = {{{2, 1, 0}, stone}, {{5, 0, 0}, stone}};
    Body tall = standing();
    Body small{.position = feet_in({}), .shape = pebble};
    yard.run(tall, east, 120);
    yard.run(small, east, 120);

    EXPECT_EQ(tall.position.x, 2 - player_shape.half_width);
    EXPECT_EQ(small.position.x, 5 - pebble.half_width);
}

TEST(Movement, AbilitiesSetThePaceTheStepAndTheJump) {
    Yard yard;
    const Abilities horse{.walk_speed = 9, .jump_speed = 12, .step_height = 1};
    Body body = standing();
    double highest = 0;
    for (int n = 0; n < 60; ++n) {
        yard.run(body, {.jump = n == 0}, 1, horse);
        highest = std::max(highest, body.position.y);
    }
    EXPECT_NEAR(highest, horse.jump_height(), 0.01);

    yard.blocks[{2, 0, 0}] = stone;
    yard.run(body, east, 120, horse);
    EXPECT_NEAR(body.position.x, 18, 0.5);
}

TEST(Movement, ABouncyBodyComesBackLowerEachTimeAndRests) {
    const Yard yard;
    Body body{.position = feet_in({0, 5, 0}), .shape = pebble};
    std::vector<double> rebounds;
    for (int n = 0; n < 200; ++n) {
        yard.run(body, {}, 1, {.bounce = 0.4});
        if (body.on_ground && body.velocity.y > 0) {
            rebounds.push_back(body.velocity.y);
        }
    }
    ASSERT_EQ(rebounds.size(), 2);
    EXPECT_NEAR(rebounds[1] / rebounds[0], 0.4, 0.05);
    EXPECT_EQ(body.position, feet_in({}));
    EXPECT_EQ(body.velocity, glm::dvec3(0));
}

TEST(Movement, AFloatingBodyComesToRestAtTheSurface) {
    Yard yard;
    for (int y = -6; y < 0; ++y) {
        yard.blocks[{0, y, 0}] = water;
    }
    for (const int start : {-6, -1, 0, 20}) {
        Body body{.position = feet_in({0, start, 0}), .shape = pebble};
        yard.run(body, {}, 600, {.floats = true});
        EXPECT_NEAR(body.position.y + pebble.swim_depth, 0, 1.0 / 32) << start;
        EXPECT_EQ(body.velocity, glm::dvec3(0)) << start;
    }
}

// A hash of every step of a random walk through rubble, as seen from `origin`.
uint64_t trace_at(BlockPos origin) {
    std::mt19937 random(1);
    Yard yard;
    yard.origin = origin;
    for (int n = 0; n < 3000; ++n) {
        const auto across = [&] { return static_cast<int32_t>(random() % 80) - 40; };
        yard.blocks.try_emplace({across() | 2, static_cast<int32_t>(random() % 4), across()}, n % 3 + 1);
    }

    Body body{.position = feet_in(origin)};
    uint64_t hash = 0;
    for (int turn = 0; turn < 300; ++turn) {
        const uint32_t keys = random();
        const Input input{.forward = static_cast<int8_t>(keys >> 8U),
                          .right = static_cast<int8_t>(keys >> 16U),
                          .gaze = {.yaw = static_cast<uint16_t>(random())},
                          .jump = keys % 3 == 0,
                          .sneak = keys % 7 == 0,
                          .sprint = keys % 2 == 0,
                          .fly = keys % 11 == 0};
        for (int step = 0; step < 15; ++step) {
            yard.run(body, input, 1);
            for (int axis = 0; axis < 3; ++axis) {
                hash = mix_bits(hash + std::bit_cast<uint64_t>((body.position - corner_of(origin))[axis]));
            }
            Bounds::of_body(body.position).for_each_cell([&](BlockPos cell) { EXPECT_NE(yard.block(cell), stone); });
        }
    }
    return hash;
}

TEST(Movement, FollowsTheGoldenTraceAtTheOriginAndABillionBlocksOut) {
    constexpr uint64_t golden = 7498809603982638097U;
    EXPECT_EQ(trace_at({}), golden);
    EXPECT_EQ(trace_at({999'999'000, -4000, -999'999'000}), golden);
}

TEST(Raycast, HitsABlocksOwnBoxesAndPassesThroughWater) {
    Yard yard;
    yard.blocks = {{{1, 0, 0}, water}, {{2, 0, 0}, slab}, {{4, 0, 0}, stone}};

    const RayHit over = raycast(yard, {0.5, 0.75, 0.5}, {1, 0, 0}, 6).value_or(RayHit());
    EXPECT_EQ(over.block, (BlockPos{4, 0, 0}));
    EXPECT_EQ(over.face, Face::west);
    EXPECT_EQ(over.distance, 3.5);

    const RayHit onto = raycast(yard, {2.5, 3, 0.5}, {0, -1, 0}, 6).value_or(RayHit());
    EXPECT_EQ(onto.face, Face::up);
    EXPECT_EQ(onto.point, glm::dvec3(2.5, 0.5, 0.5));

    EXPECT_FALSE(raycast(yard, {0.5, 0.75, 0.5}, {1, 0, 0}, 3));
}

} // namespace
} // namespace farvox
