// What players find in the generated world.
#include "server/terrain/noise/dice.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <gmock/gmock.h>

#include <set>

namespace farvox::server {
namespace {

using testing::IsSupersetOf;

// In cells of level 5: a map 16,000 blocks wide.
constexpr int map_level = 5;
constexpr int map_radius = 250;

bool is_water(const BlockState& state) {
    return state.name == "water" || state.name == "ice";
}

bool is_leaves(const BlockState& state) {
    return state.name.ends_with("_leaves");
}

BlockPos cell_of(BlockPos block, int level) {
    return {block.x >> level, block.y >> level, block.z >> level};
}

class Scenery : public testing::TestWithParam<uint64_t> {
protected:
    // Where water meets land: the sea and rivers, or lakes above them.
    std::vector<BlockPos> shores(bool of_lakes, size_t count) {
        return map.find(map_radius, count, [&](BlockPos top) {
            return is_water(map.at(top)) && (top.y >= 0) == of_lakes && !is_water(map.at(map.top(top.x + 1, top.z)));
        });
    }

    std::vector<BlockPos> forests(size_t count) {
        return map.find(map_radius, count, [&](BlockPos top) { return map.biome(top.x, top.z) == "forest"; });
    }

    GeneratorPtr generator = generator_of(terrain_without_places(), GetParam());
    Explorer map{generator, map_level};
    Explorer near{generator, 0};
};

INSTANTIATE_TEST_SUITE_P(Seeds, Scenery, testing::Values(1, 2, 3));

TEST_P(Scenery, HasSeasHighMountainsAndManyBiomes) {
    std::set<std::string> biomes;
    int highest = 0;
    double sea = 0;
    map.for_each_top({}, map_radius, [&](BlockPos top) {
        biomes.insert(map.biome(top.x, top.z));
        highest = std::max(highest, top.y * (1 << map_level));
        sea += top.y < 0 && is_water(map.at(top)) ? 0.25 / map_radius / map_radius : 0;
    });
    EXPECT_GE(biomes.size(), 15);
    EXPECT_GT(highest, 500);
    EXPECT_THAT(sea, testing::AllOf(testing::Gt(0.1), testing::Lt(0.6)));
}

TEST_P(Scenery, MostRiversReachTheSea) {
    // Water at sea level in a biome of the land is a river, or a marsh. A flood from the sea, and from the edge of the
    // map, beyond which a river may go anywhere, drains it.
    std::set<std::pair<int, int>> undrained;
    std::vector<std::pair<int, int>> flood;
    map.for_each_top({}, map_radius, [&](BlockPos top) {
        const std::string& biome = map.biome(top.x, top.z);
        if (top.y < 0 && is_water(map.at(top))) {
            if (biome.ends_with("ocean") || std::max(std::abs(top.x), std::abs(top.z)) >= map_radius - 1) {
                flood.emplace_back(top.x, top.z);
            } else {
                undrained.emplace(top.x, top.z);
            }
        }
    });

    const size_t river_cells = undrained.size();
    while (!flood.empty()) {
        const auto [x, z] = flood.back();
        flood.pop_back();
        for (int step = 0; step < 9; ++step) {
            if (undrained.erase({x + step % 3 - 1, z + step / 3 - 1}) != 0) {
                flood.emplace_back(x + step % 3 - 1, z + step / 3 - 1);
            }
        }
    }
    EXPECT_GT(river_cells, 1500);
    EXPECT_LT(undrained.size(), river_cells / 3) << river_cells;
}

TEST_P(Scenery, WaterIsAtRest) {
    for (const bool of_lakes : {false, true}) {
        int wet_cells = 0;
        for (const BlockPos shore : shores(of_lakes, 25)) {
            near.for_each_top(shore, 48, [&](BlockPos pos) {
                // Under any leaves, then down through the water.
                while (is_leaves(near.at(pos)) || !near.at(pos).blocks_sky) {
                    --pos.y;
                }
                for (; is_water(near.at(pos)); --pos.y, ++wet_cells) {
                    for (const Face face : {Face::west, Face::east, Face::north, Face::south, Face::down}) {
                        const BlockState& beside = near.at(pos.beside(face));
                        ASSERT_TRUE(beside.solid || is_water(beside)) << pos.x << " " << pos.y << " " << pos.z;
                    }
                }
            });
        }
        EXPECT_GT(wet_cells, 50'000);
    }
}

TEST_P(Scenery, TheDepthsHoldCavesOresCrystalsAndLavaAtRest) {
    std::set<std::string> names;
    const BlockPos spawn = generator->spawn();
    near.for_each_top(spawn, 96, [&](BlockPos top) {
        for (BlockPos pos{top.x, -280, top.z}; pos.y < -16 && top.x % 2 == 0; ++pos.y) {
            const BlockState& state = near.at(pos);
            if (state.name != "stone" && state.name != "slate") {
                names.insert(state.name);
            }
            if (state.name == "lava") {
                ASSERT_NE(near.at(pos.beside(Face::down)).name, "air");
                ASSERT_NE(near.at(pos.beside(Face::east)).name, "air");
            } else if (state.name.ends_with("_crystal")) {
                ASSERT_TRUE(near.at(pos.beside(Face::down)).solid);
            }
        }
    });
    EXPECT_THAT(names, IsSupersetOf({"air", "lava", "blue_crystal", "violet_crystal", "coal_ore", "copper_ore",
                                     "iron_ore", "gold_ore", "crystal_ore"}));
}

TEST_P(Scenery, PlantsStandOnGroundAndTreesAreWholeAcrossBorders) {
    // A crown that a border cut would end in a flat wall there, so leaves would stop more often at borders than inside.
    std::array<int, chunk_size> endings{};
    int plants = 0;
    for (const BlockPos forest : forests(12)) {
        near.for_each_top(forest, 48, [&](BlockPos top) {
            for (BlockPos pos = top.beside(Face::up); pos.y > top.y - 16; --pos.y) {
                endings[pos.x & 31] += is_leaves(near.at(pos)) != is_leaves(near.at(pos.beside(Face::west))) ? 1 : 0;
                if (near.at(pos).shape == Shape::cross && near.at(pos).supports == face_bit(Face::down)) {
                    ASSERT_TRUE(near.at(pos.beside(Face::down)).is_opaque_cube());
                    ++plants;
                }
            }
        });
    }
    EXPECT_GT(plants, 1000);
    EXPECT_GT(endings[0], 1000);
    EXPECT_LT(endings[0], std::max({endings[8], endings[16], endings[24]}) * 6 / 5);
}

TEST_P(Scenery, FarLevelsHaveTheSameCoastsHeightsAndSnow) {
    Dice dice(1);
    for (int level = 1; level <= max_level; ++level) {
        Explorer far(generator, level);
        constexpr int samples = 150;
        int alike = 0;
        for (int sample = 0; sample < samples; ++sample) {
            const BlockPos cell = cell_of({dice.integer(-9000, 9000), 0, dice.integer(-9000, 9000)}, level);
            const BlockPos coarse = far.top(cell.x, cell.z);
            const int size = 1 << level;
            const BlockPos fine = near.top(cell.x * size + size / 2, cell.z * size + size / 2);
            ASSERT_GE(coarse.y, -1) << "land under the sea's surface";

            const bool wooded = is_leaves(far.at(coarse)) || is_leaves(near.at(fine));
            const bool same_height = std::abs((coarse.y + 1) * size - (fine.y + 1)) <= size / 2 + (wooded ? 26 : 1);
            const bool same_snow = (far.at(coarse).name == "snow") == (near.at(fine).name == "snow");
            alike +=
                same_height && (wooded || same_snow) && is_water(far.at(coarse)) == is_water(near.at(fine)) ? 1 : 0;
        }
        EXPECT_GE(alike, samples * 9 / 10) << "level " << level;
    }
}

TEST_P(Scenery, ForestsStayForestsAndNearOnesKeepTheirTrees) {
    for (int level = 1; level <= 6; ++level) {
        Explorer far(generator, level);
        int near_leaves = 0;
        int both = 0;
        int far_leaves = 0;
        for (const BlockPos forest : forests(12)) {
            near.for_each_top(forest, 32, [&](BlockPos top) {
                const bool is_far_leaves = is_leaves(far.at(far.top(top.x >> level, top.z >> level)));
                near_leaves += is_leaves(near.at(top)) ? 1 : 0;
                far_leaves += is_far_leaves ? 1 : 0;
                both += is_far_leaves && is_leaves(near.at(top)) ? 1 : 0;
            });
        }
        EXPECT_GT(both, near_leaves * 2 / 3) << "level " << level;
        if (level == 1) {
            EXPECT_GT(both, far_leaves * 2 / 3) << "level " << level;
        }
    }
}

TEST_P(Scenery, HasOverhangsAndCaveMouths) {
    int overhung = 0;
    Explorer wide(generator, max_level);
    for (const BlockPos mesa :
         wide.find(128, 30, [&](BlockPos top) { return wide.biome(top.x, top.z) == "badlands"; })) {
        near.for_each_top(mesa, 32, [&](BlockPos top) {
            const BlockPos under{top.x, top.y - 8, top.z};
            overhung += near.at(under).name == "air" && near.top(top.x + 1, top.z).y < under.y ? 1 : 0;
        });
    }
    EXPECT_GT(overhung, 20);

    // Only level 0 has caves, so a mouth is where it lies well below level 1.
    Explorer without_caves(generator, 1);
    int mouths = 0;
    for (const BlockPos field : map.find(map_radius, 40, [&](BlockPos top) { return map.at(top).name == "grass"; })) {
        without_caves.for_each_top(cell_of(field, 1), 32, [&](BlockPos top) {
            const BlockPos fine = near.top(2 * top.x + 1, 2 * top.z + 1);
            mouths += without_caves.at(top).name == "grass" && fine.y < 2 * top.y - 4 ? 1 : 0;
        });
    }
    EXPECT_GT(mouths, 20);
}

TEST(Spawn, IsDryLevelInTheOpenAndHasAViewForEverySeed) {
    const TerrainFiles with_places = *load_terrain_files(); // these take far longer to read
    const TerrainFiles without_places = terrain_without_places();
    const uint64_t seeds = std::getenv("FARVOX_LONG") != nullptr ? 3000 : 100;
    for (uint64_t seed = 0; seed < seeds; ++seed) {
        const GeneratorPtr generator = generator_of(seed % 5 == 0 ? with_places : without_places, mix_bits(seed));
        const BlockPos spawn = generator->spawn();
        Explorer near(generator, 0);
        EXPECT_EQ(near.at(spawn).name, "air") << seed;
        EXPECT_GT(spawn.y, 0) << seed;

        // A lone tree may stand in the view, but no hill or forest.
        int in_the_way = 0;
        for (int32_t ahead = 1; ahead < 250; ++ahead) {
            in_the_way += near.top(spawn.x, spawn.z - ahead).y > spawn.y + 1 + ahead / 25 ? 1 : 0;
        }
        EXPECT_LT(in_the_way, 30) << seed;
        near.for_each_top(spawn, 7, [&](BlockPos top) {
            const int distance = std::max(std::abs(top.x - spawn.x), std::abs(top.z - spawn.z));
            ASSERT_LE(std::abs(top.y + 1 - spawn.y), distance / 2) << seed;
            ASSERT_TRUE(near.at(top).is_opaque_cube() && !is_water(near.at(top))) << seed;
        });
    }
}

} // namespace
} // namespace farvox::server
