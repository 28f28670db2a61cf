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
    constexpr size_t most_columns = 2000; // as docs/limits.md states, at a view of 8,192 blocks
    std::mt19937 random(1);
    const auto place = [&] { return static_cast<int32_t>(random() % 20000) - 10000; };
    size_t most_seen = 0;
    for (int round = 0; round < 120; ++round) {
        const View view{{place(), 0, place()},
                        {8192, 64 * (1 + round % 8), 96},
                        {static_cast<uint16_t>(random()), static_cast<uint8_t>(2 + round / 8)}};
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

} // namespace
} // namespace farvox
