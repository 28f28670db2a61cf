#include "client/audio/audio.hpp"
#include "client/audio/limits.hpp"
#include "client/audio/soundscape.hpp"
#include "client/audio/take_cache.hpp"
#include "tests/support/system.hpp"
#include "tests/unit/client/audio/recording.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>
#include <thread>

namespace farvox::client {
namespace {

using Kind = SoundEvent::Kind;

double power_of(const Samples& samples) {
    double sum = 0;
    for (const float sample : samples) {
        sum += sample * sample;
    }
    return sum / static_cast<double>(samples.size());
}

// Rises with the pitch.
double sharpness_of(const Samples& samples) {
    Samples changes;
    for (size_t index = 1; index < samples.size(); ++index) {
        changes.push_back(samples[index] - samples[index - 1]);
    }
    return std::sqrt(power_of(changes) / power_of(samples));
}

TEST(Sounds, EachIsAudibleUnclippedAndStartsAndEndsWithoutAClick) {
    for (int kind = 0; kind <= static_cast<int>(SoundKind::drip); ++kind) {
        const int last_material = kind <= static_cast<int>(SoundKind::place) ? static_cast<int>(Material::cloth) : 0;
        for (int material = 0; material <= last_material; ++material) {
            const Sound sound{static_cast<SoundKind>(kind), static_cast<Material>(material)};
            const Samples samples = synthesise(sound);
            SCOPED_TRACE(fmt::format("kind {}, material {}", kind, material));
            EXPECT_GT(power_of(samples), 1e-5);
            EXPECT_TRUE(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) < 0.7F; }));
            EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 0.02F);
            EXPECT_TRUE(samples != synthesise({sound.kind, sound.material, 1}));
        }
    }
}

TEST(Sounds, SoilIsDullAndGlassAndLeavesAreBright) {
    const auto sharpness = [](Material material) { return sharpness_of(synthesise({SoundKind::dig, material})); };
    EXPECT_GT(sharpness(Material::glass), 1.5 * sharpness(Material::soil));
    EXPECT_GT(sharpness(Material::plant), 1.5 * sharpness(Material::wood));
}

TEST(Sounds, LoopsJoinWithoutAStep) {
    for (const Ambience ambience : {Ambience::wind, Ambience::shore, Ambience::underwater, Ambience::cave}) {
        const Samples loop = synthesise(ambience);
        const double usual_step = sharpness_of(loop) * std::sqrt(power_of(loop));
        EXPECT_GT(power_of(loop), 1e-3);
        EXPECT_LT(std::abs(loop.front() - loop.back()), 4 * usual_step);
    }
}

TEST(Sounds, ARecordingPlaysByNameInTurnAndABlockWithoutOneFallsBackOnItsMaterial) {
    const Recordings recordings{
        {"farm:cluck", std::make_shared<const Recording>(Recording{{{8000, {1}}, {8000, {2}}}})}};
    Soundscape soundscape;
    const auto cues_of = [&](const SoundEvent& event) {
        soundscape.update({.events = std::span(&event, 1), .recordings = &recordings});
        return std::vector<Cue>(soundscape.cues().begin(), soundscape.cues().end());
    };
    const SoundEvent cluck{.kind = Kind::named, .position = {9, 0, 0}, .name = "farm:cluck", .volume = 0.5, .pitch = 2};
    const Cue first = cues_of(cluck).at(0);
    ASSERT_NE(first.recorded, nullptr);
    EXPECT_NE(first.recorded, cues_of(cluck).at(0).recorded);
    EXPECT_TRUE(first.side > 0.5 && first.gain < 0.2 && first.pitch == 2);

    EXPECT_EQ(cues_of({.kind = Kind::named_in_head, .position = {99, 0, 0}, .name = "door"}).at(0).sound.kind,
              SoundKind::toggle);
    EXPECT_TRUE(cues_of({.kind = Kind::named, .name = "farm:moo"}).empty());

    BlockState nest{.material = Material::wood};
    nest.effects = Shared(BlockEffects{"farm:cluck", "farm:not_here_yet"});
    EXPECT_NE(cues_of(SoundEvent::of_block(Kind::dig, {}, nest)).at(0).recorded, nullptr);
    const Cue placed = cues_of(SoundEvent::of_block(Kind::place, {}, nest)).at(0);
    EXPECT_TRUE(placed.recorded == nullptr && placed.sound.material == Material::wood);
}

