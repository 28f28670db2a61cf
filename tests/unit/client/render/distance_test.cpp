// The picture holds together from the hand to the horizon, far from the origin, and while levels change.
#include "server/terrain/generator.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <glad/gl.h>
#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace farvox::client {

using namespace server;

namespace {

// The G-buffer's depth as the debug viewer shows it, where the sky alone is black.
Image depth_view(Studio& studio) {
    const TargetImage view = studio.renderer().view_target(TargetView::depth);
    Image image = Image::filled(view.size.x, view.size.y);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(std::bit_cast<uintptr_t>(view.id)));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

// Sky pixels from this row down.
int sky_pixels(const Image& depths, int first_row) {
    return static_cast<int>(std::count_if(depths.pixels.begin() + ptrdiff_t{first_row} * depths.width,
                                          depths.pixels.end(), [](Rgba pixel) { return pixel.r == 0; }));
}

// Two walls, one cell apart at their level. With one depth range from the hand outwards they would share one value.
TEST(Depth, TheNearerOfTwoWallsWinsAtEveryDistance) {
    Studio studio;
    studio.input().camera.fov_degrees = 4;
    for (const int distance : {8, 24, 48, 1536, 24576}) {
        const int cell = std::max(1, distance / 96);
        const int half = std::max(2, distance / 16);
        Diorama diorama;
        diorama.fill({-half, 0, -distance - 3 * cell}, {half - 1, 2 * half - 1, -distance - 2 * cell - 1},
                     "blue_plaster");
        diorama.fill({-half, 0, -distance - cell}, {half - 1, 2 * half - 1, -distance - 1}, "red_plaster");
        studio.open(diorama.world(), {.distance = std::max(64, distance * 4 / 3), .detail = 128});
        studio.look({0.1, half, 0}, 0.3F, 0.2F);
        const Image picture = studio.shoot();
        EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](Rgba pixel) { return pixel.r > pixel.b; })) << distance;
    }
}

// Terrain is drawn from near to far, so ties go the right way by luck. A figure is drawn first, and a tie would show
// it.
TEST(Depth, AWallHidesAFigureOneBlockBehindItFarAway) {
    Studio studio;
    studio.open(Diorama().fill({-64, 0, -4096}, {63, 127, -4065}, "red_plaster").world(),
                {.distance = 8192, .detail = 128});
    studio.input().camera.fov_degrees = 0.1F;
    studio.look({0, 50, 0}, 0, 0);
    const Image wall = studio.shoot();

    std::array figures{studio.entity("player", {0, 49, -4065})};
    studio.input().entities = figures;
    EXPECT_EQ(differing_pixels(wall, studio.shoot()), 0);
    figures[0].feet.z = -4063;
    EXPECT_GT(differing_pixels(wall, studio.shoot()), 200);
}

// The offset is a multiple of every pattern's period, so the two pictures should be the same.
TEST(FarOut, ThePictureABillionBlocksOutIsThatAtTheOrigin) {
    constexpr int32_t far_out = 30517 * 32768;
    Studio studio(settings_of(Preset::high));
    const auto pictures_at = [&](int32_t at) {
        Diorama diorama("grass");
        diorama.fill({at - 2, 0, -at - 6}, {at, 3, -at - 5}, "brick")
            .fill({at + 1, -3, -at - 9}, {at + 5, -1, -at - 2}, "water");
        studio.open(diorama.fill({at - 1, 0, -at - 2}, {at, 0, -at - 2}, "fern").world(), small_view);
        const std::array figures{studio.entity("player", {at - 1.25, 0, -at - 3.25})};
        studio.input().entities = figures;

        std::vector<Image> pictures;
        for (int step = 0; step < 3; ++step) {
            studio.look({at + step / 64.0, 1.625, -at + step / 128.0}, 10, -10);
            pictures.push_back(studio.shoot());
        }
        studio.input().entities = {};
        return pictures;
    };
    const std::vector<Image> home = pictures_at(0);
    const std::vector<Image> away = pictures_at(far_out);
    EXPECT_GT(differing_pixels(home[0], home[1]), 100);
    for (size_t step = 0; step < home.size(); ++step) {
        EXPECT_LT(differing_pixels(home[step], away[step], 2), 5) << "step " << step;
    }
}

