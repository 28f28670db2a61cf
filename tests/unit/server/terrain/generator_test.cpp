// The generator's promises to the rest of the program: it is pure, exact and consistent.
#include "server/terrain/generator.hpp"

#include "server/content/blocks.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/noise/noise.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <future>
#include <numeric>

namespace farvox::server {
namespace {

using testing::HasSubstr;

constexpr int32_t edge = limits::world_radius_blocks;

// Every level, from the world's corners to its middle.
std::vector<ColumnKey> scattered_keys(int per_level) {
    Dice dice(1);
    std::vector<ColumnKey> keys;
    for (int level = 0; level <= max_level; ++level) {
        keys.push_back(column_of({-edge, 0, edge - 1}, level));
        keys.push_back(column_of({edge - 1, 0, -edge}, level));
        for (int index = 0; index < (level == 0 ? 8 : 1) * per_level; ++index) {
            const int reach = index % 2 == 0 ? 20'000 : edge - 1;
            keys.push_back(column_of({dice.integer(-reach, reach), 0, dice.integer(-reach, reach)}, level));
        }
    }
    return keys;
}

// By the states' texts, so that neither their numbers nor the packing of chunks matter.
uint64_t hash_of(const Generator& generator, const std::vector<ColumnKey>& keys) {
    std::vector<uint64_t> state_hashes;
    for (const BlockState& state : generator.registry()->states()) {
        state_hashes.push_back(hash_bytes(bytes_of(state.text)));
    }

    uint64_t hash = 0;
    const auto cells = std::make_unique<Cells>();
    for (const ColumnKey key : keys) {
        const Column column = generator.column(key, {key.level == 0 ? -9 : -1, highest_chunk(key.level)});
        hash = hash_bytes(column.record->biome, hash + column.floor);
        for (const PlacedChunk& placed : column.chunks) {
            placed.chunk->unpack(*cells);
            for (const StateId state : *cells) {
                hash = hash * 31 + state_hashes[state];
            }
            hash = mix_bits(hash + placed.y);
        }
    }
    return hash;
}

// `golden` is by seed.
void expect_on_every_instruction_set(const TerrainFiles& files, bool is_far, const std::vector<uint64_t>& golden) {
    std::vector<ColumnKey> keys = scattered_keys(is_far ? 3 : 8);
    std::erase_if(keys, [&](ColumnKey key) { return (key.level > 0) != is_far; });
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (size_t seed = 0; seed < golden.size(); ++seed) {
            const GeneratorPtr generator = generator_of(files, seed);
            std::vector<ColumnKey> with_spawn = keys;
            with_spawn.push_back(column_of(generator->spawn(), is_far ? 1 : 0));
            EXPECT_EQ(hash_of(*generator, with_spawn), golden[seed]) << hwy::TargetName(target) << ", seed " << seed;
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

// If a change to the code fails one of these two, worlds that exist would change: it needs a new key in the data, or a
// new generator_version.
TEST(Generator, GivesTheTerrainOfTheFirstReleaseForItsData) {
    expect_on_every_instruction_set(terrain_of_first_release(), false, {0xc589cacbfd2a10f3, 0xead94cc9895ba829});
}

// A change to assets/terrain alone needs only new hashes.
TEST(Generator, GivesTheGoldenTerrainOnEveryInstructionSet) {
    expect_on_every_instruction_set(terrain_without_places(), false, {0x68efa59d9b556ede, 0x5a8e2b323a7d28f5});
}

// A change to the code that fails this needs a new far_levels_version, so that no cache shows the old look.
TEST(Generator, GivesTheGoldenFarLevelsOnEveryInstructionSet) {
    expect_on_every_instruction_set(terrain_of_first_release(), true, {0x2765f6235a11c0e4});
}

TEST(Generator, GivesTheSameOnSeveralThreadsAndWithOtherStateNumbers) {
    const std::vector<std::string> stored{"air", "oak_leaves", "long_gone", "water[level=0]"};
    const GeneratorPtr renumbered =
        *Generator::create({.seed = 5, .files = *load_terrain_files()}, *load_registry(stored));
    const std::vector<ColumnKey> keys = scattered_keys(2);
    auto first = std::async(std::launch::async, [&] { return hash_of(*renumbered, keys); });
    auto second = std::async(std::launch::async, [&] { return hash_of(*renumbered, keys); });

    const GeneratorPtr usual = *load_generator(5);
    EXPECT_EQ(first.get(), hash_of(*usual, keys));
    EXPECT_EQ(second.get(), hash_of(*usual, keys));
    EXPECT_NE(renumbered->fingerprint(), usual->fingerprint());
}

TEST(Generator, AChunkAloneEqualsThatOfItsColumn) {
    const GeneratorPtr generator = *load_generator(3);
    for (const ColumnKey key : scattered_keys(6)) {
        const Column column = generator->column(key);
        ASSERT_FALSE(column.chunks.empty());
        for (int32_t y = column.floor; y <= std::min(column.chunks.back().y + 1, highest_chunk(key.level)); ++y) {
            const ChunkPtr in_column = column.find(y);
            EXPECT_TRUE(*generator->chunk(key.chunk(y)) == (in_column ? *in_column : Chunk(air)));
        }

        for (const int32_t y : {std::max(column.floor - 1, lowest_chunk(key.level)), lowest_chunk(key.level)}) {
            EXPECT_TRUE(*generator->column(key, {y, y}).find(y) == *generator->chunk(key.chunk(y)));
        }
    }
}

TEST(Generator, TheRecordHoldsTheHighestCellThatBlocksTheSky) {
    const GeneratorPtr generator = *load_generator(4);
    for (const ColumnKey key : scattered_keys(10)) {
        const Column column = generator->column(key);
        for (int index = 0; index < chunk_area; ++index) {
            const LocalPos cell = LocalPos::from_index(index);
            int y = (column.chunks.back().y + 1) * chunk_size;
            std::optional<StateId> state = air;
            while (state && !(*generator->registry())[*state].blocks_sky) {
                --y;
                state = column.at(y >> chunk_shift, {cell.x, y & (chunk_size - 1), cell.z});
            }
            ASSERT_TRUE(state) << "the sky reaches below the floor";
            ASSERT_EQ(column.record->sky_height[index], y);
        }
    }
}

TEST(Generator, TheFingerprintFollowsSeedAndData) {
    TerrainFiles files = *load_terrain_files();
    files["land.toml"] += "# another text\n";
    const uint64_t usual = (*load_generator(1))->fingerprint();
    EXPECT_EQ((*load_generator(1))->fingerprint(), usual);
    EXPECT_NE((*load_generator(2))->fingerprint(), usual);
    EXPECT_NE((*Generator::create({.seed = 1, .files = files}, *load_registry()))->fingerprint(), usual);
}

TEST(Noise, IsAsSmoothAndAsVariedAtTheWorldsEdgeAsAtTheOrigin) {
    const Noise noise(9, {50});
    for (const int32_t start : {0, -edge, edge - 400, 1 << 29}) {
        Points points = Points::grid(start - 200, start - 200, 1, 400);
        points.pad();
        const Field values = noise(points);
        double power = 0;
        float steepest = 0;
        for (size_t at = 1; at < values.size(); ++at) {
            power += values[at] * values[at];
            steepest = std::max(steepest, at % 400 == 0 ? 0 : std::abs(values[at] - values[at - 1]));
        }
        EXPECT_NEAR(std::sqrt(power / static_cast<double>(values.size())), 0.4, 0.07) << start;
        EXPECT_LT(steepest, 0.2F) << start;
    }
}

TEST(Noise, HasNoSeamWhereItsFixedPointWraps) {
    // A wavelength of 64 wraps at least once in 2^25 blocks along one of the axes.
    const Noise noise(9, {64});
    constexpr int32_t batch = 1 << 16;
    Points points{.x = std::vector<int32_t>(batch), .z = std::vector<int32_t>(batch)};
    points.pad();
    float steepest = 0;
    for (int32_t start = 0; start < 1 << 25; start += batch - 1) {
        std::iota(points.x.begin(), points.x.end(), start);
        const Field values = noise(points);
        for (size_t at = 1; at < values.size(); ++at) {
            steepest = std::max(steepest, std::abs(values[at] - values[at - 1]));
        }
    }
    EXPECT_LT(steepest, 0.2F);
}

std::string mistake_after(const std::string& file, const std::string& old_text, const std::string& new_text) {
    TerrainFiles files = *load_terrain_files();
    files[file].replace(files[file].find(old_text), old_text.size(), new_text);
    const auto generator = Generator::create({.files = files}, *load_registry());
    return generator ? "no mistake" : generator.error().message;
}

TEST(TerrainData, NamesTheFileLineAndCauseOfAMistake) {
    const auto line_and = [](const std::string& file, const std::string& cause) {
        return testing::MatchesRegex("terrain/" + file + ":.?.?.?.: " + cause + ".*");
    };
    EXPECT_THAT(mistake_after("land.toml", "#", "snowline = 1 #"),
                HasSubstr("terrain/land.toml:1: unknown key 'snowline'; did you mean 'snow_line'?"));
    EXPECT_THAT(mistake_after("biomes.toml", "\"dirt\"", "\"drit\""),
                line_and("biomes.toml", "soil: there is no block named 'drit'"));
    EXPECT_THAT(mistake_after("biomes.toml", "feature = \"oak\"", "feature = \"elm\""),
                line_and("biomes.toml", "feature: features.toml has none named 'elm'"));
    EXPECT_THAT(mistake_after("features.toml", "radius = ", "radius = 9"),
                line_and("features.toml", "radius: must be a number from 1 to 7"));
    EXPECT_THAT(mistake_after("features.toml", "height = [", "height = [2"),
                line_and("features.toml", "height: must be a whole number from 2. to 32"));
    EXPECT_THAT(mistake_after("underground.toml", "\"stone\"", "\"air\""),
                line_and("underground.toml", "rock: must be a block other than air"));
    EXPECT_THAT(mistake_after("land.toml", "\"grass_slope\"", "\"oak_stairs\""),
                line_and("land.toml", "block: must be a block of the kind \"slope\""));
    EXPECT_THAT(mistake_after("underground.toml", "\"plains\"", "\"moon\""),
                line_and("underground.toml", "biomes: no biome is named 'moon'"));
    EXPECT_THAT(mistake_after("underground.toml", "bottom = -168", "bottom = -250"),
                line_and("underground.toml", "bottom: must be a whole number from -192 to -16"));
}

TEST(TerrainData, AMissingFileOrAnUnknownVersionIsRefused) {
    EXPECT_THAT(Generator::create({}, *load_registry()).error().message, HasSubstr("has no land.toml"));
    EXPECT_THAT(Generator::create({.version = 99}, *load_registry()).error().message, HasSubstr("version 99"));
}

TEST(TerrainData, TheMostExtremeLandStaysInsideTheWorld) {
    TerrainFiles files = terrain_without_places();
    files["land.toml"] = "continent_size = 2000\nland_bias = 0.6\nclimate_size = 500\nhill_height = 200\n"
                         "mountain_height = 1500\ntree_line = 0\nsnow_line = 0\nlake_chance = 1\n"
                         "water = 'water'\nice = 'ice'";
    files["biomes.toml"] = "[[biome]]\nname = 'only'\ntemperature = 0\nmoisture = 0\ngrass = '#000000'\n"
                           "foliage = '#000000'\nwater = '#000000'\ntop = 'sand'\nrelief = 3\nrise = 100\ncliffs = 1";
    files["underground.toml"] = terrain_of_first_release()["underground.toml"]; // which names no biome
    const GeneratorPtr generator = *Generator::create({.files = files}, *load_registry());
    Explorer far(generator, 7);
    far.for_each_top({}, 256, [](BlockPos top) { ASSERT_LT(top.y << 7, limits::world_top - 256); });
    EXPECT_TRUE(in_world(generator->spawn()));
}

} // namespace
} // namespace farvox::server