// Sand below y = 0 west of x = 20, wood up to x = 40, and water from there on.
class Beach : public testing::Test {
protected:
    const BlockState* block(BlockPos pos) const {
        return pos.y >= 0 ? &nothing : pos.x < 20 ? &sand : pos.x < 40 ? &wood : &water;
    }

    // Moves the player in a straight line, and gives the sounds on the way.
    std::vector<Sound> travel(glm::dvec3 from, glm::dvec3 to) {
        constexpr int frames = 200;
        std::vector<Sound> heard;
        for (int step = 0; step <= frames; ++step) {
            const std::array walkers{Walker{.feet = from + (to - from) * (static_cast<double>(step) / frames)}};
            frame.walkers = walkers;
            frame.ear = walkers[0].feet + glm::dvec3(0, 1.6, 0);
            scape.update(frame);
            for (const Cue& cue : scape.cues()) {
                heard.push_back({cue.sound.kind, cue.sound.material});
            }
        }
        frame.walkers = {};
        return heard;
    }

    std::vector<Sound> stay(glm::dvec3 feet) { return travel(feet, feet); }

    std::vector<Cue> cues_of(const std::vector<SoundEvent>& events) {
        frame.events = events;
        scape.update(frame);
        frame.events = {};
        return {scape.cues().begin(), scape.cues().end()};
    }

    const BlockState nothing{.shape = Shape::none, .solid = false};
    const BlockState sand{.name = "sand", .material = Material::sand};
    const BlockState wood{.material = Material::wood};
    const BlockState water{.shape = Shape::liquid, .solid = false, .material = Material::liquid};

    Soundscape scape;
    SoundFrame frame{.seconds = 1.0 / 60, .block_at = [this](BlockPos pos) { return block(pos); }};
};

TEST_F(Beach, StepsFollowTheDistanceAndTheGround) {
    EXPECT_EQ(travel({0, 0, 0}, {10, 0, 0}), std::vector(5, Sound{SoundKind::step, Material::sand}));
    EXPECT_EQ(travel({25, 0, 0}, {35, 0, 0}), std::vector(5, Sound{SoundKind::step, Material::wood}));
}

TEST_F(Beach, StandingFlyingAndTeleportingAreSilent) {
    EXPECT_TRUE(stay({0, 0, 0}).empty());
    EXPECT_TRUE(stay({30, 0, 0}).empty());
    EXPECT_TRUE(travel({0, 3, 0}, {15, 3, 0}).empty());
}

TEST_F(Beach, AFallEndsInOneThudOrOneSplash) {
    EXPECT_EQ(travel({0, 5, 0}, {0, 0, 0}), std::vector(1, Sound{SoundKind::landing, Material::sand}));
    EXPECT_EQ(travel({50, 5, 0}, {50, -4, 0}), std::vector(1, Sound{SoundKind::splash, Material::liquid}));
}

TEST_F(Beach, ASoundComesFromItsSideAndFadesWithDistance) {
    EXPECT_GT(cues_of({{Kind::dig, {5, 0, 0}}}).at(0).side, 0.5);
    frame.yaw_degrees = 90;
    EXPECT_NEAR(cues_of({{Kind::dig, {5, 0, 0}}}).at(0).side, 0, 0.01);
    EXPECT_LT(cues_of({{Kind::dig, {0, 0, -5}}}).at(0).side, -0.5);

    EXPECT_GT(cues_of({{Kind::dig, {5, 0, 0}}}).at(0).gain, 3 * cues_of({{Kind::dig, {20, 0, 0}}}).at(0).gain);
    EXPECT_TRUE(cues_of({{Kind::dig, {40, 0, 0}}}).empty());
    EXPECT_EQ(cues_of({{Kind::pickup, {40, 0, 0}}}).at(0).gain, 1);
}

TEST_F(Beach, AFloodOfEventsKeepsTheLoudestFew) {
    std::vector<SoundEvent> events(1000, {Kind::place, {20, 0, 0}});
    events.push_back({Kind::hurt, {1, 0, 0}});
    const std::vector<Cue> cues = cues_of(events);
    EXPECT_EQ(cues.size(), limits::sounds_per_frame);
    EXPECT_EQ(cues.at(0).sound.kind, SoundKind::hurt);
}

