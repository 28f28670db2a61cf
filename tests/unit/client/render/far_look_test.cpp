// From afar a world looks as it does at level 0.
#include "tests/support/built_world.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <array>

namespace farvox::client {
namespace {

StudioWorld studio_world_of(const BuiltWorld& world) {
    return {world.generator().registry(), world.generator().biomes(),
            [world](ColumnKey key, const View&) { return world.column(key); }};
}

// The same picture with level 0 reaching what it shows, and with level 3 there.
std::array<Image, 2> near_and_far(Studio& studio, const BuiltWorld& world) {
    std::array<Image, 2> pictures;
    for (size_t far = 0; far < pictures.size(); ++far) {
        studio.open(studio_world_of(world), {.distance = 384, .detail = far == 0 ? 384 : 32});
        studio.input().view_blocks = 8192;
        studio.input().detail_blocks = 64;
        pictures[far] = studio.shoot();
    }
    return pictures;
}

TEST(FarLook, AMastAndABridgeCoverThePixelsThatTheyDoAtLevel0) {
    BuiltWorld world;
    world.fill({-13, 0, -301}, {-13, 40, -301}, "red_plaster").fill({-5, 21, -303}, {25, 21, -301}, "red_plaster");
    Studio studio(Studio::settings_with(&GraphicsSettings::far_relief));
    studio.input().camera.fov_degrees = 10;
    studio.look({0, 20, 0}, 0, 0);
    const auto [near, far] = near_and_far(studio, world);
    ASSERT_GT(studio.renderer().stats().chunks_per_level[3] + studio.renderer().stats().chunks_per_level[4], 0);

    const auto is_red = [](Rgba pixel) { return pixel.r > pixel.g + 30; };
    int red = 0;
    int wrong = 0;
    for (size_t at = 0; at < near.pixels.size(); ++at) {
        red += is_red(near.pixels[at]) ? 1 : 0;
        wrong += is_red(near.pixels[at]) != is_red(far.pixels[at]) ? 1 : 0;
    }
    EXPECT_GT(red, 250);
    EXPECT_LT(wrong, red * 3 / 2);
}

TEST(FarLook, AHillsideIsAsBrightAsAtLevel0InAnyLight) {
    BuiltWorld world;
    for (int step = 0; step < 48; ++step) {
        world.fill({-48, 0, -273 - 2 * step}, {47, step, -272 - 2 * step}, "stone");
    }
    Studio studio(Studio::settings_with(&GraphicsSettings::far_relief));
    studio.input().camera.fov_degrees = 8;
    studio.look({0, 70, 0}, 0, -8.5F);
    for (const float time : {0.3F, 0.5F}) {
        studio.input().time_of_day = time;
        const auto [near, far] = near_and_far(studio, world);
        EXPECT_LT(glm::distance(mean_colour(near, {80, 60}, 25), mean_colour(far, {80, 60}, 25)), 10) << time;
    }
}

TEST(FarLook, OneLanternShinesFromTheHorizonAtNightAndNotByDay) {
    Studio studio;
    studio.look({0, 200, 0}, 0, -2);
    const auto night_and_day = [&](const BuiltWorld& world) {
        studio.open(studio_world_of(world), {.distance = 8192, .detail = 64});
        studio.input().time_of_day = 0;
        const Image night = studio.shoot();
        studio.input().time_of_day = 0.5F;
        return std::array{night, studio.shoot()};
    };
    const auto without = night_and_day(BuiltWorld());
    const auto with = night_and_day(BuiltWorld().fill({0, 0, -6000}, {0, 0, -6000}, "lantern"));
    EXPECT_GE(differing_pixels(with[0], without[0], 80), 1);
    EXPECT_LE(differing_pixels(with[0], without[0], 80), 4);
    EXPECT_EQ(differing_pixels(with[1], without[1], 20), 0);
}

} // namespace
} // namespace farvox::client
