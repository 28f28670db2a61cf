// What each effect does to the picture, against the same picture with the effect off.
#include "client/appearance/daylight.hpp"
#include "client/appearance/texture_layers.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr float midnight = 0;
constexpr float morning = 0.33F;
constexpr float sunset = 0.745F;

// Where the sun throws the shadow of `point` on the floor.
glm::dvec3 shadow_of(glm::dvec3 point, float time_of_day) {
    const glm::dvec3 sun = daylight_at(time_of_day).light_direction;
    return point - sun * (point.y / sun.y);
}

// The pixels that are far from both the darkest and the brightest one.
int half_tones(const Image& picture) {
    const auto [darkest, brightest] = std::ranges::minmax(picture.pixels, {}, &Rgba::g);
    const int margin = (brightest.g - darkest.g) / 4;
    return static_cast<int>(std::ranges::count_if(picture.pixels, [&, low = darkest.g, high = brightest.g](Rgba pixel) {
        return pixel.g > low + margin && pixel.g < high - margin;
    }));
}

TEST(Shadows, APillarDarkensTheGroundBehindItAndNowhereElse) {
    Studio studio;
    studio.open(Diorama().fill({-1, 0, -1}, {0, 5, 0}, "stone").world(), small_view);
    studio.input().time_of_day = morning;
    studio.look({0, 16, 0}, 0, -90);
    const Image off = studio.shoot();
    const Image on = studio.shoot_with(&GraphicsSettings::shadows);

    const glm::dvec3 behind = shadow_of({0, 3, 0}, morning);
    EXPECT_LT(brightness(on, studio.pixel_of(behind)), brightness(off, studio.pixel_of(behind)) - 30);
    EXPECT_NEAR(brightness(on, studio.pixel_of(-behind)), brightness(off, studio.pixel_of(-behind)), 2);
}

TEST(Shadows, AMountainShadesLandAThousandBlocksAway) {
    Studio studio;
    studio.open(Diorama().fill({-128, 0, -1152}, {127, 383, -897}, "stone").world(), {.distance = 2048, .detail = 64});
    studio.input().time_of_day = morning;
    studio.look({0, 700, 0}, 0, -35);
    const glm::ivec2 behind = studio.pixel_of(shadow_of({0, 250, -1024}, morning));
    EXPECT_LT(brightness(studio.shoot_with(&GraphicsSettings::shadows), behind),
              brightness(studio.shoot(), behind) - 30);
}

TEST(Shadows, OpenGroundHasNoAcneAtAnyHourOrDistance) {
    Studio studio;
    studio.open(Diorama().world(), {.distance = 2048, .detail = 64});
    studio.look({0, 6, 0}, 40, -15);
    const std::array hours{0.255F, 0.3F, 0.5F, 0.74F};
    std::vector<Image> off;
    for (const float time : hours) {
        studio.input().time_of_day = time;
        off.push_back(studio.shoot());
    }
    ASSERT_TRUE(studio.renderer().configure(Studio::settings_with(&GraphicsSettings::shadows)));
    for (size_t hour = 0; hour < hours.size(); ++hour) {
        studio.input().time_of_day = hours[hour];
        EXPECT_LT(differing_pixels(studio.shoot(), off[hour], 2), 3) << "at " << hours[hour];
    }
}

