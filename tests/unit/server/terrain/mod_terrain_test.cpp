#include "common/base/temporary_folder.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/terrain/generator.hpp"
#include "tests/support/mod_writer.hpp"
#include "tests/support/system.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

// One biome takes over the land, with huts on it and ore below.
const ModTexts ruby_land{{"blocks.toml", "block = [{ name = 'ore', texture = 'gold_ore' }]"},
                         {"terrain/underground.toml", R"(
                             ore = [{ block = "ore", bottom = -200, top = -100, per_chunk = 8, radius = 2 }])"},
                         {"terrain/biomes.toml", R"(
                             [[biome]]
                             name = "fields"
                             grass = "#aa2030"
                             foliage = "#aa2030"
                             water = "#aa2030"
                             temperature = 0
                             moisture = 0
                             top = "clay"

                             [[change]]
                             biome = "plains"
                             grass = "#010203"
                             more_plants = [{ block = "torch", chance = 0.1 }])"},
                         {"structures/hut.toml", R"(
                             biomes = ["fields"]
                             chance = 0.3
                             max_slope = 2
                             sink = 2
                             palette = { "#" = "brick", o = "ore" }
                             layers = [["###", "#o#", "###"], ["###", "#.#", "# #"], ["###", "###", "###"]])"}};

class ModTerrain : public testing::Test {
protected:
    Content load(std::span<const std::string> stored = {}) const {
        return *load_content(*find_mods(world.path()), {.decodes_assets = false, .stored_states = stored});
    }

    std::string mistake_in(const ModTexts& files) const {
        write_mod(world.path(), "ruby", files);
        const Content content = load();
        const Result<> checked = Generator::check(TerrainMods::of(content), *content.blocks);
        std::filesystem::remove_all(world.file("mods"));
        return checked ? "no mistake" : with_slashes(checked.error().message);
    }

    TemporaryFolder world;
};

// The middle of a hut's floor, in the first column that has a whole one.
std::optional<std::pair<ChunkKey, LocalPos>> find_hut(const Generator& generator, StateId floor) {
    const auto is_inside = [](int at) { return at > 1 && at < chunk_size - 2; };
    for (int32_t step = 0; step < 200; ++step) {
        const ColumnKey key{0, step * 7, step * 3};
        for (const PlacedChunk& placed : generator.column(key).chunks) {
            for (int cell = 0; cell < chunk_volume && std::ranges::count(placed.chunk->palette(), floor) > 0; ++cell) {
                const LocalPos pos = LocalPos::from_index(cell);
                if (placed.y >= 0 && is_inside(pos.x) && is_inside(pos.y) && is_inside(pos.z) &&
                    placed.chunk->at(pos) == floor) {
                    return std::pair(key.chunk(placed.y), pos);
                }
            }
        }
    }
    return std::nullopt;
}

TEST_F(ModTerrain, IsInANewWorldAndStaysTheSameWhateverBecomesOfTheMod) {
    write_mod(world.path(), "ruby", ruby_land);
    const Content content = load();
    const TerrainRecipe recipe{.seed = 3, .files = TerrainMods::of(content).files()};
    const GeneratorPtr generator = *Generator::create(recipe, content.blocks);
    const StateId ore = *content.blocks->parse("ruby:ore");
    const StateId brick = *content.blocks->parse("brick");

    EXPECT_EQ(generator->biomes().back().name, "ruby:fields");
    EXPECT_THAT(generator->biomes(), testing::Contains(testing::Field(&Biome::grass, Rgb{1, 2, 3})));
    const ChunkKey deep{0, 0, -5, 0};
    EXPECT_GT(std::ranges::count(generator->chunk(deep)->palette(), ore), 0);

    const auto hut = find_hut(*generator, ore);
    ASSERT_TRUE(hut);
    const auto [key, floor] = *hut;
    const ChunkPtr chunk = generator->chunk(key);
    EXPECT_EQ(chunk->at({floor.x, floor.y + 1, floor.z}), air); // dug out of the ground
    EXPECT_EQ(chunk->at({floor.x, floor.y + 1, floor.z - 1}), brick);
    EXPECT_NE(chunk->at({floor.x, floor.y + 1, floor.z + 1}), brick);
    EXPECT_EQ(chunk->at({floor.x, floor.y + 2, floor.z}), brick);

    std::vector<std::string> states;
    std::ranges::transform(content.blocks->states(), std::back_inserter(states), &BlockState::text);
    const auto expect_the_same = [&, key = key] {
        const GeneratorPtr later = *Generator::create(recipe, load(states).blocks);
        EXPECT_EQ(encode_chunk(*later->chunk(key)), encode_chunk(*chunk));
        EXPECT_EQ(encode_chunk(*later->chunk(deep)), encode_chunk(*generator->chunk(deep)));
    };
    write_mod(world.path(), "ruby", {{"blocks.toml", "block = [{ name = 'brick' }]"}});
    expect_the_same();
    std::filesystem::remove_all(world.file("mods"));
    expect_the_same();
}

TEST_F(ModTerrain, AMistakeNamesItsFileAndLine) {
    using testing::HasSubstr;
    const std::string palette = "palette = { x = 'brick' }\n";
    EXPECT_THAT(mistake_in({{"structures/hut.toml", palette + "layers = [['xx',\n'x']]"}}),
                HasSubstr("ruby/structures/hut.toml:3: layers: each row must be as long as the first"));
    EXPECT_THAT(mistake_in({{"structures/hut.toml", palette + "layers = [['xy']]"}}),
                HasSubstr("hut.toml:2: layers: the palette has no 'y'"));
    EXPECT_THAT(mistake_in({{"structures/hut.toml", palette + "layers = [['" + std::string(18, 'x') + "']]"}}),
                HasSubstr("at most 17 characters"));
    EXPECT_THAT(mistake_in({{"structures/hut.toml", palette + "layers = [['x']]\nbiomes = ['moon']\nchance = 1"}}),
                HasSubstr("hut.toml:3: biomes: no biome is named 'moon'"));
    EXPECT_THAT(mistake_in({{"terrain/land.toml", "hill_height = 900"}}),
                HasSubstr("ruby/terrain/land.toml:1: hill_height: must be a number from 0 to 200"));
}

} // namespace
} // namespace farvox::server
