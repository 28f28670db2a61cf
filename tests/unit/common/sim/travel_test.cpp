// Gliding, the wind and rowing, as modes of the body's step.

#include "common/base/bytes.hpp"
#include "common/sim/movement/riding.hpp"
#include "common/sim/movement/wind.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <bit>
#include <functional>
#include <random>

namespace farvox {
namespace {

// Stone up to a height that depends on X alone, counted from `origin`, and water up to -1.
class Coast final : public BlockSource {
public:
    std::optional<StateId> block(BlockPos pos) const override {
        if (pos.x - origin.x >= loaded_to_x) {
            return std::nullopt;
        }
        const int32_t y = pos.y - origin.y;
        return y < height(pos.x - origin.x) ? StateId{1} : (y < 0 ? StateId{2} : air);
    }

    std::optional<int32_t> sky_height(BlockPos pos) const override {
        return origin.y + std::max(height(pos.x - origin.x), 0) - 1;
    }

    const BlockRegistry& registry() const override { return registry_; }

    void run(Body& body, const Input& input, double seconds) const {
        for (int step = 0; step < seconds * steps_per_second; ++step) {
            step_player(body, input, {.glider = Glider()}, boat, *this);
        }
    }

    BlockPos origin;
    std::function<int32_t(int32_t)> height = [](int32_t /*x*/) { return 0; };
    int32_t loaded_to_x = INT32_MAX;
    Mount boat = Mount::of({.half_width = 0.625, .height = 0.625, .swim_depth = 0.125},
                           {.floats = true, .walk_speed = 1, .step_height = 0.25, .hull = Hull()}, 0.5);

private:
    BlockRegistry registry_{{
        {.name = "air", .text = "air", .shape = Shape::none, .solid = false},
        {.name = "stone", .text = "stone", .boxes = {Box{}}},
        {.name = "water", .text = "water", .shape = Shape::liquid, .boxes = {Box{}}, .solid = false},
    }};
};

Input looking(double yaw, double pitch = 0) {
    return {.gaze = Gaze::from_degrees(yaw, pitch)};
}

Body gliding_east(double height) {
    return {.position = {0.5, height, 0.5}, .velocity = {Glider().speed, 0, 0}, .gliding = true};
}

// In blocks of height.
double energy_of(const Body& body) {
    return body.position.y + fall_blocks(glm::length(body.velocity));
}

Input random_flying(std::mt19937& random) {
    const uint32_t keys = random();
    return {.forward = static_cast<int8_t>(keys >> 8U),
            .right = static_cast<int8_t>(keys >> 16U),
            .gaze = {static_cast<uint16_t>(random()),
                     static_cast<int16_t>(static_cast<int>(random() % (2 * angle_quarter)) - angle_quarter)},
            .jump = keys % 2 == 0,
            .sneak = keys % 5 == 0,
            .sprint = true};
}

TEST(Gliding, OpensAtASecondJumpOverADropAndNeverWhileHopping) {
    Coast land;
    land.height = [](int32_t x) { return x < 40 ? 60 : 0; };
    Body body{.position = {0.5, 60, 0.5}, .on_ground = true};
    Input run = looking(90);
    run.forward = Input::full;
    for (int step = 0; body.position.x < 39; ++step) {
        run.jump = step % 10 < 5;
        land.run(body, run, 0.01);
        ASSERT_FALSE(body.gliding);
    }
    run.jump = false;
    land.run(body, run, 1);
    EXPECT_FALSE(body.gliding);
    run.jump = true;
    land.run(body, run, 0.01);
    EXPECT_TRUE(body.gliding);

    run.sneak = true;
    land.run(body, run, 0.01);
    EXPECT_FALSE(body.gliding);
}

TEST(Gliding, GoesKilometresFromASummitAndLands) {
    const Coast land;
    Body body = gliding_east(200);
    land.run(body, looking(90), 200);
    EXPECT_NEAR(body.position.x, 200 * Glider().ratio, 50);
    EXPECT_TRUE(body.on_ground);
    EXPECT_FALSE(body.gliding);
}

TEST(Gliding, TradesHeightForSpeedAndBack) {
    const Coast land;
    Body body = gliding_east(300);
    land.run(body, looking(90, -50), 1.2);
    EXPECT_GT(glm::length(body.velocity), 28);

    double lowest = body.position.y;
    double climbed = 0;
    for (int step = 0; step < 3 * steps_per_second; ++step) {
        land.run(body, looking(90, 45), 0.01);
        lowest = std::min(lowest, body.position.y);
        climbed = std::max(climbed, body.position.y - lowest);
    }
    EXPECT_GT(climbed, 9);
    EXPECT_LT(glm::length(body.velocity), Glider().speed);

    land.run(body, looking(90, -90), 5);
    EXPECT_NEAR(glm::length(body.velocity), Glider().top_speed - 2, 2);
}

TEST(Gliding, GainsNoEnergyInStillAirWhateverThePilotDoes) {
    const Coast land;
    std::mt19937 random(1);
    Body body = gliding_east(4000);
    double least = energy_of(body);
    while (body.position.y > 100) {
        const Input input = random_flying(random);
        for (uint32_t steps = 1 + random() % 60; steps > 0; --steps) {
            const double before = energy_of(body);
            land.run(body, input, 0.01);
            ASSERT_LE(energy_of(body), body.gliding ? before + 1e-5 : least + 1); // a fall can be steered a little
            least = std::min(least, energy_of(body));
        }
    }
}

TEST(Gliding, RidesTheWindUpACliffAndNotItsLee) {
    Coast land;
    const auto height_after_flying_north = [&] {
        Body body{.position = {5.5, 40, 0.5}, .velocity = {0, 0, -Glider().speed}, .gliding = true};
        land.run(body, looking(0), 30);
        return body.position.y;
    };
    land.height = [](int32_t x) { return x < 0 ? 120 : 0; };
    EXPECT_GT(height_after_flying_north(), 130);
    EXPECT_EQ(updraft_at(land, {5, 200, 0}), 0);
    EXPECT_EQ(updraft_at(land, {updraft_reach_blocks + 1, 40, 0}), 0);

    land.height = [](int32_t x) { return x > 10 ? 120 : 0; };
    EXPECT_LT(height_after_flying_north(), 10);
}

TEST(Gliding, WaitsForWhatIsNotLoadedAndKeepsItsSpeed) {
    Coast land;
    land.loaded_to_x = 20;
    Body body = gliding_east(100);
    land.run(body, looking(90), 4);
    EXPECT_NEAR(body.position.x, 19.3, 0.4);
    EXPECT_GT(body.position.y, 98);
    EXPECT_GT(body.velocity.x, 15);
}

TEST(Gliding, TakesTheSameStepsABillionBlocksOut) {
    const auto trace_at = [](BlockPos origin) {
        Coast land;
        land.origin = origin;
        land.height = [](int32_t x) { return 2 * std::abs(x % 64); };
        std::mt19937 random(2);
        Body body = gliding_east(160);
        body.position += corner_of(origin);
        uint64_t hash = 0;
        int lifted = 0;
        for (int turn = 0; turn < 200; ++turn) {
            Input input = random_flying(random);
            input.sneak = false;
            land.run(body, input, 0.25);
            lifted += body.lift > 1 ? 1 : 0;
            for (int axis = 0; axis < 3; ++axis) {
                hash = mix_bits(hash + std::bit_cast<uint64_t>((body.position - corner_of(origin))[axis]));
            }
        }
        EXPECT_GT(lifted, 0);
        return hash;
    };
    constexpr uint64_t golden = 13289730319412521399U;
    EXPECT_EQ(trace_at({}), golden);
    EXPECT_EQ(trace_at({999'990'000, -4000, -999'990'000}), golden);
}

TEST(Rowing, ComesRoundToTheGazeCoastsToRestAndLandsItsRowerDry) {
    Coast land;
    land.height = [](int32_t x) { return x < 60 ? -5 : 1; };
    Body body{.position = {0.5, 0, 0.5}, .riding = true, .shape = land.boat.shape};
    land.run(body, looking(90), 3);
    EXPECT_EQ(body.heading, 0);
    EXPECT_NEAR(body.position.y, -0.125, 0.05);

    Input oars = looking(90);
    oars.forward = Input::full;
    land.run(body, oars, 5);
    EXPECT_NEAR(body.heading, angle_quarter, 16);
    EXPECT_NEAR(body.velocity.x, Hull().speed, 0.1);
    land.run(body, looking(200), 8);
    EXPECT_EQ(body.velocity, glm::dvec3(0));

    land.run(body, oars, 8);
    EXPECT_EQ(body.position.x, 60 - land.boat.shape.half_width);
    land.run(body, {.sneak = true}, 0.2);
    EXPECT_FALSE(body.riding);
    EXPECT_TRUE(body.on_ground);
    EXPECT_EQ(body.position.y, 1);
}

} // namespace
} // namespace farvox
