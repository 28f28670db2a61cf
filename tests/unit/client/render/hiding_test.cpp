// What is left out of the picture and what closes it: walls as occluders, the ends of caves, and dense glass.
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace farvox::client {
namespace {

// Towers of one block all over the land, which hide little themselves.
Diorama& with_towers(Diorama& diorama) {
    for (int x = -120; x <= 120; x += 12) {
        for (int z = -120; z <= 120; z += 12) {
            diorama.fill({x, 0, z}, {x, 3 + (x * z & 7), z}, "brick");
        }
    }
    return diorama;
}

TEST(Walls, OneBlockThickHideTheLandBehindThem) {
    Studio studio;
    Diorama yard;
    with_towers(yard).fill({-30, 0, -7}, {30, 40, -7}, "stone").fill({-9, 0, -7}, {-5, 40, -7}, "oak_planks");
    studio.open(yard.world(), {.distance = 128, .detail = 128});
    studio.look({3.5, 1.6, 0.5}, 0, 0);
    studio.shoot();
    const RenderStats& stats = studio.renderer().stats();
    EXPECT_GT(stats.hidden_quads, stats.frustum_quads / 2);
}

TEST(Walls, HideNoPixelFromAnywhereAroundCornersDoorsAndWindows) {
    std::mt19937 random(1);
    const auto pick = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    Diorama town;
    with_towers(town);
    for (int wall = 0; wall < 60; ++wall) {
        const BlockPos low{pick(-50, 40), pick(0, 3) == 0 ? pick(2, 28) : 0, pick(-50, 40)};
        const int length = pick(4, 40);
        const int along_x = wall % 2;
        town.fill(low, {low.x + length * along_x, low.y + pick(3, 36), low.z + length * (1 - along_x)}, "stone");
        const BlockPos gap{low.x + 2 * along_x, low.y + pick(0, 4), low.z + 2 * (1 - along_x)};
        town.fill(gap, {gap.x, gap.y + 1, gap.z}, "air");
    }
    Studio studio;
    studio.input().size = {128, 64};
    studio.open(town.world(), {.distance = 160, .detail = 160});
    studio.look({0, 2, 0}, 0, 0);
    studio.shoot();

    size_t hidden = 0;
    for (int place = 0; place < 60; ++place) {
        const glm::dvec3 eye(pick(-300, 300) / 10.0 + 0.05, place % 4 == 0 ? pick(2, 45) + 0.5 : 1.6,
                             pick(-300, 300) / 10.0 + 0.05);
        studio.look(eye, static_cast<float>(pick(0, 359)), static_cast<float>(pick(-20, 10)));
        studio.scene().set_settings({.find_hidden = false});
        const Image whole = studio.step(0, {});
        studio.scene().set_settings({.find_hidden = true});
        ASSERT_EQ(differing_pixels(whole, studio.step(0, {}), 0), 0) << "at place " << place;
        hidden += studio.renderer().stats().hidden_chunks;
    }
    EXPECT_GT(hidden, 300U);
}

int brightest(const Image& picture) {
    return std::ranges::max(picture.pixels, {}, &Rgba::b).b;
}

// The tunnel is too narrow for the far levels, and in the first view there are none.
TEST(Caves, EndInDarknessWhereLevel0Does) {
    Studio studio;
    studio.input().camera.fov_degrees = 20;
    for (const ViewSettings view : {small_view, ViewSettings{.distance = 512, .detail = 64}}) {
        for (const int y : {-20, -200}) {
            StudioWorld world = Diorama("stone").fill({-2, y, -400}, {2, y + 4, 400}, "air").world();
            world.column = [dug = world.column, solid = Diorama("stone").world().column](ColumnKey key,
                                                                                         const View& seen) {
                return key.level == 0 ? dug(key, seen) : solid(key, seen);
            };
            studio.open(world, view);
            for (const float yaw : {0.0F, 180.0F}) {
                studio.look({0.5, y + 2.5, 0.5}, yaw, 0);
                EXPECT_LT(brightest(studio.shoot()), 70) << "view " << view.distance << ", y " << y << ", yaw " << yaw;
            }
        }
    }
}

TEST(DenseGlass, ACheckerboardPastTheBudgetKeepsItsOutlineForAFewOfItsQuads) {
    Diorama board;
    for (int cell = 0; cell < 20 * 20 * 20; ++cell) {
        const BlockPos pos{cell % 20, cell / 400, cell / 20 % 20};
        if ((pos.x + pos.y + pos.z) % 2 == 0) {
            board.fill(pos, pos, "red_glass");
        }
    }
    Studio studio;
    studio.input().size = {64, 48};
    studio.look({10, 12, 55}, 0, 0);
    studio.open(Diorama().world(), {.distance = 128, .detail = 128});
    const Image empty = studio.shoot();
    studio.open(board.world(), {.distance = 128, .detail = 128});
    const Image whole = studio.shoot();
    const size_t all_quads = studio.renderer().stats().quads_drawn;
    EXPECT_GT(studio.renderer().stats().glass_quads, 20'000U);

    studio.input().glass_budget = 10'000;
    const Image thinned = studio.shoot();
    EXPECT_LT(studio.renderer().stats().quads_drawn, all_quads / 8);
    EXPECT_GT(differing_pixels(thinned, empty), differing_pixels(whole, empty) * 3 / 4);

    studio.input().glass_budget = 30'000;
    EXPECT_EQ(differing_pixels(whole, studio.shoot()), 0);
}

} // namespace
} // namespace farvox::client
