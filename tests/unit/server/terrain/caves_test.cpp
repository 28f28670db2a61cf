// The regions of the underground, their lakes, and what grows there.
#include "server/terrain/terrain_data.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <gmock/gmock.h>

#include <set>

namespace farvox::server {
namespace {

class Underground : public testing::Test {
protected:
    // Calls `visit` with each cell between two heights that is no opaque cube.
    template <typename Visit>
    void for_each_hollow(BlockPos middle, int radius, int bottom, int top, Visit visit) {
        near.for_each_top(middle, radius, [&](BlockPos surface) {
            for (BlockPos pos{surface.x, bottom, surface.z}; pos.y <= top; ++pos.y) {
                if (const BlockState& state = near.at(pos); !state.is_opaque_cube()) {
                    visit(pos, state);
                }
            }
        });
    }

    GeneratorPtr generator = generator_of(terrain_without_places(), 1);
    Explorer near{generator, 0};
};

TEST_F(Underground, EachRegionHasItsOwnRockAndLightUnderItsBiomes) {
    const std::vector<CaveRegionData>& regions = generator->data().underground.regions;
    const std::vector<Biome> biomes = generator->biomes();
    const BlockRegistry& blocks = *generator->registry();
    Explorer wide(generator, 7);
    std::set<StateId> rocks;
    for (const CaveRegionData& region : regions) {
        SCOPED_TRACE(blocks[region.rock].name);
        rocks.insert(region.rock);
        const auto is_above = [&](BlockPos top) {
            return region.biomes[std::ranges::find(biomes, wide.biome(top.x, top.z), &Biome::name) - biomes.begin()];
        };
        std::set<StateId> found;
        for (const BlockPos pos : wide.find(96, 40, is_above)) {
            const ChunkRange range{(region.bottom + chunk_size - 1) >> chunk_shift,
                                   ((region.top + 1) >> chunk_shift) - 1};
            for (const PlacedChunk& placed : generator->column(column_of({pos.x + 64, 0, pos.z + 64}), range).chunks) {
                found.insert(placed.chunk->palette().begin(), placed.chunk->palette().end());
            }
        }
        EXPECT_TRUE(found.contains(region.rock));
        bool is_lit = false;
        for (const auto* growths : {&region.standing, &region.hanging}) {
            for (const GrowthData& growth : *growths) {
                EXPECT_TRUE(found.contains(growth.block)) << blocks[growth.block].name;
                is_lit = is_lit || blocks[growth.block].light != Rgb();
            }
        }
        EXPECT_TRUE(is_lit);
    }
    EXPECT_EQ(rocks.size(), regions.size());
    EXPECT_GE(rocks.size(), 4);
}

TEST_F(Underground, LakesAreAtRestAndNothingHangsInTheAir) {
    int wet = 0;
    int held = 0;
    for_each_hollow(generator->spawn(), 100, -185, -14, [&](BlockPos pos, const BlockState& state) {
        const auto is_wall = [&](Face side) {
            return near.at(pos.beside(side)).is_opaque_cube() || near.at(pos.beside(side)).is_wet();
        };
        const auto holds = [&](Face side) {
            const BlockState& other = near.at(pos.beside(side));
            return (state.supports & face_bit(side)) != 0 &&
                   (other.solid || (state.holds_own_kind && other.name == state.name));
        };
        if (state.is_wet()) {
            ++wet;
            ASSERT_TRUE(
                std::ranges::all_of(std::array{Face::west, Face::east, Face::north, Face::south, Face::down}, is_wall))
                << pos.x << " " << pos.y << " " << pos.z;
        }
        if (state.supports != 0) {
            ++held;
            ASSERT_TRUE(holds(Face::up) || holds(Face::down))
                << state.name << " at " << pos.x << " " << pos.y << " " << pos.z;
        }
    });
    EXPECT_GT(wet, 2000);
    EXPECT_GT(held, 500);
}

} // namespace
} // namespace farvox::server
