#include "server/terrain/generator.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace farvox::server {
namespace {

TEST(FlatTerrain, HasGrassAtMinusOneAndNothingOnItAtEveryLevel) {
    const GeneratorPtr flat = *load_generator(1, TerrainType::flat);
    for (int level = 0; level <= max_level; ++level) {
        const ColumnKey key{level, -77, 1000};
        const Column column = flat->column(key, {lowest_chunk(level), highest_chunk(level)});
        EXPECT_EQ(std::ranges::count(column.record->sky_height, -1), chunk_area);
        EXPECT_EQ(column.chunks.back().y, -1);
        EXPECT_EQ(column.at(-1, {5, chunk_size - 1, 9}), *flat->registry()->parse("grass"));
        EXPECT_EQ(column.at(lowest_chunk(level), {5, 0, 9}), *flat->registry()->parse("stone"));
        for (const PlacedChunk& placed : column.chunks) {
            EXPECT_TRUE(*flat->chunk(key.chunk(placed.y)) == *placed.chunk);
        }
        EXPECT_TRUE(flat->chunk(key.chunk(0))->is_air());
    }
}

TEST(VoidTerrain, BuriesNothing) {
    const GeneratorPtr empty = *load_generator(1, TerrainType::empty);
    for (int level = 0; level <= max_level; ++level) {
        const Column column = empty->column({level, 0, 0});
        EXPECT_TRUE(column.chunks.empty());
        EXPECT_EQ(column.at(lowest_chunk(level), {}), air);
    }
}

TEST(TerrainTypes, ShareTheirTreesAndNotTheirCaches) {
    const GeneratorPtr usual = *load_generator(1);
    for (const TerrainType type : {TerrainType::flat, TerrainType::empty}) {
        const GeneratorPtr other = *load_generator(1, type);
        EXPECT_EQ(other->type(), type);
        EXPECT_NE(other->fingerprint(), usual->fingerprint());
        EXPECT_EQ(other->feature("oak", 3).size(), usual->feature("oak", 3).size());
        EXPECT_FALSE(other->feature("oak", 3).empty());
    }
}

} // namespace
} // namespace farvox::server