// From straight above, a step of a whole pixel shifts the floor's picture and should do no more. The figure makes the
// cascades draw again.
TEST(Shadows, TheirEdgesStayPutWhileTheCameraMoves) {
    Studio studio(Studio::settings_with(&GraphicsSettings::shadows));
    studio.open(Diorama().fill({-1, 14, -1}, {1, 14, 1}, "stone").world(), small_view);
    const glm::dvec3 eye = shadow_of({0.5, 14.5, 0.5}, morning) + glm::dvec3(0, 4, 0);
    const std::array figures{studio.entity("player", eye + glm::dvec3(0, 2, 0))};
    studio.input().entities = figures;
    studio.input().time_of_day = morning;
    studio.look(eye, 0, -90);
    const Image first = studio.shoot();
    ASSERT_GT(half_tones(first), 100);

    const double pixel_blocks = 2 * eye.y * studio.input().camera.half_extent({1, 1}).y / first.height;
    studio.look(eye + glm::dvec3(pixel_blocks, 0, 0), 0, -90);
    Image shifted_back = studio.shoot();
    std::ranges::rotate(shifted_back.pixels, shifted_back.pixels.end() - 1);
    for (int y = 0; y < first.height; ++y) {
        shifted_back.at(0, y) = first.at(0, y);
    }
    EXPECT_LT(differing_pixels(first, shifted_back), 10);
}

TEST(AmbientOcclusion, DarkensTheFootOfAWallButNotOpenGround) {
    Studio studio;
    studio.open(Diorama().fill({-8, 0, -5}, {8, 4, -5}, "white_plaster").world(), small_view);
    studio.input().time_of_day = sunset;
    studio.look({0, 2, 1}, 0, -25);
    const Image off = studio.shoot();
    const Image on = studio.shoot_with(&GraphicsSettings::ambient_occlusion);

    const glm::ivec2 foot = studio.pixel_of({0, 0.1, -4});
    const glm::ivec2 open = studio.pixel_of({0, 0, -1});
    EXPECT_LT(brightness(on, foot), brightness(off, foot) - 6);
    EXPECT_NEAR(brightness(on, open), brightness(off, open), 2);
}

TEST(Bloom, SpreadsPastALampButNotPastAWhiteBlock) {
    Studio studio;
    const Diorama diorama = Diorama().fill({-3, 40, -6}, {-3, 40, -6}, "lamp").fill({5, 40, -6}, {5, 40, -6}, "snow");
    studio.open(diorama.world(), small_view);
    studio.input().time_of_day = midnight;
    studio.look({1.5, 40.5, 2}, 0, 0);
    const Image off = studio.shoot();
    const Image on = studio.shoot_with(&GraphicsSettings::bloom);

    const glm::ivec2 over_lamp = studio.pixel_of({-2.5, 41.4, -5});
    const glm::ivec2 over_snow = studio.pixel_of({5.5, 41.4, -5});
    EXPECT_GT(brightness(on, over_lamp), brightness(off, over_lamp) + 15);
    EXPECT_NEAR(brightness(on, over_snow), brightness(off, over_snow), 6);
}

TEST(Fxaa, PutsHalfTonesOnASlantedEdge) {
    Studio studio;
    studio.open(Diorama("snow").fill({-20, -1, -20}, {-1, -1, 20}, "black_plaster").world(), small_view);
    studio.look({0, 8, 0}, 12, -90);
    EXPECT_GT(half_tones(studio.shoot_with(&GraphicsSettings::fxaa)), half_tones(studio.shoot()) + 40);
}

TEST(Sky, IsBlueAtNoonRedTowardsTheSunsetAndStarryAtNight) {
    Studio studio;
    const glm::vec3 sun = daylight_at(sunset).light_direction;
    studio.look({0, 0, 0}, glm::degrees(std::atan2(sun.x, -sun.z)), 20);
    const glm::ivec2 low_sky = studio.pixel_of(glm::dvec3(sun) + glm::dvec3(0, 0.03, 0.3));

    const glm::vec3 at_noon = mean_colour(studio.shoot(), low_sky);
    EXPECT_GT(at_noon.b, at_noon.r + 30);

    studio.input().time_of_day = sunset;
    const Image evening = studio.shoot();
    EXPECT_GT(mean_colour(evening, low_sky).r, mean_colour(evening, low_sky).b + 60);
    EXPECT_GT(brightness(evening, studio.pixel_of(sun) - glm::ivec2(0, 1), 0), brightness(evening, low_sky) + 40);

    studio.input().time_of_day = midnight;
    const Image night = studio.shoot();
    EXPECT_LT(brightness(night, low_sky, 3), 60);
    EXPECT_GT(std::ranges::count_if(night.pixels, [](Rgba pixel) { return pixel.r > 90; }), 10);
}

