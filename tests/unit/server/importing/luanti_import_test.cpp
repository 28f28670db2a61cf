#include "common/platform/file_system.hpp"
#include "server/store/sql/database.hpp"
#include "tests/unit/server/importing/import_fixture.hpp"

namespace farvox::server {
namespace {

using foreign::map_block;

class LuantiImport : public WorldImport {
protected:
    void start_map(bool has_coordinates, const char* journal = "DELETE") {
        map.reset();
        std::filesystem::remove_all(source);
        write("world.mt", bytes_of("gameid = minetest\nbackend = sqlite3\nstatic_spawnpoint = (4, 2.5, 9)\n"));
        map = *sql::Database::open((source / "map.sqlite").string(), sql::Access::write);
        has_coordinates_ = has_coordinates;
        ASSERT_TRUE(map->run_script(
            fmt::format("PRAGMA journal_mode = {}; PRAGMA synchronous = OFF; CREATE TABLE blocks ({})", journal,
                        has_coordinates ? "x INTEGER, y INTEGER, z INTEGER, data BLOB NOT NULL, PRIMARY KEY (x, z, y)"
                                        : "pos INT PRIMARY KEY, data BLOB")));
    }

    void put(BlockPos pos, const Bytes& blob) {
        ASSERT_TRUE(has_coordinates_ ? map->run("REPLACE INTO blocks VALUES (?, ?, ?, ?)", {pos.x, pos.y, pos.z, blob})
                                     : map->run("REPLACE INTO blocks VALUES (?, ?)",
                                                {(int64_t{pos.z} * 4096 + pos.y) * 4096 + pos.x, blob}));
    }

    std::optional<sql::Database> map;

private:
    bool has_coordinates_ = false;
};

// Luanti's y = 1 is our -1, and its z is our -1 - z.
foreign::MapBlock yard(uint8_t version = 29) {
    const auto nodes = [](int x, int y, int z) {
        if (y == 3 && z == 5 && x >= 1 && x <= 3) {
            return x == 1 ? "stairs:stair_wood 0" : x == 2 ? "default:sign_wall_wood 4" : "default:chest 2";
        }
        return y <= 2 ? "default:dirt_with_dry_grass" : "air";
    };
    return {.version = version,
            .nodes = nodes,
            .metadata = {
                {2, 3, 5, "Mind\nthe step", ""},
                {3, 3, 5, "", "List main 3\nWidth 0\nEmpty\nItem default:stick 7 0 \"a\"\nEmpty\nEndInventoryList\n"}}};
}

TEST_F(LuantiImport, both_schemas_and_versions_give_the_same_unmirrored_world) {
    for (const bool is_new : {false, true}) {
        start_map(is_new);
        foreign::MapBlock other = yard(is_new ? 28 : 29);
        other.id_step = 700;
        put({0, 0, 0}, map_block(yard(is_new ? 29 : 28)));
        put({-17, 0, -2}, map_block(other));
        put({0, 1, 0}, map_block({.nodes = [](int, int, int) { return "ignore"; }}));
        put({0, 700, 0}, map_block(yard()));
        put({1, 0, 0}, Bytes{29, 1, 2, 3});
        options.folder = folder.file(is_new ? "new" : "old");

        const WorldImportReport report = *import();
        EXPECT_EQ(report.read, 3 * (3 * 256 + 3));
        EXPECT_EQ(report.placed, 2 * (3 * 256 + 3));
        EXPECT_EQ(report.spawn, (BlockPos{4, 1, -10}));
        EXPECT_THAT(report.text, HasSubstr("771 blocks were left out for lying above"));
        EXPECT_THAT(report.text, HasSubstr("enchantments, names and other data of items"));
        EXPECT_THAT(report.damaged, testing::ElementsAre(StartsWith("map block 1, 0, 0")));
        for (const BlockPos step : {BlockPos{1, 1, -6}, BlockPos{1 - 17 * 16, 1, 26}}) {
            EXPECT_THAT(block(step), testing::ContainsRegex("stairs.*facing=north"));
            EXPECT_EQ(field({step.x + 1, 1, step.z}, text_field), "Mind\nthe step");
            EXPECT_EQ(field({step.x + 2, 1, step.z}, items_field), "1 stick 7\n");
            EXPECT_EQ(biome(step), "savanna");
        }
    }
}

TEST_F(LuantiImport, a_map_that_is_open_is_read_as_it_was_saved_and_left_as_it_is) {
    for (const char* journal : {"DELETE", "WAL"}) {
        start_map(false, journal);
        put({0, 0, 0}, map_block(yard()));
        ASSERT_TRUE(map->run("BEGIN IMMEDIATE"));
        put({1, 0, 0}, map_block(yard()));
        const auto names = [&] { return testing::PrintToString(source_files().size()); };
        const std::string before = names();
        EXPECT_EQ(import()->to.x, 15) << journal;
        EXPECT_EQ(names(), before);
        EXPECT_TRUE(map->run("COMMIT"));
    }

    // As a crash and a copy leave it: with the log, but without its index.
    const Path copy = source / (flaw_of_file_name("?") ? "copy #%" : "copy ?#%");
    std::filesystem::create_directory(copy);
    for (const char* name : {"map.sqlite", "map.sqlite-wal"}) {
        std::filesystem::copy_file(source / name, copy / name);
    }
    map.reset();
    const std::map<Path, std::string> before = source_files();
    EXPECT_EQ(import(copy)->to.x, 31);
    EXPECT_EQ(import(source / "map.sqlite")->to.x, 31);
    EXPECT_EQ(source_files(), before);
}

TEST_F(LuantiImport, what_is_no_whole_map_is_refused_and_leaves_nothing) {
    start_map(false);
    EXPECT_THAT(refusal(source), HasSubstr("empty Luanti world"));
    put({0, 0, 0}, Bytes{30, 0});
    EXPECT_THAT(refusal(source), HasSubstr("its version is 30"));
    put({0, 0, 0}, map_block(yard()));
    write("cut.sqlite", bytes_of(read_file(source / "map.sqlite", limits::mib)->substr(0, 6000)));
    EXPECT_THAT(refusal(source / "cut.sqlite"), HasSubstr("cut short"));
    write("text.sqlite", bytes_of(std::string(5000, 'x')));
    EXPECT_THAT(refusal(source / "text.sqlite"), HasSubstr("not a database"));
    ASSERT_TRUE(map->run_script("ALTER TABLE blocks RENAME TO players"));
    EXPECT_THAT(refusal(source), HasSubstr("no table of blocks"));
    write("world.mt", bytes_of("backend = leveldb\n"));
    EXPECT_THAT(refusal(source), HasSubstr("kept in leveldb"));
}

} // namespace
} // namespace farvox::server
