// What is close to the player: ponds, glass, the ground, leaves, lamps, and the light between them.
#include "client/appearance/daylight.hpp"
#include "client/appearance/texture_layers.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

namespace farvox::client {
namespace {

constexpr float dead_of_night = 0;
constexpr float midday = 0.5F;
constexpr ViewSettings tiny_view{.distance = 32, .detail = 32};

glm::vec3 colour_at(const Studio& studio, const Image& picture, glm::dvec3 point, int radius = 1) {
    return mean_colour(picture, studio.pixel_of(point), radius);
}

// Where the noon sun's ray through `point` is at that height.
glm::dvec3 down_the_sunbeam(glm::dvec3 point, double height) {
    const glm::dvec3 sun = daylight_at(midday).light_direction;
    return point - sun * ((point.y - height) / sun.y);
}

Diorama shallow_pond(std::string_view ground) {
    return Diorama(ground).fill({4, -1, 4}, {15, -1, 15}, "water");
}

TEST(Pond, OneBlockDeepIsBlueOverBrownEarthByDayAndByNight) {
    Studio studio;
    studio.open(shallow_pond("dirt").world(), tiny_view);
    studio.look({10, 10, 10}, 0, -90);
    for (const float time : {midday, dead_of_night}) {
        studio.input().time_of_day = time;
        const Image picture = studio.shoot();
        const glm::vec3 water = colour_at(studio, picture, {10, 0, 10}, 4);
        const glm::vec3 earth = colour_at(studio, picture, {2.5, 0, 10}, 4);
        EXPECT_GT(water.b, 1.35F * water.r) << time;
        EXPECT_GT(water.b, 1.25F * earth.b) << time;
    }
}

TEST(Pond, HasFoamAtEachBankButNotAcrossAChannel) {
    Studio studio;
    studio.open(Diorama("black_plaster").fill({4, -1, 8}, {15, -1, 8}, "water").world(), tiny_view);
    studio.look({5.5, 1.6, 8.5}, 0, -90);
    const Image picture = studio.shoot();
    const auto red_at = [&](double x, double z) { return colour_at(studio, picture, {x, 0, z}, 0).r; };
    const float middle = red_at(5.5, 8.5);
    EXPECT_GT(red_at(5.5, 8.06), middle + 40);
    EXPECT_GT(red_at(5.5, 8.94), middle + 40);
    EXPECT_GT(red_at(4.06, 8.5), middle + 40);
    EXPECT_NEAR(red_at(5.02, 8.5), middle, 10);
    EXPECT_NEAR(red_at(6.02, 8.5), middle, 10);
}

TEST(Pond, RefractionBendsItsBedAndLeavesAPostInFrontAlone) {
    GraphicsSettings settings = Studio::settings_with(&GraphicsSettings::waves);
    settings.bloom = true; // for the same target in both pictures
    Studio studio(settings);
    Diorama pond = shallow_pond("black_plaster").fill({9, 0, 12}, {9, 1, 12}, "red_plaster");
    for (int x = 4; x < 16; x += 2) {
        pond.fill({x, -2, 4}, {x, -2, 15}, "white_plaster");
    }
    studio.open(pond.world(), tiny_view);
    studio.look({9.5, 3, 15}, 0, -45);
    const Image straight = studio.shoot();
    const Image bent = studio.shoot_with(&GraphicsSettings::refraction);

    const auto red_pixels = [](const Image& picture) {
        return std::ranges::count_if(picture.pixels, [](Rgba pixel) { return pixel.r > pixel.b + 40; });
    };
    EXPECT_GT(differing_pixels(straight, bent, 30), 100);
    EXPECT_GT(red_pixels(straight), 500);
    EXPECT_EQ(red_pixels(bent), red_pixels(straight));
}

TEST(Pond, GlassInItIsTintedByTheWaterAboveItAndNotByTheWaterBelow) {
    Studio studio;
    studio.open(Diorama("sand")
                    .fill({2, -20, 2}, {18, -1, 18}, "water")
                    .fill({7, -2, 9}, {8, -2, 11}, "red_glass")
                    .fill({12, -14, 9}, {16, -14, 11}, "red_glass")
                    .world(),
                tiny_view);
    studio.look({10, 6, 10.5}, 0, -90);
    const Image picture = studio.shoot();
    const glm::vec3 shallow = colour_at(studio, picture, {7.5, -1, 10.5});
    const glm::vec3 deep = colour_at(studio, picture, {14.5, -13, 10.5});
    EXPECT_GT(shallow.r, deep.r + 12);
    EXPECT_GT(deep.b, deep.r + 20);
}

TEST(StainedGlass, ColoursTheSunlightBehindItAndNotWhatLiesAboveIt) {
    Studio studio(Studio::settings_with(&GraphicsSettings::shadows));
    const glm::dvec3 red{6, 9, 20};
    const glm::dvec3 blue{14, 9, 20};
    const glm::dvec3 above = down_the_sunbeam(red, 12);
    const BlockPos shelf{static_cast<int>(above.x) + 1, 11, static_cast<int>(above.z)};
    studio.open(Diorama()
                    .fill({3, 8, 17}, {8, 8, 22}, "red_glass")
                    .fill({11, 8, 17}, {16, 8, 22}, "blue_glass")
                    .fill(shelf, shelf, "white_plaster")
                    .world(),
                tiny_view);
    studio.input().time_of_day = midday;
    studio.look(down_the_sunbeam({10, 9, 20}, 0) + glm::dvec3(0, 7.5, 0), 0, -90);
    const Image floor = studio.shoot();
    const glm::vec3 under_red = colour_at(studio, floor, down_the_sunbeam(red - glm::dvec3(1, 0, 0), 0));
    const glm::vec3 under_blue = colour_at(studio, floor, down_the_sunbeam(blue, 0));
    EXPECT_GT(under_red.r, under_red.b + 20);
    EXPECT_GT(under_blue.b, under_blue.r + 40);

    studio.look({shelf.x + 0.5, 14, shelf.z + 0.5}, 0, -90);
    const glm::vec3 on_shelf = mean_colour(studio.shoot(), {80, 60});
    EXPECT_NEAR(on_shelf.r, on_shelf.b, 20);
    EXPECT_GT(on_shelf.g, 200);
}

// A closed hall with a skylight, seen across the beam.
TEST(Shafts, ShowInTheColourOfTheWindowWhereTheSunCrossesADarkRoomAndLeaveOpenAirClear) {
    GraphicsSettings settings = Studio::settings_with(&GraphicsSettings::shadows);
    settings.refraction = true; // for the same target in both pictures
    Studio studio(settings);
    studio.open(Diorama("black_plaster")
                    .fill({1, 0, 1}, {28, 9, 28}, "black_plaster")
                    .fill({2, 0, 2}, {27, 8, 27}, "air")
                    .fill({13, 9, 18}, {16, 9, 21}, "red_glass")
                    .world(),
                tiny_view);
    studio.input().time_of_day = midday;
    const glm::dvec3 in_beam = down_the_sunbeam({15, 9.5, 20}, 4);
    const auto outside_and_inside = [&] {
        studio.look({15, 14, 15}, 90, -20);
        Image outside = studio.shoot();
        studio.look(in_beam - glm::dvec3(8, 0, 0), 90, 0);
        return std::pair(std::move(outside), studio.shoot());
    };
    const auto [outside_off, off] = outside_and_inside();
    settings.light_shafts = true;
    ASSERT_TRUE(studio.renderer().configure(settings));
    const auto [outside_on, on] = outside_and_inside();

    const glm::vec3 gained = colour_at(studio, on, in_beam) - colour_at(studio, off, in_beam);
    const glm::dvec3 beside = in_beam + glm::dvec3(0, 0, 6);
    EXPECT_GT(gained.r, 12);
    EXPECT_GT(gained.r, 2 * gained.b);
    EXPECT_NEAR(colour_at(studio, on, beside).r, colour_at(studio, off, beside).r, 2);
    EXPECT_EQ(differing_pixels(outside_off, outside_on, 4), 0);
}

TEST(Ground, TheEdgeOfAStepShowsFromAbove) {
    Studio studio;
    studio.open(Diorama("grass").fill({-16, 0, 4}, {31, 0, 20}, "grass").world(), small_view);
    studio.look({8, 3.5, 8}, 0, -30);
    const Image picture = studio.shoot();
    const glm::ivec2 edge = studio.pixel_of({8, 1, 4});
    const auto row = [&](int below) {
        float sum = 0;
        for (int x = 30; x < 130; ++x) {
            sum += brightness(picture, {x, edge.y + below}, 0);
        }
        return sum / 100;
    };
    EXPECT_LT(row(-1), row(3) - 7);
    EXPECT_LT(row(-1), row(-14) - 7);
}

TEST(Ground, AStepOfTurfThrowsNoShadowButOneOfStoneDoes) {
    Studio studio;
    studio.open(Diorama("grass").fill({4, 0, 4}, {9, 0, 9}, "grass").world(), tiny_view);
    studio.input().time_of_day = 0.32F;
    studio.look({7, 9, 7}, 0, -90);
    EXPECT_LT(differing_pixels(studio.shoot(), studio.shoot_with(&GraphicsSettings::shadows), 15), 20);
    studio.open(Diorama("grass").fill({4, 0, 4}, {9, 0, 9}, "stone").world(), tiny_view);
    EXPECT_GT(differing_pixels(studio.shoot(), studio.shoot_with(&GraphicsSettings::shadows), 15), 300);
}

TEST(Ground, NoSunLeaksThroughTurfIntoACellarBesideIt) {
    Studio studio;
    studio.open(Diorama("grass")
                    .fill({4, -5, 4}, {14, -1, 14}, "white_plaster")
                    .fill({5, -4, 5}, {13, -2, 13}, "air")
                    .fill({5, -1, 5}, {13, -1, 9}, "air")
                    .world(),
                tiny_view);
    studio.input().time_of_day = midday;
    studio.look({9, -2.2, 9.5}, 180, -40);
    ASSERT_TRUE(studio.renderer().configure(Studio::settings_with(&GraphicsSettings::shadows)));
    const Image picture = studio.shoot();
    for (int quarters = 42; quarters < 56; ++quarters) {
        const double z = quarters / 4.0;
        EXPECT_LT(brightness(picture, studio.pixel_of({9, -4, z}), 0), 170) << z;
    }
}

TEST(Ground, GrassVariesInHueOverTensOfBlocksAndWhatIsBuiltDoesNot) {
    Studio studio;
    const auto spread_of_hue = [&](std::string_view floor) {
        studio.open(Diorama(floor).world(), {.distance = 512, .detail = 128});
        studio.look({0, 100, 0}, 0, -90);
        const Image picture = studio.shoot();
        std::vector<float> hues;
        for (int y = 10; y < 120; y += 10) {
            for (int x = 10; x < 160; x += 10) {
                const glm::vec3 colour = mean_colour(picture, {x, y}, 3);
                hues.push_back(colour.r / colour.g);
            }
        }
        return std::ranges::max(hues) - std::ranges::min(hues);
    };
    EXPECT_GT(spread_of_hue("grass"), 0.08F);
    EXPECT_LT(spread_of_hue("green_plaster"), 0.03F);
}

TEST(Foliage, DrawnOpaqueItsHolesShowLeavesAndNotDarkPores) {
    for (const char* name : {"oak_leaves", "birch_leaves", "cherry_leaves"}) {
        const Image picture = *load_texture_file(name);
        const Image solid = make_layer(picture, LayerAlpha::tint_mask)[0];
        glm::vec2 holes(0);
        glm::vec2 leaves(0);
        for (size_t index = 0; index < solid.pixels.size(); ++index) {
            (picture.pixels[index].a == 0 ? holes : leaves) += glm::vec2(solid.pixels[index].g, 1);
        }
        ASSERT_GT(holes.y, 30) << name;
        EXPECT_GT(holes.x / holes.y, 0.75F * leaves.x / leaves.y) << name;
    }
}

Diorama dark_room() {
    return Diorama().fill({2, 0, 2}, {14, 5, 14}, "stone").fill({3, 0, 3}, {13, 4, 13}, "air");
}

TEST(Light, ALitFurnacesStonesTakeTheRoomsLightAndItsFireShines) {
    Studio studio;
    const auto picture_of = [&](std::string_view furnace) {
        studio.open(dark_room().fill({8, 0, 6}, {8, 0, 6}, furnace).fill({8, 2, 7}, {8, 2, 7}, "red_lamp").world(),
                    tiny_view);
        studio.look({8.5, 1.6, 8.4}, 0, -35);
        return studio.shoot();
    };
    const Image cold = picture_of("furnace[facing=south,lit=false]");
    const Image lit = picture_of("furnace[facing=south,lit=true]");
    const glm::vec3 stones = colour_at(studio, lit, {8.5, 1, 6.5}, 3);
    EXPECT_GT(stones.r, stones.b + 40);
    EXPECT_GT(colour_at(studio, lit, {8.5, 0.25, 7}).g, colour_at(studio, cold, {8.5, 0.25, 7}).g + 80);
}

TEST(Brightness, LiftsACaveAndLeavesNoonAlone) {
    Studio studio;
    studio.open(dark_room().world(), tiny_view);
    const auto floor_seen_from = [&](glm::dvec3 eye, float setting) {
        GraphicsSettings settings = Studio::plain_settings();
        settings.brightness = setting;
        EXPECT_TRUE(studio.renderer().configure(settings));
        studio.look(eye, 0, -90);
        return brightness(studio.shoot(), {80, 60}, 8);
    };
    const glm::dvec3 inside{8, 3, 8};
    const glm::dvec3 on_the_roof{8, 9, 8};
    EXPECT_GT(floor_seen_from(inside, 1), 2 * floor_seen_from(inside, 0.5F));
    EXPECT_LT(floor_seen_from(inside, 0), 0.7F * floor_seen_from(inside, 0.5F));
    EXPECT_NEAR(floor_seen_from(on_the_roof, 1), floor_seen_from(on_the_roof, 0.5F), 4);
}

} // namespace
} // namespace farvox::client