TEST(Sky, HasAMoonOppositeTheSun) {
    Studio studio;
    studio.input().time_of_day = midnight;
    const glm::vec3 moon = daylight_at(midnight).moon_direction;
    studio.look({0, 0, 0}, glm::degrees(std::atan2(moon.x, -moon.z)), 45);
    EXPECT_GT(brightness(studio.shoot(), studio.pixel_of(moon)), 150);
}

TEST(Clouds, CoverPartOfTheSkyMoveAndCanHaveDepth) {
    Studio studio;
    studio.look({0, 0, 0}, 0, 30);
    const Image clear = studio.shoot();
    ASSERT_TRUE(studio.renderer().configure(Studio::settings_with(&GraphicsSettings::clouds)));
    const Image cloudy = studio.shoot();
    const auto pixels = static_cast<int>(clear.pixels.size());
    EXPECT_GT(differing_pixels(clear, cloudy), pixels / 10);
    EXPECT_LT(differing_pixels(clear, cloudy), pixels * 3 / 4);
    EXPECT_GT(differing_pixels(cloudy, studio.shoot_with(&GraphicsSettings::thick_clouds)), pixels / 20);

    studio.input().time_s = 30;
    EXPECT_GT(differing_pixels(cloudy, studio.shoot()), pixels / 20);
}

TEST(Haze, TurnsFarLandBlueWithoutHidingItAndTheEdgeFadesAnyway) {
    Studio studio;
    studio.look({0, 600, 0}, 0, -30);
    const Image sky = studio.shoot();
    studio.open(Diorama("red_plaster").world(), {.distance = 4096, .detail = 64});
    const Image off = studio.shoot();
    const Image on = studio.shoot_with(&GraphicsSettings::haze);

    const glm::ivec2 far = studio.pixel_of({0, 0, -2500});
    const glm::ivec2 edge = studio.pixel_of({0, 0, -4090});
    EXPECT_GT(mean_colour(on, far).b, mean_colour(off, far).b + 10);
    EXPECT_GT(mean_colour(on, far).r, mean_colour(on, far).b + 30);
    EXPECT_LT(glm::distance(mean_colour(off, edge - glm::ivec2(0, 1), 0), mean_colour(sky, edge - glm::ivec2(0, 1), 0)),
              4);
}

TEST(Light, ARedLampBesideABlueOneGivesPurpleInADarkRoom) {
    Studio studio;
    Diorama room = Diorama().fill({-8, 0, -8}, {8, 5, 8}, "stone").fill({-7, 0, -7}, {7, 4, 7}, "air");
    studio.look({0.5, 3, 4}, 0, -35);
    const glm::ivec2 middle = studio.pixel_of({0.5, 0, 0.5});
    studio.open(room.world(), small_view);
    EXPECT_LT(brightness(studio.shoot(), middle), 25);

    studio.open(room.fill({-2, 0, 0}, {-2, 0, 0}, "red_lamp").fill({2, 0, 0}, {2, 0, 0}, "blue_lamp").world(),
                small_view);
    const glm::vec3 lit = mean_colour(studio.shoot(), middle);
    EXPECT_GT(std::min(lit.r, lit.b), lit.g + 60);
}

TEST(Light, GrassTakesItsBiomesTint) {
    Studio studio;
    studio.look({0, 4, 0}, 0, -90);
    StudioWorld world = Diorama("grass").world();
    studio.open(world, small_view);
    const glm::vec3 meadow = mean_colour(studio.shoot(), {80, 60}, 10);
    world.biomes[0].grass = {220, 110, 60};
    studio.open(world, small_view);
    const glm::vec3 steppe = mean_colour(studio.shoot(), {80, 60}, 10);
    EXPECT_GT(meadow.g, meadow.r + 30);
    EXPECT_GT(steppe.r, steppe.g + 30);
}

