// The wedge of finer levels that a spyglass adds to a view.

#include "common/voxel/view.hpp"

#include <gtest/gtest.h>

#include <random>

namespace farvox {
namespace {

TEST(ViewFocus, RefinesOnlyWhereItPoints) {
    const View view{{0, 0, 0}, {8192, 128, 96}, {.yaw = 16384, .zoom = 8}}; // east
    EXPECT_TRUE(view.only_focus_wants(column_of({480, 0, 0})));
    EXPECT_TRUE(view.only_focus_wants(column_of({2000, 0, 200}, 1)));
    EXPECT_FALSE(view.wants(column_of({2000, 0, 500}, 1)));
    EXPECT_FALSE(view.wants(column_of({-2000, 0, 0}, 1)));
    EXPECT_FALSE(view.wants(column_of({640, 0, 0})));
    EXPECT_FALSE(view.wants(chunk_of({480, -32, 0})));
}

TEST(ViewFocus, KeepsTheTreeWholeAndStaysWithinItsBound) {
    constexpr size_t most_columns = 2500; // as docs/limits.md states, at a view of 8,192 blocks
    std::mt19937 random(1);
    const auto place = [&] { return static_cast<int32_t>(random() % 20000) - 10000; };
    size_t most_seen = 0;
    for (int round = 0; round < 60; ++round) {
        const View view{{place(), 0, place()},
                        {8192, 64 * (1 + round % 8), 96, 392 * (round % 3)},
                        {static_cast<uint16_t>(random()), static_cast<uint8_t>(2 + round / 4)}};
        size_t added = 0;
        for (int level = 0; level < view.settings.top_level(); ++level) {
            for (const ColumnKey key : view.columns(level)) {
                ASSERT_TRUE(view.wants(key.parent()) && view.keeps(key) &&
                            view.wants(ColumnKey{level, key.x ^ 1, key.z ^ 1}));
                added += view.only_focus_wants(key) ? 1 : 0;
            }
        }
        most_seen = std::max(most_seen, added);
    }
    EXPECT_LE(most_seen, most_columns);
    EXPECT_GT(most_seen, most_columns / 2);
}

TEST(ViewFocus, ListsEveryColumnThatItWants) {
    for (uint8_t zoom = 1; zoom <= ViewFocus::max_zoom; ++zoom) {
        const View view{{17, 0, -90}, {4096, 64, 64, 128}, {static_cast<uint16_t>(zoom * 12288), zoom}};
        size_t wanted = 0;
        for (int32_t z = -70; z <= 70; ++z) {
            for (int32_t x = -70; x <= 70; ++x) {
                wanted += view.wants(ColumnKey{1, x, z}) ? 1 : 0;
            }
        }
        EXPECT_EQ(view.columns(1).size(), wanted) << "at zoom " << int{zoom};
    }
}

TEST(FarDetail, MovesTheFarLevelsAloneAndKeepsTheTopOne) {
    const View plain{{0, 0, 0}, {8192, 256, 96}};
    const View fine{{0, 0, 0}, {8192, 256, 96, 776}};
    EXPECT_EQ(fine.columns(0), plain.columns(0));
    EXPECT_EQ(fine.settings.top_level(), plain.settings.top_level());
    EXPECT_TRUE(fine.wants(column_of({1500, 0, 0}, 1)));
    EXPECT_FALSE(fine.wants(column_of({1700, 0, 0}, 1)));
    EXPECT_FALSE(plain.wants(column_of({700, 0, 0}, 1)));
}

// What a moving player keeps beyond the wanted columns is under a tenth more.
TEST(FarDetail, TheFinestViewsFitInAClientEvenWithASpyglass) {
    for (const int32_t distance : {4096, 8192, limits::max_view_blocks}) {
        const ViewSettings finest = ViewSettings{distance, INT32_MAX, 96, INT32_MAX}.clamped(distance);
        const View view{{5, 0, 9}, finest, {.yaw = 5000, .zoom = 8}};
        size_t count = 0;
        for (int level = 0; level <= finest.top_level(); ++level) {
            count += view.columns(level).size();
        }
        EXPECT_LT(count, 26'000U) << "at " << distance;
        EXPECT_LT(count + count / 10, limits::client_columns);
    }
}

TEST(FarDetail, IsClampedSoThatEveryLevelReachesBeyondTheOneBefore) {
    const auto clamped = [](int32_t far_detail, int32_t most) {
        return ViewSettings{8192, 256, 96, far_detail}.clamped(8192, most).far_detail;
    };
    EXPECT_EQ(clamped(0, 1088), 0);
    EXPECT_EQ(clamped(INT32_MAX, 1088), 1088);
    EXPECT_EQ(clamped(INT32_MAX, INT32_MAX), 1600);
    EXPECT_EQ(clamped(INT32_MIN, 1088), 160);
    EXPECT_EQ(clamped(392, 64), 160);
}

} // namespace
} // namespace farvox
