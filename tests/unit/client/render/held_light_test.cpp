// A held torch lights what is near it, and not what is behind a wall.
#include "client/play/figures/held_lights.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

class HeldLight : public testing::TestWithParam<bool> {};

TEST_P(HeldLight, ReachesGroundAndFiguresOnItsOwnSideOfAWallAndRoundItsEnd) {
    Diorama diorama;
    diorama.fill({10, 0, 0}, {10, 20, 24}, "stone");
    const StudioWorld world = diorama.world();
    GraphicsSettings settings = Studio::plain_settings();
    settings.bloom = settings.shadows = settings.ambient_occlusion = GetParam();
    Studio studio(settings);
    studio.open(world, small_view);
    studio.look({10.5, 3, 31}, 0, -25);
    studio.input().time_of_day = 0;
    std::array figures{studio.entity("player", {7.5, 0, 24.5})};
    figures[0].light = {0};
    studio.input().entities = figures;
    const Image dark = studio.shoot();

    const ColumnMap columns{{ColumnKey(), std::make_shared<const Column>(world.column({}, View()))}};
    HeldLights lights;
    const auto shoot_with_torch = [&](glm::dvec3 position) {
        std::vector<HeldLights::Source> sources{{1, position, (*world.registry)[diorama.state("torch")].light}};
        lights.update(sources, position, columns, *world.registry, TimePoint());
        studio.input().lights = lights.lights();
        return studio.shoot();
    };
    const auto gain = [&](const Image& lit, glm::dvec3 point) {
        return brightness(lit, studio.pixel_of(point), 0) - brightness(dark, studio.pixel_of(point), 0);
    };

    const Image behind = shoot_with_torch({9.5, 1.6, 17.5});
    EXPECT_GT(gain(behind, {8.5, 0, 17.5}), 50);
    EXPECT_LT(gain(behind, {12.5, 0, 17.5}), 6);
    EXPECT_LT(gain(behind, {8.5, 0, 24.5}), gain(behind, {8.5, 0, 17.5}) - 30);

    const Image at_the_end = shoot_with_torch({9.5, 1.6, 26.5});
    EXPECT_GT(gain(at_the_end, {12.5, 0, 23.5}), 25);
    EXPECT_GT(gain(at_the_end, {7.5, 1.1, 24.6}), 30);

    studio.input().lights = {};
    EXPECT_EQ(differing_pixels(dark, studio.shoot()), 0);
}

INSTANTIATE_TEST_SUITE_P(WithoutAndWithEffects, HeldLight, testing::Bool());

} // namespace
} // namespace farvox::client
