#include "common/base/temporary_folder.hpp"
#include "server/livemap/tile_cache.hpp"
#include "server/livemap/tile_painter.hpp"
#include "server/web/cpu_budget.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace farvox::server {
namespace {

using namespace std::chrono_literals;

TEST(WebTiles, AChangeToAnyColumnOfATileNamesThatTile) {
    for (int level = closest_tile_level; level <= max_level; ++level) {
        for (const TileKey tile : {TileKey{level, 0, 0}, TileKey{level, -1, 3}, TileKey{level, 7, -8}}) {
            for (const ColumnKey column : tile.columns()) {
                const std::vector<TileKey> named = tiles_showing(column.ancestor(std::max(column.level, 1)));
                EXPECT_EQ(std::ranges::count(named, tile), 1) << level << " " << column.x << " " << column.z;
            }
        }
    }
}

TEST(WebTiles, TheCacheDropsWhatWasUsedLongestAgo) {
    const auto tile = std::make_shared<const PaintedTile>(PaintedTile{HttpAnswer::lasting("image/png", "pixels")});
    TileCache cache(2 * tile->bytes());
    cache.put({{0, 1, 0}, tile});
    cache.put({{0, 2, 0}, tile});
    cache.put({{0, 2, 0}, tile});
    EXPECT_NE(cache.find({0, 1, 0}), nullptr);
    cache.put({{0, 3, 0}, tile});
    EXPECT_EQ(cache.find({0, 2, 0}), nullptr);
    EXPECT_NE(cache.find({0, 1, 0}), nullptr);
}

TEST(WebTiles, OnlyTheColumnsWhoseStampsDifferArePaintedAgain) {
    const TemporaryFolder folder;
    const std::unique_ptr<WorldFolder> world = *WorldFolder::open(folder.path(), 1, TerrainType::flat);
    const ChunkPtr brick = share(Chunk(*world->blocks->parse("brick")));
    const auto build = [&](int32_t number) {
        Commit commit{.sequence = static_cast<uint64_t>(number)};
        commit.chunks.push_back({{0, number, 1, 0}, brick, mix_bits(number)});
        world->store->submit(std::move(commit));
        ASSERT_TRUE(world->store->wait_until_saved(60s));
    };
    int steps = 0;
    const auto paint = [&](uint64_t content, const TilePtr& before) {
        steps = 0;
        return *paint_tile(*world, {}, content, before, [&](const auto& work) {
            ++steps;
            work();
            return Result<>();
        });
    };

    build(1);
    const TilePtr first = paint(0, nullptr);
    EXPECT_EQ(paint(0, first), first);
    EXPECT_EQ(steps, 0);
    build(2);
    const TilePtr second = paint(0, first);
    EXPECT_EQ(steps, 1);
    EXPECT_NE(second->picture.tag, first->picture.tag);
    EXPECT_EQ(paint(1, second)->picture.tag, second->picture.tag);
    EXPECT_EQ(steps, 64);
}

TEST(CpuBudget, AllowsItsBurstAndThenItsShare) {
    CpuBudget budget(0.25, 1s);
    const TimePoint start = TimePoint() + 1h;
    TimePoint now = start;
    for (int step = 0; step < 300; ++step) {
        now = std::max(now, budget.ready_at()) + 10ms;
        budget.spend(10ms, now);
        if (step == 99) {
            EXPECT_EQ(now - start, 1s);
        }
    }
    EXPECT_NEAR(to_seconds(now - start), 8, 0.05);
}

} // namespace
} // namespace farvox::server