Diorama pond() {
    return Diorama("sand").fill({-24, -1, -40}, {24, -1, -1}, "water").fill({0, -14, -40}, {24, -2, -1}, "water");
}

TEST(Water, IsDarkerAndBluerWhereItIsDeep) {
    Studio studio;
    studio.open(pond().world(), small_view);
    studio.look({0, 20, -20}, 0, -90);
    const Image picture = studio.shoot();
    const glm::vec3 shallow = mean_colour(picture, studio.pixel_of({-8, 0, -20}));
    const glm::vec3 deep = mean_colour(picture, studio.pixel_of({8, 0, -20}));
    EXPECT_GT(shallow.g, deep.g + 50);
    EXPECT_GT(deep.b / deep.g, shallow.b / shallow.g + 0.15F);
}

TEST(Water, MirrorsTheSkyAtASlantAndWithReflectionsTheLand) {
    Studio studio;
    studio.open(pond().fill({10, 0, -42}, {14, 8, -41}, "red_plaster").world(), small_view);
    studio.look({12, 2, -4}, 0, -20);
    const Image off = studio.shoot();
    const Image on = studio.shoot_with(&GraphicsSettings::reflections);

    const glm::ivec2 slanted = studio.pixel_of({12.5, -3, -40});
    EXPECT_GT(brightness(off, slanted), brightness(off, studio.pixel_of({12, 0, -6})) + 30);
    const auto redness = [&](const Image& image) {
        return mean_colour(image, slanted).r - mean_colour(image, slanted).b;
    };
    EXPECT_GT(redness(on), redness(off) + 60);
}

TEST(Water, MovesOnlyWithWaves) {
    Studio studio;
    studio.open(pond().world(), small_view);
    studio.look({12, 2, -4}, 0, -20);
    const auto change_in_a_second = [&] {
        const Image before = studio.shoot();
        studio.input().time_s += 1;
        return differing_pixels(before, studio.shoot(), 3);
    };
    EXPECT_EQ(change_in_a_second(), 0);
    ASSERT_TRUE(studio.renderer().configure(Studio::settings_with(&GraphicsSettings::waves)));
    EXPECT_GT(change_in_a_second(), 500);
}

TEST(Water, FogsTheViewFromBelowAndLavaBlinds) {
    Studio studio;
    studio.open(pond().fill({0, -14, -40}, {24, -2, -40}, "red_lamp").world(), small_view);
    studio.look({12, -6, -3}, 0, 0);
    const glm::vec3 clear = mean_colour(studio.shoot(), {80, 60});
    studio.input().medium = Medium::water;
    const glm::vec3 fogged = mean_colour(studio.shoot(), {80, 60});
    studio.input().medium = Medium::lava;
    const glm::vec3 molten = mean_colour(studio.shoot(), {80, 60});

    EXPECT_GT(clear.r, clear.b);
    EXPECT_GT(fogged.b, fogged.r + 20);
    EXPECT_GT(molten.r, molten.b + 100);
}