TEST_F(Beach, TheSurroundingsChooseTheLoops) {
    stay({0, 0, 0});
    const float breeze = scape.level_of(Ambience::wind);
    EXPECT_GT(breeze, 0.1);
    EXPECT_EQ(scape.level_of(Ambience::shore) + scape.level_of(Ambience::cave), 0);

    stay({0, 500, 0});
    EXPECT_GT(scape.level_of(Ambience::wind), 3 * breeze);
    stay({39, 0, 0});
    EXPECT_GT(scape.level_of(Ambience::shore), 0.5);
    stay({50, -5, 0});
    EXPECT_GT(scape.level_of(Ambience::underwater), 0.9);
    EXPECT_LT(scape.level_of(Ambience::wind), 0.02);

    frame.sky_light = 0;
    EXPECT_EQ(stay({0, 0, 0}), std::vector(1, Sound{SoundKind::drip}));
    EXPECT_GT(scape.level_of(Ambience::cave), 0.9);
}

TEST_F(Beach, AnAmbientSoundComesFromItsBlocksAtItsHours) {
    const SoundRecipe surf{.layers = {{}}, .ambient = {.blocks = {"sand"}, .parts_of_day = 0b1000, .every_s = 1}};
    const SoundBank bank{{"surf", std::make_shared<const SoundRecipe>(surf)}};
    frame.recipes = &bank;
    frame.seconds = 0.25;
    frame.time_of_day = 0;
    EXPECT_NEAR(static_cast<double>(stay({0, 0, 0}).size()), 50, 20);
    EXPECT_TRUE(stay({70, 0, 0}).empty());
    frame.time_of_day = 0.5;
    EXPECT_TRUE(stay({0, 0, 0}).empty());
}

// Gives the length of the take that the cue plays, once there is one.
size_t await_take(TakeCache& cache, const Cue& cue) {
    std::span<const Cue> ready = cache.update(std::span(&cue, 1), 0.1);
    for (int attempt = 0; attempt < 5000 && ready.empty(); ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        ready = cache.update({}, 0);
    }
    return ready.empty() ? 0 : ready[0].recorded->samples.size();
}

TEST(Sounds, ARecipeIsMadeOffTheFrameAndGainsTakesAsItPlays) {
    const Cue cue{.recipe = std::make_shared<const SoundRecipe>(SoundRecipe{.layers = {{}}})};
    TakeCache cache;
    EXPECT_TRUE(cache.update(std::span(&cue, 1), 0).empty());
    std::set<size_t> lengths;
    for (int play = 0; play < 5000 && lengths.size() < takes_per_sound; ++play) {
        lengths.insert(await_take(cache, cue));
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    EXPECT_EQ(lengths.size(), takes_per_sound);
    EXPECT_FALSE(lengths.contains(0));
}

TEST(Audio, ASoundOnTheRightReachesTheDevicesRightChannel) {
    const std::array events{SoundEvent{Kind::dig, {3, 0, 0}, Material::stone}};
    const auto [left, right] = record({.events = events});
    EXPECT_GT(left, 0);
    EXPECT_GT(right, 3 * left);
}

TEST(Audio, EachVolumeTurnsDownItsOwnSounds) {
    const auto bark = [](SoundGroup group) {
        return std::make_shared<const SoundRecipe>(SoundRecipe{.layers = {{.length_s = 0.05F}}, .group = group});
    };
    const SoundBank bank{{"left", bark(SoundGroup::creatures)}, {"right", bark(SoundGroup::world)}};
    const std::array events{SoundEvent{.kind = Kind::named, .position = {-3, 0, 0}, .name = "left"},
                            SoundEvent{.kind = Kind::named, .position = {3, 0, 0}, .name = "right"}};
    const auto [left, right] = record({.volumes = {.groups = {1, 0, 1, 1}}, .events = events, .recipes = &bank});
    EXPECT_GE(right, 1e5);
    EXPECT_GT(right, 3 * left);
}

TEST(Audio, TheTitlesMusicReachesTheDevice) {
    EXPECT_GE(record({.seconds = 1})[1], 1e5);
}

TEST_F(Beach, TheWindReachesTheDeviceFromBothSides) {
    frame.ear = {0, 600, 0};
    frame.seconds = 1;
    frame.volumes.music = 0;
    const auto [left, right] = record(frame);
    EXPECT_GE(right, 1e5);
    EXPECT_GT(left, right / 10);
}

TEST(Audio, WithNoDeviceItRunsSilently) {
    set_variable("SDL_AUDIODRIVER", "no_such_driver");
    Audio audio;
    const std::array events{SoundEvent{Kind::click}};
    audio.update({.events = events});
    EXPECT_FALSE(audio.has_device());
}

} // namespace
} // namespace farvox::client
