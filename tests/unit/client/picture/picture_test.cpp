// A bot's picture, held to rays that are cast at the same world, and to itself on every instruction set.

#include "client/bot/driver.hpp"
#include "client/bot/pictures/sighting.hpp"
#include "tests/sim/mods_fixture.hpp"

#include <glm/geometric.hpp>
#include <hwy/targets.h>

#include <cmath>
#include <numeric>
#include <random>

namespace farvox {
namespace {

class Pictures : public ModdedWorld {
protected:
    void SetUp() override {
        start();
        eye = &sim->join("eye", {.view = 48});
        eye->wait_for_view();
        order("time 12:00");
    }

    void order(const std::string& line) {
        ASSERT_THAT(run(line), testing::Not(testing::StartsWith("error"))) << line;
        sim->step(2);
    }

    // Anywhere within eight blocks, but not where the bot stands.
    void scatter(const std::vector<std::string>& blocks, int count) {
        std::uniform_int_distribution<int> along(-8, 8);
        for (int placed = 0; placed < count; ++placed) {
            const int x = along(random);
            const int z = along(random);
            const int y = std::abs(along(random)) / 2;
            if (std::abs(x) + std::abs(z) > 2) {
                run(fmt::format("setblock {} {} {} {}", x, y, z, blocks[placed % blocks.size()]));
            }
        }
        sim->step(2);
    }

    // By a renderer that has drawn nothing before, in the instruction set that Highway has now.
    client::Pixels drawn_afresh(int width, int height, const bot::PictureOptions& options) {
        bot::Driver& driver = bot::Driver::of(*eye);
        return driver.with_client([&](client::Client& own) {
            if (!assets) {
                assets = std::make_shared<const client::PictureAssets>(own.world().catalogue(),
                                                                       sim->lockstep().game().content().assets);
            }
            return client::SoftwareRenderer(assets).draw(bot::sighting_of(own, driver.now(), options).scene, width,
                                                         height);
        });
    }

    std::string middle_of(const bot::Picture& picture) const {
        return eye->palette().at(picture.states[picture.states.size() / 2]).name;
    }

    static int brightness_of(const bot::Picture& picture) {
        return std::accumulate(picture.colours.begin(), picture.colours.end(), 0) /
               static_cast<int>(picture.colours.size());
    }

