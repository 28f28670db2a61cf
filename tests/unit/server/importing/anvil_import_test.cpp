#include "tests/unit/server/importing/import_fixture.hpp"

#include <zip.h>

namespace farvox::server {
namespace {

using foreign::AnvilChunk;
using foreign::chunk_nbt;
using foreign::packed;
using foreign::region_file;

// Minecraft's y = 62 is our -1. More than 16 kinds of block make the values five bits wide.
std::string marked_ground(int x, int y, int z) {
    if (y == 48 && z < 2) {
        return fmt::format("note_block[note={}]", z * 9 + x % 9);
    }
    if (y == 63 && x == 3 && z == 5) {
        return "oak_stairs[facing=east,half=bottom,shape=straight]";
    }
    return y < 63 ? "stone" : "air";
}

Bytes plain_region() {
    return region_file({{0, packed(chunk_nbt({.blocks = marked_ground}))}});
}

Bytes level_file(bool is_newest) {
    NbtWriter out;
    out.compound("Data");
    if (is_newest) {
        out.compound("spawn").int32s("pos", {9, 63, 11}).string("dimension", "minecraft:overworld");
    } else {
        out.int32("SpawnX", 9).int32("SpawnY", 90).int32("SpawnZ", 11);
    }
    return deflate_bytes(out.finish(), DeflateWrapper::gzip);
}

void write_zip(const Path& path, const std::map<std::string, Bytes>& files) {
    zip_t* const archive = zip_open(path.string().c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : files) {
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    }
    ASSERT_EQ(zip_close(archive), 0);
}

TEST_F(WorldImport, an_lz4_chunk_with_a_wrong_hash_or_method_is_damaged) {
    constexpr size_t method_byte = 9;
    constexpr size_t hash_byte = 18;
    const Bytes sound = packed(chunk_nbt({.blocks = marked_ground}), 4);
    std::map<int, Bytes> chunks{{0, sound}, {1, sound}, {2, sound}};
    chunks[1][method_byte] = 0x36;
    std::fill_n(&chunks[2][hash_byte], 4, 0);
    write("r.0.0.mca", region_file(chunks));
    EXPECT_EQ(import()->damaged_count, 2);
}

TEST_F(WorldImport, a_region_may_mix_every_layout_and_compression) {
    const auto numeric = [](int x, int y, int z) {
        return y < 63 ? "1:0" : y == 63 && x == 3 && z == 5 ? "53:0" : "0:0";
    };
    const Bytes external = packed(chunk_nbt({.blocks = marked_ground}));
    write("c.-27.0.mcc", ByteView(external).subspan(1));
    write("r.-1.0.mca",
          region_file({{0, packed(chunk_nbt({.version = foreign::minecraft_1_12, .blocks = numeric}), 1)},
                       {1, packed(chunk_nbt({.version = foreign::minecraft_1_15, .blocks = marked_ground}))},
                       {2, packed(chunk_nbt({.version = foreign::minecraft_1_16, .blocks = marked_ground}), 3)},
                       {3, packed(chunk_nbt({.blocks = marked_ground, .biome = "minecraft:desert"}), 4)},
                       {4, packed(chunk_nbt({.blocks = marked_ground, .status = "minecraft:carvers"}))},
                       {5, Bytes{0x82}}}));

    const WorldImportReport report = *import(source / "r.-1.0.mca");
    EXPECT_EQ(report.read, 5 * (15 * 256 + 1));
    EXPECT_EQ(report.damaged_count, 0);
    EXPECT_EQ(report.from, (BlockPos{-512, -15, 0}));
    EXPECT_EQ(report.to, (BlockPos{-512 + 95, 0, 15}));
    EXPECT_THAT(report.text, HasSubstr("unfinished chunks"));
    for (const int chunk : {0, 1, 2, 3, 5}) {
        EXPECT_THAT(block({-512 + 16 * chunk + 3, 0, 5}), testing::ContainsRegex("^oak_stairs.*facing=east")) << chunk;
        EXPECT_EQ(block({-512 + 16 * chunk + 15, -14, 15}), "stone") << chunk;
    }
    EXPECT_EQ(block({-512 + 64, -1, 0}), "air");
    EXPECT_EQ(biome({-512 + 48, 0, 0}), "desert");
    EXPECT_EQ(biome({-512 + 48, 0, 0}, 2), "desert");
    EXPECT_EQ(biome({-512, 0, 0}), "plains");
}

TEST_F(WorldImport, a_save_is_found_in_each_layout_with_its_spawn) {
    write("old/level.dat", level_file(false));
    write("old/region/r.0.0.mca", plain_region());
    write("old/region/r.1.0.mca", {});
    write("server/server.properties", bytes_of("motd=a\r\nlevel-name=home\r\n"));
    write("server/home/level.dat", level_file(true));
    write("server/home/dimensions/minecraft/overworld/region/r.0.0.mca", plain_region());
    write("server/home_nether/DIM-1/region/r.5.5.mca", plain_region());
    write_zip(source / "save.zip", {{"maps/My world/level.dat", level_file(true)},
                                    {"maps/My world/region/r.0.0.mca", plain_region()},
                                    {"maps/My world/DIM1/region/r.3.0.mca", plain_region()}});
    const std::map<Path, std::string> before = source_files();

    for (const char* name : {"old", "server", "save.zip"}) {
        options.folder = folder.file(name);
        const WorldImportReport report = *import(source / name);
        EXPECT_EQ(report.spawn, (BlockPos{9, 0, 11})) << name;
        EXPECT_EQ(report.to, (BlockPos{15, 0, 15})) << name;
    }
    EXPECT_EQ(opened().generator->spawn(), (BlockPos{9, 0, 11}));
    EXPECT_EQ(source_files(), before);
}

TEST_F(WorldImport, a_damaged_chunk_is_skipped_and_named) {
    const Bytes sound = packed(chunk_nbt({.blocks = marked_ground}));
    Bytes broken = sound;
    broken[broken.size() / 2] ^= 0xFFU;
    Bytes region = region_file({{0, sound}, {33, broken}, {2, sound}, {3, sound}});
    region[4 * size_t{3}] = 0x7F; // far past the end
    write("region/r.0.0.mca", region);

    const WorldImportReport report = *import();
    EXPECT_THAT(report.damaged, testing::ElementsAre(StartsWith("chunk 1, 1 of r.0.0.mca"), StartsWith("chunk 3, 0")));
    EXPECT_THAT(report.text, HasSubstr(report.damaged.at(0)));
    EXPECT_EQ(block({32, -1, 0}), "stone");
    EXPECT_EQ(block({16, -1, 16}), "air");
}

TEST_F(WorldImport, what_is_no_whole_world_of_java_edition_is_refused_and_leaves_nothing) {
    const Bytes stored = packed(chunk_nbt({.blocks = marked_ground}), 3);
    const Bytes region = region_file({{0, stored}, {1, stored}});
    for (const size_t size : {size_t{100}, size_t{8192}, size_t{8192} + 1000, region.size() - 4096}) {
        write("cut/region/r.0.0.mca", ByteView(region).first(size));
        EXPECT_THAT(refusal(source / "cut"), HasSubstr("cut short")) << size;
    }
    write("text.mca", bytes_of(std::string(20'000, 'x')));
    EXPECT_THAT(refusal(source / "text.mca"), HasSubstr("not a region file"));
    write("bedrock/level.dat", Bytes(20));
    write("bedrock/db/CURRENT", Bytes(1));
    EXPECT_THAT(refusal(source / "bedrock"), HasSubstr("Bedrock"));
    write_zip(source / "bedrock.mcworld", {{"level.dat", Bytes(20)}, {"db/000003.ldb", Bytes(20)}});
    EXPECT_THAT(refusal(source / "bedrock.mcworld"), HasSubstr("Bedrock"));
    write("half.zip", bytes_of(read_file(source / "bedrock.mcworld", limits::mib)->substr(0, 100)));
    EXPECT_THAT(refusal(source / "half.zip"), HasSubstr("cut short"));
    write("beta/region/r.0.0.mcr", region);
    EXPECT_THAT(refusal(source / "beta"), HasSubstr("McRegion"));
    write("new.mca", region_file({{0, packed(chunk_nbt({.blocks = marked_ground, .status = "minecraft:biomes"}))}}));
    EXPECT_THAT(refusal(source / "new.mca"), HasSubstr("is finished"));
    write("saves/one/region/r.0.0.mca", region);
    write("saves/two/region/r.0.0.mca", region);
    EXPECT_THAT(refusal(source / "saves"), HasSubstr("holds 2 worlds"));
    write("photos/one.png", Bytes(20));
    EXPECT_THAT(refusal(source / "photos"), HasSubstr("holds no world"));
    options.at = {8, 0, 0};
    EXPECT_THAT(refusal(source / "saves/one"), HasSubstr("multiples of 16"));
}

TEST_F(WorldImport, a_source_with_a_sea_lies_in_the_sea_behind_a_shore) {
    const auto coast = [](int x, int y, int z) {
        const bool is_cave = x >= 8 && y == 55 && z == 8;
        return y > 62 || is_cave ? "air" : x < 8 && y > 58 ? "water[level=0]" : "stone";
    };
    write("r.7.0.mca", region_file({{31, packed(chunk_nbt({.blocks = coast}))}})); // at the edge of its tile
    const WorldImportReport report = *import();
    ASSERT_EQ(report.around, Around::sea);

    const int32_t east = report.to.x + 1;
    EXPECT_EQ(block({east - 1, -8, 8}), "air");
    EXPECT_EQ(block({east, -8, 8}), "sand"); // and no wall of water
    EXPECT_EQ(block({east, 0, 8}), "air");
    EXPECT_THAT(block({east + 20, -8, 8}), StartsWith("water"));
    EXPECT_THAT(block({report.from.x - 1, -4, 8}), StartsWith("water"));
    for (int level = 0; level <= max_level; ++level) {
        EXPECT_THAT(block({100'000, -1, 0}, level), StartsWith("water")) << level;
        EXPECT_EQ(block({100'000, 0, 0}, level), "air") << level;
    }
    EXPECT_TRUE(opened().store->load_pending_updates()->empty());
}

TEST_F(WorldImport, the_shore_of_a_second_import_leaves_the_water_of_the_first) {
    const auto bay = [](int, int y, int) { return y > 62 ? "air" : y > 50 ? "water[level=0]" : "stone"; };
    const auto land = [](int, int y, int) { return y > 62 ? "air" : "stone"; };
    write("r.0.0.mca", region_file({{0, packed(chunk_nbt({.blocks = bay}))}}));
    options.around = Around::sea;
    ASSERT_TRUE(import());
    write("r.0.0.mca", region_file({{1, packed(chunk_nbt({.blocks = land}))}}));
    ASSERT_TRUE(import());

    EXPECT_EQ(block({16, -5, 8}), "stone");
    EXPECT_THAT(block({15, -5, 8}), StartsWith("water"));
    EXPECT_EQ(block({32, -5, 8}), "sand");
}

TEST_F(WorldImport, joins_cross_the_edges_of_tiles_and_old_beds_keep_their_colour) {
    const auto fence = [](int x, int y, int z) {
        return y != 63 ? "0:0" : z == 4 ? "85:0" : x == 0 && z == 9 ? "26:8" : "0:0";
    };
    const auto bed = [](NbtWriter& out) {
        out.compound().int32("x", 0).int32("y", 63).int32("z", 9).int32("color", 11).close();
    };
    const Bytes chunk = packed(chunk_nbt({.version = foreign::minecraft_1_12, .blocks = fence, .block_entities = bed}));
    write("r.0.0.mca", region_file({{15, chunk}, {16, chunk}}));
    ASSERT_TRUE(import());

    EXPECT_THAT(block({255, 0, 4}), testing::AllOf(HasSubstr("east=true"), HasSubstr("west=true")));
    EXPECT_THAT(block({256, 0, 4}), HasSubstr("west=true"));
    EXPECT_THAT(block({240, 0, 4}), testing::Not(HasSubstr("west=true")));
    EXPECT_THAT(block({240, 0, 9}), StartsWith("blue_bed"));
}

} // namespace
} // namespace farvox::server
