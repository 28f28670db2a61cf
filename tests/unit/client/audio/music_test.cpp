#include "client/audio/music_schedule.hpp"
#include "client/audio/performer.hpp"

#include <gtest/gtest.h>

#include <set>

namespace farvox::client {
namespace {

std::vector<MusicNote> melody_of(const Score& score) {
    std::vector<MusicNote> melody;
    std::ranges::copy_if(score.notes, std::back_inserter(melody), &MusicNote::is_melody);
    return melody;
}

TEST(Music, APieceKeepsToOneScaleBringsItsTuneBackAndEndsOnTheTonic) {
    std::set<std::vector<int>> tunes;
    for (uint32_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        const Score score = compose(static_cast<Mood>(seed % mood_count), seed);
        EXPECT_EQ(score, compose(static_cast<Mood>(seed % mood_count), seed));
        std::set<int> pitch_classes;
        for (const MusicNote& note : score.notes) {
            pitch_classes.insert(note.pitch % 12);
            ASSERT_TRUE(note.pitch >= 33 && note.pitch <= 92) << note.pitch;
        }
        EXPECT_LE(pitch_classes.size(), 7U);
        EXPECT_TRUE(score.notes.back().start_s > 35 && score.notes.back().start_s < 110);

        std::vector<int> tune;
        for (const MusicNote& note : melody_of(score)) {
            ASSERT_TRUE(tune.empty() || std::abs(note.pitch - score.tonic - tune.back()) <= 14);
            tune.push_back(note.pitch - score.tonic);
        }
        const auto phrase = std::ssize(tune) / 4;
        EXPECT_TRUE(std::equal(tune.end() - phrase, tune.end(), tune.begin() + phrase));
        EXPECT_FALSE(std::equal(tune.end() - phrase, tune.end(), tune.end() - 2 * phrase));
        EXPECT_EQ(tune.back() % 12, 0);
        tunes.insert(tune);
    }
    EXPECT_GT(tunes.size(), 190U);
}

TEST(Music, IsQuietAndSmoothAndDiesAway) {
    Score score = compose(Mood::title, 1);
    std::erase_if(score.notes, [](const MusicNote& note) { return note.start_s > 12; });
    Performer performer(score);
    performer.set_volume(1);
    std::vector<int16_t> buffer(2 * 1000);
    int peak = 0;
    int steepest = 0;
    int last = 0;
    for (int buffers = 0; !performer.is_over(); ++buffers) {
        ASSERT_LT(buffers, 35 * sample_rate_hz / 1000);
        performer.play(buffer);
        for (size_t index = 0; index < buffer.size(); index += 2) {
            peak = std::max(peak, std::abs(buffer[index]));
            steepest = std::max(steepest, std::abs(buffer[index] - std::exchange(last, buffer[index])));
        }
    }
    EXPECT_TRUE(peak > 0.05 * INT16_MAX && peak < 0.35 * INT16_MAX) << peak;
    EXPECT_LT(steepest, peak / 6);
    EXPECT_LE(std::abs(last), 1);
}

TEST(Music, FollowsThePlaceAndTheHourAndIsMostlySilent) {
    SoundFrame frame{.seconds = 1};
    EXPECT_EQ(mood_of(frame), Mood::title);
    MusicSchedule schedule(3);
    ASSERT_TRUE(schedule.update(frame, false));

    frame.block_at = [](BlockPos) { return nullptr; };
    for (int second = 0; second < 4; ++second) {
        schedule.update(frame, true);
    }
    EXPECT_EQ(schedule.level(), 0);

    int pieces = 0;
    for (int second = 0; second < 3600; ++second) {
        pieces += schedule.update(frame, false) ? 1 : 0;
    }
    EXPECT_TRUE(pieces >= 10 && pieces <= 20) << pieces;
    frame.volumes.music = 0;
    EXPECT_FALSE(schedule.update({.seconds = 999, .volumes = frame.volumes, .block_at = frame.block_at}, false));

    for (const auto& [hour, mood] : {std::pair{12, Mood::day}, {18, Mood::dusk}, {23, Mood::night}}) {
        frame.time_of_day = hour / 24.0;
        EXPECT_EQ(mood_of(frame), mood);
    }
    frame.sky_light = 0;
    EXPECT_EQ(mood_of(frame), Mood::cave);
}

} // namespace
} // namespace farvox::client