    std::mt19937 random{5};
    bot::Bot* eye = nullptr;
    client::PictureAssetsPtr assets;
};

TEST_F(Pictures, EachPixelHasTheBlockAndTheDepthThatItsRayMeets) {
    scatter({"brick", "oak_log", "oak_slab", "oak_stairs[facing=east]", "stone"}, 150);
    const std::vector<bot::BlockKind> palette = eye->palette();
    constexpr int width = 45;
    constexpr int height = 31;
    for (const double yaw : {17.0, 131.0, 250.0}) {
        const bot::Picture picture = eye->picture(width, height, {.fov = 90, .yaw = yaw, .pitch = -20});
        const Gaze gaze = Gaze::from_degrees(yaw, -20);
        const glm::dvec3 right(cosine(gaze.yaw), 0, sine(gaze.yaw));
        int wrong = 0;
        for (int pixel = 0; pixel < width * height; ++pixel) {
            const glm::dvec2 offset =
                glm::dvec2(pixel % width - width / 2, pixel / width - height / 2) / (height / 2.0);
            const glm::dvec3 way = gaze.direction() + right * offset.x + glm::cross(gaze.direction(), right) * offset.y;
            const std::optional<bot::Hit> hit = eye->raycast(bot::Point{way.x, way.y, way.z}, {}, 40);
            const double distance = picture.depth[pixel] * glm::length(way);
            const bool agrees =
                hit ? palette[picture.states[pixel]].name == hit->block && std::abs(distance - hit->distance) < 0.01
                    : distance > 39.9;
            wrong += agrees ? 0 : 1;
        }
        EXPECT_LE(wrong, 3) << "of those that graze an edge, at yaw " << yaw;
    }
}

TEST_F(Pictures, EveryInstructionSetGivesTheSameBytes) {
    order("fill -8 -3 -8 -3 -1 8 water");
    scatter({"oak_leaves", "glass", "red_glass", "lantern", "oak_fence", "tall_grass", "glass_pane", "lava", "brick"},
            120);
    order("summon sheep 2 0 -2");
    order("tp eye 0 0 0");
    sim->join("other", {.view = 16}).walk_to(bot::Cell{-1, 0, 1});
    for (const auto* const change : {"time 12:00", "time 18:10", "time 01:00", "fill -1 0 -1 1 3 1 water"}) {
        order(change);
        const bot::PictureOptions options{.fov = 130, .yaw = static_cast<double>(random() % 360), .pitch = -10};
        const client::Pixels expected = drawn_afresh(99, 61, options);
        for (int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
            hwy::SetSupportedTargetsForTest(targets);
            const client::Pixels drawn = drawn_afresh(99, 61, options);
            hwy::SetSupportedTargetsForTest(0);
            EXPECT_TRUE(drawn.colours == expected.colours && drawn.depths == expected.depths &&
                        drawn.states == expected.states && drawn.figures == expected.figures)
                << hwy::TargetName(targets & -targets) << " after " << change;
        }
    }
}

TEST_F(Pictures, WhatIsKeptBetweenPicturesNeverShows) {
    for (int round = 0; round < 8; ++round) {
        scatter({"lantern", "stone", "air", "glass"}, 6);
        order(fmt::format("setblock {} 6 {} stone", round - 4, 4 - round)); // a roof moves the sky's height
        order(fmt::format("tp eye {} 0 0", round % 3 == 2 ? 70 : 0));
        order(round % 2 == 0 ? "time 00:00" : "time 12:00");
        const bot::PictureOptions options{.fov = 140, .yaw = 45.0 * round};
        EXPECT_TRUE(eye->picture(64, 48, options).colours == drawn_afresh(64, 48, options).colours) << round;
    }
}

TEST_F(Pictures, NoSkyShowsThroughTheSeamsOfAClosedRoom) {
    order("fill -20 -1 -20 20 9 20 stone");
    order("fill -19 0 -19 19 8 19 air");
    order("tp eye 0 0 0");
    scatter({"lantern", "brick"}, 20);
    for (int yaw = 0; yaw < 360; yaw += 45) {
        const bot::Picture picture = eye->picture(161, 121, {.yaw = yaw, .pitch = yaw / 2 - 90});
        EXPECT_EQ(std::ranges::count(picture.states, air), 0) << yaw;
    }
}

TEST_F(Pictures, CreaturesAndPlayersAreLabelledUnlessHidden) {
    bot::Bot& other = sim->join("other", {.view = 16});
    EXPECT_TRUE(eye->picture(64, 64).seen.empty()) << "who stands in the same spot does not fill the view";
    order("tp other 2 0 -5");
    order("summon sheep -1 0 -4");
    const bot::Picture open = eye->picture(64, 64);
    const auto find = [&](std::string_view kind) { return std::ranges::find(open.seen, kind, &bot::Seen::kind); };
    ASSERT_TRUE(find("sheep") != open.seen.end() && find("player") != open.seen.end());
    EXPECT_EQ(find("sheep")->id, eye->entities().at(0).id);
    EXPECT_EQ(find("player")->name, other.name());
    EXPECT_EQ(std::ranges::count(open.entities, find("sheep")->id), find("sheep")->pixels);
    const auto pixel = std::ranges::find(open.entities, find("player")->id) - open.entities.begin();
    EXPECT_NEAR(open.depth[pixel], 5, 0.5);
    EXPECT_EQ(open.states[pixel], air);

    order("fill -4 0 -2 4 3 -2 brick");
    EXPECT_TRUE(eye->picture(64, 64).seen.empty());
}

TEST_F(Pictures, GlassAndWaterAreTheNearestSurfaceAndShowWhatIsBehind) {
    order("fill -2 0 -6 2 3 -6 white_wool");
    const bot::Picture bare = eye->picture(9, 9);
    order("fill -2 0 -3 2 3 -3 glass");
    order("fill -2 0 -5 2 3 -5 red_glass");
    const bot::Picture glazed = eye->picture(9, 9);
    EXPECT_EQ(middle_of(glazed), "glass");
    EXPECT_NEAR(glazed.depth[40], 2.5, 0.01);
    EXPECT_GT(glazed.colours[120], 150) << "the wool shows";
    EXPECT_LT(glazed.colours[121], bare.colours[121] - 40) << "through the second pane too";

    order("setblock 0 -1 2 water");
    eye->look_at({0.5, 0, 2.5});
    EXPECT_EQ(middle_of(eye->picture(9, 9)), "water");
}

TEST_F(Pictures, NightIsDarkUntilALampIsLit) {
    eye->look(0, -60);
    const int by_day = brightness_of(eye->picture(16, 16));
    order("time 00:00");
    const int by_night = brightness_of(eye->picture(16, 16));
    EXPECT_LT(by_night, by_day / 2);
    order("setblock 0 0 1 lantern");
    EXPECT_GT(brightness_of(eye->picture(16, 16)), by_night * 3 / 2);
}

TEST_F(Pictures, TakesNoTimeAndRefusesWhatItCannotDraw) {
    const TimePoint before = sim->lockstep().now();
    EXPECT_EQ(eye->picture(1, 1).colours.size(), 3);
    EXPECT_EQ(sim->lockstep().now(), before);
    EXPECT_THROW(eye->picture(0, 64), std::invalid_argument);
    EXPECT_THROW(eye->picture(64, 2049), std::invalid_argument);
    EXPECT_THROW(eye->picture(64, 64, {.fov = 180}), std::invalid_argument);
    EXPECT_THROW(eye->picture(64, 64, {.yaw = std::nan("")}), std::invalid_argument);
}

} // namespace
} // namespace farvox
