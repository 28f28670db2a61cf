// The things that are not terrain appear where they should.
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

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

TEST_F(Things, AFigureWearsItsColoursAndTakesEachPose) {
    std::array figures{Figure{.feet = {0.5, 0, -2}, .yaw_degrees = 120, .outfit = {.shirt = {255, 0, 0}}}};
    input.figures = figures;
    const Image standing = studio.shoot();
    const glm::vec3 chest = mean_colour(standing, studio.pixel_of({0.5, 1.1, -2}));
    EXPECT_GT(chest.r, chest.g + 80);

    const Figure upright = figures[0];
    figures[0].walk_phase = 1.5;
    figures[0].walk_amount = 1;
    EXPECT_GT(differing_pixels(standing, studio.shoot()), 100);
    for (float Figure::*const pose : {&Figure::swing, &Figure::crouch}) {
        figures[0] = upright;
        figures[0].*pose = 0.5;
        EXPECT_GT(differing_pixels(standing, studio.shoot()), 40);
    }
}

TEST_F(Things, TheHandShowsABlockAnIconOrTheArmAndNoWallCutsIt) {
    const glm::ivec2 lower_right(128, 102);
    input.held = HeldBlock{};
    EXPECT_GT(changed_pixels(), 300);
    const Image arm = studio.shoot();
    input.held->icon = "poppy";
    EXPECT_GT(differing_pixels(arm, studio.shoot()), 300);
    EXPECT_GT(changed_pixels(), 50);

    input.held = HeldBlock{.state = diorama.state("blue_plaster")};
    const glm::vec3 in_the_open = mean_colour(studio.shoot(), lower_right);
    EXPECT_GT(in_the_open.b, in_the_open.r + 40);
    studio.look({1.5, 0.6, -0.7}, 0, -10);
    EXPECT_NEAR(mean_colour(studio.shoot(), lower_right).r, in_the_open.r, 2);
}

TEST_F(Things, ChipsFlyAndThenVanish) {
    std::array bursts{DigBurst{.pos = {0, 0, -2}, .state = diorama.state("brick"), .age_s = 0.2F}};
    input.dig_bursts = bursts;
    EXPECT_GT(changed_pixels(), 100);
    bursts[0].age_s = DigBurst::lifetime_s;
    EXPECT_EQ(changed_pixels(), 0);
}

TEST_F(Things, AStackLooksLargerThanOneDroppedItem) {
    std::array drops{DroppedItem{.position = {0.5, 0, -1}, .state = diorama.state("brick")}};
    input.drops = drops;
    const int one = changed_pixels();
    drops[0].count = 20;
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
