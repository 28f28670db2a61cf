// Temporal anti-aliasing in motion: what it takes from the shimmer, and that it adds no ghost and no blur.
#include "tests/unit/client/render/diorama.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

namespace farvox::client {
namespace {

constexpr int frame_count = 20;

class Motion : public testing::Test {
protected:
    using Film = std::vector<Image>;

    Motion() { studio.input().size = {128, 96}; }

    static GraphicsSettings settings(bool is_temporal) {
        GraphicsSettings settings = Studio::settings_with(&GraphicsSettings::smooth_textures);
        settings.bloom = true; // so that both have the same targets
        settings.waves = true;
        settings.temporal_aa = is_temporal;
        return settings;
    }

    // `arrange` sets the scene of each frame. Gives the frames from the one in which the history has filled.
    Film film(bool is_temporal, const std::function<void(int)>& arrange) {
        EXPECT_TRUE(studio.renderer().configure(settings(is_temporal)));
        arrange(0);
        studio.shoot();

        Film frames;
        for (int frame = 1; frame < frame_count; ++frame) {
            arrange(frame);
            frames.push_back(studio.step(0, {}));
        }
        frames.erase(frames.begin(), frames.end() - frame_count / 2);
        return frames;
    }

    // How far, on average, a pixel's green lies from the mean of its last and its next. Even motion makes none.
    static double shimmer(const Film& frames) {
        double sum = 0;
        for (size_t frame = 1; frame + 1 < frames.size(); ++frame) {
            for (size_t at = 0; at < frames[frame].pixels.size(); ++at) {
                const double between = (frames[frame - 1].pixels[at].g + frames[frame + 1].pixels[at].g) / 2.0;
                sum += std::pow(frames[frame].pixels[at].g - between, 2);
            }
        }
        return std::sqrt(sum / static_cast<double>((frames.size() - 2) * frames[0].pixels.size()));
    }

    // The mean square of the steps between neighbours, which any blur lowers.
    static double sharpness(const Image& picture) {
        double sum = 0;
        for (int y = 0; y < picture.height; ++y) {
            for (int x = 1; x < picture.width; ++x) {
                sum += std::pow(picture.at(x, y).g - picture.at(x - 1, y).g, 2);
            }
        }
        return sum / static_cast<double>(picture.pixels.size());
    }

    // The pixels of the last frame that differ for its past, with `arrange` taking the frame's number.
    int ghost_pixels(const std::function<void(int)>& arrange) {
        const Image moved = film(true, arrange).back();
        const Image stood = film(true, [&](int) { arrange(frame_count - 1); }).back();
        return differing_pixels(moved, stood, 24);
    }

    Studio studio{settings(true)};
};

TEST_F(Motion, StillsTheShimmerOfWhatIsSmallerThanAPixel) {
    Diorama posts;
    std::mt19937 random(1);
    for (int post = 0; post < 600; ++post) {
        const int x = static_cast<int>(random() % 180) - 90;
        const int z = -70 - static_cast<int>(random() % 50);
        posts.fill({x, 0, z}, {x, static_cast<int>(random() % 24), z}, post % 2 == 0 ? "oak_log" : "brick");
    }
    studio.open(posts.world(), {.distance = 192, .detail = 192});
    const auto stroll = [&](int frame) { studio.look({0.1 * frame, 20, 0}, 0.05F * static_cast<float>(frame), -5); };

    const double without = shimmer(film(false, stroll));
    const double with = shimmer(film(true, stroll));
    const double at_rest = shimmer(film(true, [&](int) { stroll(0); }));
    RecordProperty("shimmer", fmt::format("{:.2f} without, {:.2f} with, {:.2f} at rest", without, with, at_rest));
    EXPECT_LT(with, without / 2);
    EXPECT_LT(at_rest, without / 3);
}

TEST_F(Motion, KeepsNearTexelsSharp) {
    studio.open(Diorama().fill({-8, 0, -2}, {8, 5, -2}, "cobblestone").world(), small_view);
    const auto stand = [&](int) { studio.look({0, 2.5, 0}, 0, 0); };
    const auto sidestep = [&](int frame) { studio.look({0.021 * frame, 2.5, 0}, 0, 0); };

    const double standing = sharpness(film(true, stand).back()) / sharpness(film(false, stand).back());
    const double moving = sharpness(film(true, sidestep).back()) / sharpness(film(false, sidestep).back());
    RecordProperty("sharpness", fmt::format("{:.2f} standing, {:.2f} moving", standing, moving));
    EXPECT_GT(standing, 0.97);
    EXPECT_GT(moving, 0.8);
}

TEST_F(Motion, CreaturesParticlesAndTheHandLeaveNoGhost) {
    studio.open(Diorama("cobblestone").fill({-8, 0, -6}, {8, 5, -6}, "brick").world(), small_view);
    studio.look({0, 1.6, 0}, 0, -10);
    std::array figures{studio.entity("player", {})};
    std::array specks{DrawnParticle{.size = 0.15F, .colour = {200, 90, 60}}};
    studio.input().entities = figures;
    studio.input().particles = specks;
    const auto arrange = [&](int frame) {
        figures[0].feet = {0.1 * frame - 1.5, 0, -3};
        specks[0].position = {-1, 0.1 * frame, -2};
        studio.input().hand = frame < frame_count - 1 ? std::optional(studio.hand()) : std::nullopt;
    };

    const Film plain = film(false, arrange);
    ASSERT_GT(differing_pixels(plain.back(), plain[plain.size() - 2], 24), 300);
    const int ghosts = ghost_pixels(arrange);
    RecordProperty("ghost_pixels", ghosts);
    EXPECT_LT(ghosts, 15);
}

TEST_F(Motion, ASidestepLeavesNoGhostOfAPillarInTheSky) {
    studio.open(Diorama().fill({0, 0, -5}, {0, 20, -5}, "brick").world(), small_view);
    const int ghosts = ghost_pixels([&](int frame) { studio.look({0.2 * frame - 2, 6, 0}, 0, 25); });
    RecordProperty("ghost_pixels", ghosts);
    EXPECT_LT(ghosts, 400); // the two edges of the pillar alone have 192
}

TEST_F(Motion, WavesKeepUp) {
    studio.open(Diorama("sand").fill({-30, -3, -30}, {30, -1, 30}, "water").world(), small_view);
    studio.look({0, 2, 0}, 0, -35);
    const auto after_waves = [&](double from_s, double to_s) {
        studio.input().time_s = from_s;
        studio.shoot();
        for (int frame = 1; frame <= frame_count; ++frame) {
            studio.input().time_s = std::lerp(from_s, to_s, static_cast<double>(frame) / frame_count);
            studio.draw();
        }
        return studio.renderer().read_frame();
    };
    const Image at_first = after_waves(0, 0);
    const Image moved = after_waves(0, 0.5);
    const Image stood = after_waves(0.5, 0.5);

    const int changed = differing_pixels(at_first, stood, 4);
    ASSERT_GT(changed, 200);
    EXPECT_LT(differing_pixels(moved, stood, 4), changed / 5);
}

TEST_F(Motion, APictureHasSettledAfterEightFrames) {
    studio.open(Diorama().world(), small_view);
    studio.shoot();
    for (int frame = 1; frame < 8; ++frame) {
        EXPECT_FALSE(studio.renderer().stats().is_settled);
        studio.draw();
    }
    EXPECT_TRUE(studio.renderer().stats().is_settled);
}

} // namespace
} // namespace farvox::client
