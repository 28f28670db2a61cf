// The things that are not terrain appear where they should.
#include "common/entity/animator.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace farvox::client {
namespace {

class Things : public testing::Test {
protected:
    Things() {
        diorama.fill(block, block, "snow").fill(sign, sign, "sign[facing=south]");
        studio.open(diorama.world(), small_view);
        studio.look({0.5, 1.2, 1}, 0, -10);
        empty = studio.shoot();
    }

    int changed_pixels() { return differing_pixels(empty, studio.shoot()); }

    static constexpr BlockPos block{1, 0, -2};
    static constexpr BlockPos sign{-1, 0, -2};

    Diorama diorama;
    Studio studio;
    FrameInput& input = studio.input();
    Image empty;
};

TEST_F(Things, EachFigureWearsItsOwnColoursAndLight) {
    std::array figures{studio.entity("player", {0.1, 0, -1.5}), studio.entity("player", {0.9, 0, -1.5})};
    figures[0].outfit.shirt = {255, 0, 0};
    figures[1].outfit.shirt = {0, 0, 255};
    input.entities = figures;
    const auto chest = [&](size_t n) {
        return mean_colour(studio.shoot(), studio.pixel_of(figures[n].feet + glm::dvec3(0, 1.1, 0)));
    };
    EXPECT_GT(chest(0).r, chest(0).b + 60);
    EXPECT_GT(chest(1).b, chest(1).r + 60);

    const std::array lit{chest(0), chest(1)};
    figures[0].light = {0};
    EXPECT_LT(chest(0).r, lit[0].r / 2);
    EXPECT_EQ(chest(1), lit[1]);
}

TEST_F(Things, AFigureTakesEachPoseAndShowsWhatItHolds) {
    std::array figures{studio.entity("player", {0.5, 0, -1.5})};
    DrawnEntity& figure = figures[0];
    figure.yaw_degrees = 120;
    input.entities = figures;
    const auto play = [&](const Activity& activity) {
        figure.animations = Animator().advance(studio.kinds()[figure.kind].model, activity, 1);
        return studio.shoot();
    };
    const Image standing = play({});
    for (const Activity& activity : {Activity{.speed = 4.5}, Activity{.swing = 0.5},
                                     Activity{.pose = {.sneaking = true}}, Activity{.pose = {.swimming = true}}}) {
        EXPECT_GT(differing_pixels(standing, play(activity)), 40);
    }

    const Image empty_handed = play({.holds_item = true});
    for (const ItemLook& item : {ItemLook{diorama.state("brick")}, {diorama.state("poppy")}, {air, "iron_pickaxe"}}) {
        figure.item = item;
        EXPECT_GT(differing_pixels(empty_handed, studio.shoot()), 15) << item.state;
    }
}

TEST_F(Things, EachPieceOfArmourShowsInItsOwnColourAndPlace) {
    std::array figures{studio.entity("player", {0.5, 0, -1})};
    DrawnEntity& figure = figures[0];
    input.entities = figures;
    const EntityModel& model = studio.kinds()[figure.kind].model;
    const auto is_magenta = [&](double height) {
        const glm::vec3 colour = mean_colour(studio.shoot(), studio.pixel_of({0.61, height, -0.88}), 0);
        return std::min(colour.r, colour.b) > colour.g + 50;
    };
    const std::array<std::pair<const char*, double>, 4> pieces{
        {{"helmet", 1.6}, {"coat", 0.98}, {"leggings", 0.48}, {"boots", 0.12}}};
    for (size_t slot = 0; slot < pieces.size(); ++slot) {
        figure.options |= model.option(pieces[slot].first);
        figure.garments.fill({});
        figure.garments[slot] = {model.option(pieces[slot].first), {255, 0, 255}, {255, 0, 255}};
        for (const auto& [name, height] : pieces) {
            EXPECT_EQ(is_magenta(height), name == pieces[slot].first) << pieces[slot].first << " at " << name;
        }
    }
}

TEST_F(Things, ACoatColoursACreatureAndItsEyesGlowFromAfar) {
    const auto owl = server::parse_entity_kind("owl.toml", R"(
        body = { width = 64, height = 64 }
        coats = [{ name = "red", down = "#ff0000" }, { name = "blue", down = "#0000ff" }]
        part = [{ name = "trunk", boxes = [{ from = [-32, 0, 0], to = [32, 48, 8], colour = "down", grain = "feathers" },
                                           { from = [-32, 48, 0], to = [32, 96, 8], colour = "#00ff00", glow = true }] }])");
    ASSERT_TRUE(owl) << owl.error().message;
    studio.set_kinds(std::make_shared<const EntityKinds>(std::vector{*owl}));
    studio.open(Diorama().world(), small_view);
    for (const double z : {-12.0, -24.0, -45.0}) {
        std::array owls{studio.entity("owl", {0.5, 0, z})};
        input.entities = owls;
        const auto colour_at = [&](double y) { return mean_colour(studio.shoot(), studio.pixel_of({0.5, y, z}), 0); };
        EXPECT_GT(colour_at(1.5).r, colour_at(1.5).b + 60) << z;
        owls[0].coat = 1;
        EXPECT_GT(colour_at(1.5).b, colour_at(1.5).r + 60) << z;
        owls[0].light = {0};
        EXPECT_LT(colour_at(1.5).b, 70) << z;
        EXPECT_GT(colour_at(4.5).g, 180) << z;
    }
}

TEST_F(Things, AKindFromOneNewFileIsDrawnAndCastsAShadow) {
    const auto balloon = server::parse_entity_kind("balloon.toml", R"(
        body = { width = 16, height = 16 }
        part = [{ name = "bag", boxes = [{ from = [-8, 0, -8], to = [8, 16, 8], colour = "#ff00ff" }] }])");
    ASSERT_TRUE(balloon) << balloon.error().message;
    studio.set_kinds(std::make_shared<const EntityKinds>(std::vector{*balloon}));
    studio.open(Diorama().world(), small_view);
    const Image without = studio.shoot_with(&GraphicsSettings::shadows);

    const std::array entities{studio.entity("balloon", {0.5, 0.7, -2})};
    input.entities = entities;
    const Image with = studio.shoot_with(&GraphicsSettings::shadows);
    const glm::vec3 bag = mean_colour(with, studio.pixel_of({0.5, 1.2, -1.5}));
    EXPECT_GT(bag.r, bag.g + 60);
    const glm::ivec2 below = studio.pixel_of({0.5, 0, -2.2});
    EXPECT_LT(brightness(with, below, 0), brightness(without, below, 0) - 15);
}

TEST_F(Things, TheHandShowsABlockAnIconOrTheArmAndNoWallCutsIt) {
    const glm::ivec2 lower_right(118, 86);
    input.hand = studio.hand();
    EXPECT_GT(changed_pixels(), 300);
    const Image arm = studio.shoot();
    input.hand->figure.item.icon = "poppy";
    EXPECT_GT(differing_pixels(arm, studio.shoot()), 300);
    EXPECT_GT(changed_pixels(), 50);

    input.hand = studio.hand({diorama.state("blue_plaster")});
    const glm::vec3 in_the_open = mean_colour(studio.shoot(), lower_right);
    EXPECT_GT(in_the_open.b, in_the_open.r + 40);
    studio.look({1.5, 0.6, -0.7}, 0, -10);
    EXPECT_NEAR(mean_colour(studio.shoot(), lower_right).r, in_the_open.r, 2);
}

TEST_F(Things, AHeldSignIsNoLargerThanACubeAndADroppedDoorIsWhole) {
    const auto pixels_holding = [&](std::string_view name) {
        input.hand = studio.hand({diorama.state(name)});
        return changed_pixels();
    };
    EXPECT_LE(pixels_holding("sign"), pixels_holding("brick"));
    input.hand.reset();

    const auto top_of_drop = [&](std::string_view name) {
        std::array drops{studio.entity("drop", {0.5, 0, -1})};
        drops[0].item = {diorama.state(name)};
        input.entities = drops;
        const Image picture = studio.shoot();
        input.entities = {};
        const auto first = std::ranges::mismatch(picture.pixels, empty.pixels, [](Rgba one, Rgba other) {
                               return std::abs(one.r - other.r) + std::abs(one.g - other.g) < 24;
                           }).in1;
        return (first - picture.pixels.begin()) / picture.width;
    };
    EXPECT_LT(top_of_drop("door"), top_of_drop("brick"));
}

TEST_F(Things, ChipsFlyAndThenVanish) {
    std::array bursts{DigBurst{.pos = {0, 0, -2}, .state = diorama.state("brick"), .age_s = 0.2F}};
    input.dig_bursts = bursts;
    EXPECT_GT(changed_pixels(), 100);
    bursts[0].age_s = DigBurst::lifetime_s;
    EXPECT_EQ(changed_pixels(), 0);
}

TEST_F(Things, AStackLooksLargerThanOneDroppedItem) {
    std::array drops{studio.entity("drop", {0.5, 0, -1})};
    drops[0].item = {diorama.state("brick")};
    input.entities = drops;
    const int one = changed_pixels();
    drops[0].item_count = 20;
    EXPECT_GT(one, 50);
    EXPECT_GT(changed_pixels(), one + 30);
}

TEST_F(Things, CracksSpreadWithTheProgress) {
    std::array cracks{Crack{block, diorama.state("snow"), 0.15F}};
    input.cracks = cracks;
    const int early = differing_pixels(empty, studio.shoot(), 60);
    cracks[0].progress = 0.95F;
    EXPECT_GT(early, 10);
    EXPECT_GT(differing_pixels(empty, studio.shoot(), 60), 3 * early);
}

TEST_F(Things, TheOutlineMarksABlocksEdgesAndLeavesItsFace) {
    input.size = {640, 480};
    empty = studio.shoot();
    input.outline = BlockOutline{block, diorama.state("snow")};
    const Image outlined = studio.shoot();
    const glm::ivec2 edge = studio.pixel_of({1.5, 1, -1});
    const glm::ivec2 face = studio.pixel_of({1.5, 0.5, -1});
    EXPECT_LT(brightness(outlined, edge), brightness(empty, edge) - 30);
    EXPECT_EQ(brightness(outlined, face, 20), brightness(empty, face, 20));
}

TEST_F(Things, ASignShowsItsTextInAnyScriptOnItsFrontOnly) {
    std::array signs{SignText{sign, diorama.state("sign[facing=south]"), "Hello"}};
    input.signs = signs;
    const Image latin = studio.shoot();
    EXPECT_GT(differing_pixels(empty, latin), 30);

    // More texts than the atlas holds, then the first again.
    for (size_t other = 0; other <= limits::drawn_signs; ++other) {
        const std::string text = fmt::format("Привет\nΓειά \xff{}", other);
        signs[0].text = text;
        EXPECT_GT(differing_pixels(latin, studio.shoot()), 30);
    }
    signs[0].text = "Hello";
    EXPECT_EQ(differing_pixels(latin, studio.shoot()), 0);

    studio.look({-0.5, 1, -4}, 180, -10);
    const Image back = studio.shoot();
    input.signs = {};
    EXPECT_EQ(differing_pixels(back, studio.shoot()), 0);
}

TEST_F(Things, DebugLinesAreFaintBehindTerrain) {
    DebugLines lines;
    lines.add_line({0, 0.5, -3}, {4, 0.5, -3}, {255, 0, 255});
    input.debug.lines = &lines;
    const Image picture = studio.shoot();
    const auto green_lost = [&](double x) {
        const glm::ivec2 pixel = studio.pixel_of({x, 0.5, -3});
        return mean_colour(empty, pixel).g - mean_colour(picture, pixel).g;
    };
    EXPECT_GT(green_lost(2.2), 5);
    EXPECT_GT(green_lost(0.5), 3 * green_lost(2.2));
}

} // namespace
} // namespace farvox::client