// The nearer pane's colour shows more. The panes lie within one chunk or across two, along each axis.
TEST(Glass, TheOrderOfPanesAroundWaterIsRightFromEverySide) {
    Studio studio;
    for (const int start : {8, 30}) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto cell = [&](int step) {
                return BlockPos{axis == 0 ? start + step : 8, axis == 1 ? start + step : 8,
                                axis == 2 ? start + step : 8};
            };
            const auto redness_from = [&](double side, std::string_view first, std::string_view last) {
                Diorama diorama("black_plaster");
                diorama.fill(cell(0), cell(0), first).fill(cell(2), cell(2), "water").fill(cell(4), cell(4), last);
                studio.open(diorama.world(), {.distance = 32, .detail = 32});
                glm::dvec3 eye = glm::dvec3(cell(2).x, cell(2).y, cell(2).z) + 0.5;
                eye[axis] += 4.5 * side;
                const auto sign = static_cast<float>(side);
                studio.look(eye, axis == 0 ? -90 * sign : 90 - 90 * sign, axis == 1 ? -90 * sign : 0);
                const glm::vec3 colour = mean_colour(studio.shoot(), {80, 60}, 3);
                return colour.r - colour.b;
            };
            SCOPED_TRACE(fmt::format("from {} along axis {}", start, axis));
            EXPECT_GT(redness_from(-1, "red_glass", "blue_glass"), redness_from(-1, "blue_glass", "red_glass") + 8);
            EXPECT_GT(redness_from(1, "blue_glass", "red_glass"), redness_from(1, "red_glass", "blue_glass") + 8);
        }
    }
}

TEST(Foliage, TheSkyShowsThroughLeavesOnlyWhenTheyAreCutOut) {
    Studio studio;
    studio.open(Diorama().fill({-4, 30, -4}, {4, 30, 4}, "oak_leaves").world(), small_view);
    studio.look({0, 28, 0}, 0, 90);
    const auto sky_pixels = [](const Image& picture) {
        return std::ranges::count_if(picture.pixels, [](Rgba pixel) { return pixel.b > pixel.g; });
    };
    EXPECT_EQ(sky_pixels(studio.shoot()), 0);
    EXPECT_GT(sky_pixels(studio.shoot_with(&GraphicsSettings::cutout_leaves)), 500);
}

TEST(Foliage, PlantsMoveOnlyInTheWind) {
    Studio studio;
    studio.open(Diorama().fill({-1, 0, -2}, {1, 0, -2}, "poppy").world(), small_view);
    studio.look({0.5, 0.6, 0}, 0, 0);
    const auto change_in_a_second = [&] {
        const Image before = studio.shoot();
        studio.input().time_s += 1;
        return differing_pixels(before, studio.shoot());
    };
    EXPECT_EQ(change_in_a_second(), 0);
    ASSERT_TRUE(studio.renderer().configure(Studio::settings_with(&GraphicsSettings::sway)));
    EXPECT_GT(change_in_a_second(), 100);
}

TEST(Foliage, KeepsItsCoverageInTheMipmaps) {
    const auto coverage = [](const Image& level) {
        const auto covered = std::ranges::count_if(level.pixels, [](Rgba texel) { return texel.a >= 128; });
        return static_cast<double>(covered) / static_cast<double>(level.pixels.size());
    };
    for (const char* name : {"tall_grass", "fern", "oak_leaves"}) {
        const LayerMipmaps levels = make_layer(*load_texture_file(name), LayerAlpha::cutout);
        for (int level = 1; level <= 3; ++level) {
            EXPECT_NEAR(coverage(levels[level]), coverage(levels[0]), 1.0 / 32) << name << " level " << level;
        }
    }
}

TEST(Textures, AreCrispNearbyWithSmoothedSeamsAndCalmFarAway) {
    Studio studio;
    studio.open(Diorama("brick").world(), small_view);
    studio.look({0.3, 0.25, 0.3}, 20, -90);
    const auto pixels = studio.input().size.x * studio.input().size.y;
    const int seam_pixels = differing_pixels(studio.shoot(), studio.shoot_with(&GraphicsSettings::smooth_textures));
    EXPECT_GT(seam_pixels, 50);
    EXPECT_LT(seam_pixels, pixels / 8);

    studio.look({0.3, 50, 0.3}, 20, -90);
    const Image before = studio.shoot();
    studio.look({0.43, 50, 0.41}, 20, -90);
    EXPECT_LT(differing_pixels(before, studio.shoot(), 20), pixels / 50);
}

} // namespace
} // namespace farvox::client
