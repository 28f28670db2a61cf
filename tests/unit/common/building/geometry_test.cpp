#include "common/building/tool_order.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace farvox {
namespace {

std::set<BlockPos> covered_by(const Figure& figure) {
    std::set<BlockPos> cells;
    for (const ChunkKey key : figure.chunks()) {
        figure.bounds().for_each_cell(key, [&](LocalPos cell) {
            if (figure.covers(key.block(cell))) {
                cells.insert(key.block(cell));
            }
        });
    }
    return cells;
}

TEST(Figure, CoversAsManyCellsAsItsShapeHas) {
    EXPECT_EQ(covered_by({FigureKind::box, {4, 3, 2}, {0, 0, 0}}).size(), 5 * 4 * 3);
    EXPECT_EQ(covered_by({FigureKind::box, {4, 3, 2}, {0, 0, 0}, true}).size(), 5 * 4 * 3 - 3 * 2 * 1);
    EXPECT_EQ(covered_by({FigureKind::walls, {4, 3, 2}, {0, 0, 0}}).size(), (5 * 3 - 3) * 4);
    EXPECT_EQ(covered_by(Figure::sphere({}, 0, false)).size(), 1);
    EXPECT_EQ(covered_by(Figure::sphere({}, 1, false)).size(), 27 - 8);
    EXPECT_NEAR(covered_by(Figure::sphere({-7, 0, 31}, 10, false)).size(), 4.0 / 3 * 3.14159 * 10.5 * 10.5 * 10.5, 120);
    EXPECT_EQ(covered_by(Figure::cylinder({}, 2, 3, false)).size(), (25 - 4) * 3);
    EXPECT_EQ(covered_by(Figure::cylinder({}, 2, 3, true)).size(), 12 * 3);
}

TEST(Figure, AHollowSphereHasNoGap) {
    const std::set<BlockPos> solid = covered_by(Figure::sphere({}, 7, false));
    const std::set<BlockPos> skin = covered_by(Figure::sphere({}, 7, true));
    ASSERT_LT(skin.size(), solid.size() / 2);
    for (const BlockPos pos : solid) {
        for (const Face face : all_faces) {
            EXPECT_TRUE(skin.contains(pos) || solid.contains(pos.beside(face)));
        }
    }
}

TEST(Figure, ALineJoinsItsEndsAndIsTheSameBothWays) {
    std::mt19937 random(1);
    const auto any = [&] { return static_cast<int32_t>(random() % 25) - 12; };
    for (int round = 0; round < 40; ++round) {
        const BlockPos from{any(), any(), any()};
        const BlockPos to{any(), any(), any()};
        const std::vector<BlockPos> cells = cells_of_line(from, to);
        EXPECT_EQ(cells, cells_of_line(to, from));
        EXPECT_EQ(std::set({cells.front(), cells.back()}), std::set({from, to}));
        EXPECT_EQ(covered_by({FigureKind::line, from, to}), std::set(cells.begin(), cells.end()));
        for (size_t index = 1; index < cells.size(); ++index) {
            EXPECT_TRUE((Cuboid{cells[index], cells[index]}.grown(1).contains(cells[index - 1])));
        }
    }
}

TEST(Figure, IsRefusedPastTheLimits) {
    EXPECT_TRUE((Figure{FigureKind::line, {}, {1000, 1000, 1000}}.check()));
    EXPECT_FALSE((Figure{FigureKind::line, {}, {1024, 0, 0}}.check()));
    EXPECT_FALSE(Figure::sphere({}, 80, true).check());
    EXPECT_FALSE(Figure::sphere({5, 0, 0}, INT32_MAX, true).check());
}

TEST(BoxTransform, TurnsClockwiseAndMirrorsFirst) {
    const BoxSize size{3, 1, 2};
    const BlockPos north_west{0, 0, 0};
    EXPECT_EQ(BoxTransform(size, {1, false}, {}).target_of(north_west), (BlockPos{1, 0, 0}));
    EXPECT_EQ(BoxTransform(size, {2, false}, {}).target_of(north_west), (BlockPos{2, 0, 1}));
    EXPECT_EQ(BoxTransform(size, {3, false}, {}).target_of(north_west), (BlockPos{0, 0, 2}));
    EXPECT_EQ(BoxTransform(size, {0, true}, {}).target_of(north_west), (BlockPos{2, 0, 0}));
    EXPECT_EQ(BoxTransform(size, {1, true}, {}).target_of(north_west), (BlockPos{1, 0, 2}));
    for (uint8_t turn = 0; turn < 8; ++turn) {
        const BoxTransform transform(size, {static_cast<uint8_t>(turn / 2), turn % 2 == 1}, {-40, 5, 9});
        for (const BlockPos cell : {BlockPos{0, 0, 0}, BlockPos{2, 0, 0}, BlockPos{1, 0, 1}}) {
            EXPECT_TRUE(transform.target().contains(transform.target_of(cell)));
            EXPECT_EQ(transform.source_of(transform.target_of(cell)), cell);
        }
    }
}

TEST(Mix, FollowsItsWeightsAndItsSeed) {
    const Mix mix{{1, 3}, {2, 1}};
    int heavy = 0;
    int differing = 0;
    for (int32_t cell = 0; cell < 10'000; ++cell) {
        const BlockPos pos{cell % 100, 0, cell / 100};
        heavy += pick_from(mix, pos, 1) == 1 ? 1 : 0;
        differing += pick_from(mix, pos, 1) != pick_from(mix, pos, 2) ? 1 : 0;
    }
    EXPECT_NEAR(heavy, 7500, 200);
    EXPECT_NEAR(differing, 3750, 200);
}

} // namespace
} // namespace farvox