// The world's two levels differ in colour here, which makes the fade visible.
TEST(Levels, OneFadesIntoTheNextAndEveryPixelShowsOneOfThem) {
    Studio studio;
    StudioWorld world = Diorama("red_plaster").world();
    world.column = [fine = world.column, coarse = Diorama("blue_plaster").world().column](ColumnKey key,
                                                                                          const View& view) {
        return key.level == 0 ? fine(key, view) : coarse(key, view);
    };
    const ViewSettings settings{.distance = 128, .detail = 64};
    studio.open(world, settings, std::chrono::milliseconds(400));
    studio.look({16, 10, 16}, 0, -90);
    studio.step(View{{16, 10, 16}, settings}.columns(1).size(), {});
    for (int frame = 0; frame < 20; ++frame) {
        studio.step(0, std::chrono::seconds(1));
    }

    std::vector<double> fine_shares;
    for (int frame = 0; frame < 30; ++frame) {
        const Image picture = studio.step(SIZE_MAX, std::chrono::milliseconds(50));
        const auto fine = std::ranges::count_if(picture.pixels, [](Rgba pixel) { return pixel.r > pixel.b; });
        fine_shares.push_back(static_cast<double>(fine) / static_cast<double>(picture.pixels.size()));
        EXPECT_EQ(sky_pixels(depth_view(studio), 0), 0);
    }
    EXPECT_LT(fine_shares.front(), 0.2);
    EXPECT_EQ(fine_shares.back(), 1);
    for (size_t frame = 1; frame < fine_shares.size(); ++frame) {
        EXPECT_GE(fine_shares[frame], fine_shares[frame - 1]);
        EXPECT_LT(fine_shares[frame], fine_shares[frame - 1] + 0.2);
    }
}

// The camera flies over real mountains faster than columns arrive, and teleports. Every ray that points down steeply
// enough to meet the sea floor within the view must meet terrain.
TEST(Levels, NoSkyShowsBelowTheSkylineAlongAFlight) {
    constexpr ViewSettings settings{.distance = 4096, .detail = 64};
    constexpr double lowest_ground = -300;
    const int frames = std::getenv("FARVOX_LONG") != nullptr ? 600 : 40;

    const GeneratorPtr generator = *load_generator(1);
    const auto column = [&](ColumnKey key, const View&) { return generator->column(key); };
    const auto safe_height = [&](glm::dvec3 point) {
        const ColumnKey key = column_of({static_cast<int32_t>(point.x), 0, static_cast<int32_t>(point.z)}, 2);
        return 4.0 * std::ranges::max(generator->column(key).record->sky_height) + 80;
    };
    Studio studio;
    studio.input().size = {640, 360};
    studio.open({generator->registry(), generator->biomes(), column}, settings, std::chrono::milliseconds(400));

    glm::dvec3 eye(-2805, 0, -1267); // on the coast, with a range ahead
    for (int frame = 0; frame < frames; ++frame) {
        const bool teleports = frame % 20 == 10;
        eye += glm::dvec3(-0.8, 0, -0.6) * (teleports ? 700.0 : 24.0);
        eye.y = safe_height(eye);
        studio.look(eye, 300 + 17.0F * static_cast<float>(frame), -30);
        if (frame == 0) {
            studio.shoot();
        }
        studio.step(24, std::chrono::milliseconds(100));

        const Image depths = depth_view(studio);
        const glm::dvec3 ahead = glm::normalize(glm::dvec3(studio.input().camera.forward()) * glm::dvec3(1, 0, 1));
        const glm::dvec3 far_floor = glm::dvec3(eye.x, lowest_ground, eye.z) + ahead * (settings.distance / 2.0);
        EXPECT_EQ(sky_pixels(depths, studio.pixel_of(far_floor).y), 0) << "frame " << frame;
    }

    studio.look(eye, 0, 60);
    studio.draw();
    EXPECT_GT(sky_pixels(depth_view(studio), 0), 1000) << "the test cannot see sky";
}

} // namespace
} // namespace farvox::client
