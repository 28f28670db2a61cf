// How much detail the game asks for: by the screen, by the first frames, and by the frame rate.
#include "client/settings/detail_governor.hpp"
#include "client/settings/preset_trial.hpp"
#include "client/settings/steady_view.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

Settings on(Preset preset) {
    Settings settings;
    settings.choose(preset);
    return settings;
}

TEST(FarDetail, FollowsThePresetTheScreenAndTheFieldOfView) {
    EXPECT_EQ(on(Preset::low).view(720).far_detail, 128);
    EXPECT_EQ(on(Preset::low).view(1080).far_detail, 128);
    EXPECT_EQ(on(Preset::medium).view(1080).far_detail, 392); // as farvox-bench asks
    EXPECT_EQ(on(Preset::high).view(1080).far_detail, 776);
    EXPECT_EQ(on(Preset::ultra).view(1080).far_detail, 1032);

    Settings settings = on(Preset::medium);
    EXPECT_EQ(settings.view(2160).far_detail, 776);
    EXPECT_EQ(settings.view(2160).detail, 256);
    settings.graphics.render_scale = 0.5F;
    EXPECT_EQ(settings.view(2160).far_detail, 392);
    settings.fov_degrees = 30;
    EXPECT_EQ(settings.view(2160).far_detail, 1008);
}

TEST(SteadyView, AsksOnceForAResizeAndNotAtAllForALittleLess) {
    const Settings settings = on(Preset::medium);
    SteadyView steady;
    TimePoint now;
    for (int height = 720; height <= 1080; height += 4) {
        EXPECT_EQ(steady.follow(settings.view(height), now += 16ms), settings.view(720));
    }
    EXPECT_EQ(steady.follow(settings.view(1080), now += 1s), settings.view(1080));
    steady.follow(settings.view(1010), now += 1s);
    EXPECT_EQ(steady.follow(settings.view(1010), now += 1s), settings.view(1080));
    EXPECT_EQ(steady.follow(on(Preset::high).view(1010), now), on(Preset::high).view(1010));
}

Settings after_trial(Settings settings, double frame_ms) {
    PresetTrial trial;
    for (int frame = 0; frame < 20; ++frame) {
        trial.note({.passes = {{"Terrain", frame == 1 ? 500 : frame_ms / 2}, {"Lighting", frame_ms / 2}}}, settings);
    }
    return settings;
}

TEST(PresetTrial, PicksWhatTheGpuAffordsAndKeepsThePlayersChoices) {
    Settings first_run{.has_preset = false};
    EXPECT_EQ(after_trial(first_run, 2).preset, Preset::high);
    EXPECT_EQ(after_trial(first_run, 8).preset, Preset::medium);
    EXPECT_EQ(after_trial(first_run, 30).preset, Preset::low);
    EXPECT_TRUE(after_trial(first_run, 8).has_preset);

    first_run.graphics.bloom = false;
    EXPECT_FALSE(after_trial(first_run, 2).graphics.bloom);
    EXPECT_TRUE(after_trial(first_run, 2).graphics.reflections);
    EXPECT_EQ(after_trial(on(Preset::ultra), 300).preset, Preset::ultra);
}

class Governor : public testing::Test {
protected:
    // Gives the number of times that the step changed.
    int play(Duration time, const std::function<FrameCost()>& frame) {
        int changes = 0;
        while (time > Duration()) {
            const int before = governor.step();
            const FrameCost cost = frame();
            governor.note(cost, 30);
            time -= cost.time;
            changes += governor.step() != before ? 1 : 0;
        }
        return changes;
    }

    DetailGovernor governor{400'000};
};

TEST_F(Governor, GivesWayAsFarAsItMustStaysThereAndComesBack) {
    const auto heavy = [&] { return FrameCost{55ms - 12ms * governor.step()}; };
    play(10s, heavy);
    EXPECT_EQ(governor.step(), 2);
    EXPECT_LT(governor.fit(settings_of(Preset::high)).render_scale, 1);
    EXPECT_LT(governor.fit(on(Preset::high).view(1080)).far_detail, 776);
    EXPECT_EQ(play(300s, heavy), 0);

    play(20s, [] { return FrameCost{10ms}; });
    EXPECT_EQ(governor.fit(settings_of(Preset::high)), settings_of(Preset::high));
    EXPECT_EQ(governor.fit(on(Preset::high).view(1080)), on(Preset::high).view(1080));
}

TEST_F(Governor, IgnoresHitchesAndASlowLoad) {
    int frame = 0;
    EXPECT_EQ(play(60s, [&] { return FrameCost{++frame % 20 == 0 ? 900ms : 16ms}; }), 0);
    EXPECT_EQ(play(20s, [] { return FrameCost{.time = 60ms, .is_loading = true}; }), 0);
}

TEST_F(Governor, StopsTryingAStepThatKeepsFailing) {
    const auto cliff = [&] { return FrameCost{governor.step() == 0 ? 50ms : 10ms}; };
    play(120s, cliff);
    EXPECT_LE(play(600s, cliff), 4);
}

TEST_F(Governor, ComesBackUnderVerticalSyncOnceTheViewIsLighter) {
    play(10s, [&] { return FrameCost{governor.step() == 0 ? 50ms : 33ms, 1'000'000}; });
    EXPECT_EQ(governor.step(), 1);
    play(10s, [] { return FrameCost{33ms, 300'000}; });
    EXPECT_EQ(governor.step(), 0);
}

TEST_F(Governor, ThinsDenseGlassBeforeAnythingElse) {
    constexpr size_t glass = 6'000'000;
    EXPECT_EQ(play(60s, [&] { return FrameCost{10ms + 1us * governor.glass_budget(), 0, glass}; }), 0);
    EXPECT_LT(governor.glass_budget(), 25'000U);
    play(90s, [] { return FrameCost{10ms}; });
    EXPECT_EQ(governor.glass_budget(), 400'000U);
}

} // namespace
} // namespace farvox::client
