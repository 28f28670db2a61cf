// Beams, against the same picture without them.
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

constexpr Rgb beam_amber{255, 176, 48};

// The pixels that the beam changes by much, in the picture's row through `point`.
int beam_pixels_at(Studio& studio, const DrawnBeam& beam, glm::dvec3 point) {
    const Image without = studio.shoot();
    studio.input().beams = std::span(&beam, 1);
    const Image with = studio.shoot();
    studio.input().beams = {};

    const int row = studio.pixel_of(point).y;
    int count = 0;
    for (int x = 0; x < with.width; ++x) {
        const glm::vec3 change = glm::abs(mean_colour(with, {x, row}, 0) - mean_colour(without, {x, row}, 0));
        count += std::max({change.r, change.g, change.b}) > 50 ? 1 : 0;
    }
    return count;
}

TEST(Beams, AreTwoPixelsWideToTheEdgeOfTheViewByDayAndNight) {
    for (const GraphicsSettings& settings :
         {Studio::plain_settings(), Studio::settings_with(&GraphicsSettings::bloom)}) {
        Studio studio(settings);
        studio.open(Diorama().world(), {.distance = 8192, .detail = 64});
        studio.look({0, 20, 0}, 0, 0);
        for (const float time : {0.0F, 0.5F}) {
            studio.input().time_of_day = time;
            for (const glm::dvec3 foot : {glm::dvec3(0, 0, -8150), glm::dvec3(1234, 0, -2500)}) {
                const int pixels = beam_pixels_at(studio, {foot, beam_amber, 1200, 1}, foot + glm::dvec3(0, 400, 0));
                EXPECT_GE(pixels, 2) << foot.z << " at " << time;
                EXPECT_LE(pixels, 8) << foot.z << " at " << time;
            }
        }
    }
}

TEST(Beams, AreHiddenByAHillUpToItsTop) {
    Studio studio;
    studio.open(Diorama().fill({-256, 0, -1151}, {255, 127, -1024}, "stone").world(), {.distance = 2048, .detail = 64});
    studio.look({0, 2, 0}, 0, 0);
    const DrawnBeam behind{{0, 0, -2000}, beam_amber, 1200, 1};
    EXPECT_EQ(beam_pixels_at(studio, behind, {0, 120, -2000}), 0);
    EXPECT_GE(beam_pixels_at(studio, behind, {0, 400, -2000}), 2);
    EXPECT_GE(beam_pixels_at(studio, {{0, 0, -900}, beam_amber, 1200, 1}, {0, 60, -900}), 2);
}

} // namespace
} // namespace farvox::client
