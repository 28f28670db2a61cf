#include "server/store/backup/backup.hpp"
#include "server/store/imported/imported_tables.hpp"
#include "server/world/stamps.hpp"
#include "tests/unit/server/importing/import_fixture.hpp"

namespace farvox::server {
namespace {

using foreign::chunk_nbt;
using foreign::packed;
using foreign::region_file;

constexpr BlockPos first_chest{2, 0, 2};
constexpr BlockPos second_chest{4, 0, 2};

// Ground up to y = -1, with two chests of sticks on it.
Bytes camp(const char* ground, int8_t sticks) {
    const auto blocks = [&](int x, int y, int z) {
        return y < 63 ? ground : y == 63 && z == 2 && (x == 2 || x == 4) ? "chest[facing=north]" : "air";
    };
    const auto chests = [&](NbtWriter& out) {
        for (const int32_t x : {2, 4}) {
            out.compound().int32("x", x).int32("y", 63).int32("z", 2).list("Items").compound();
            out.int8("Slot", 0).string("id", "minecraft:stick").int32("count", sticks).close().close().close();
        }
    };
    return packed(chunk_nbt({.blocks = blocks, .block_entities = chests}));
}

class ImportedWorldTest : public WorldImport {
protected:
    // As the server saves one edit to an untouched chunk.
    void build(BlockPos pos, std::string_view state, std::vector<Commit::BlockDataWrite> data = {}) {
        const ChunkPtr before = opened().generator->chunk(chunk_of(pos));
        const CellEdit edit{static_cast<uint16_t>(local_of(pos).index()), *world->blocks->parse(state)};
        const Stamp stamp =
            stamp_difference(world->store->origin().stamp_salt, pos, before->at(local_of(pos)), edit.state);
        world->store->submit({.sequence = 1,
                              .chunks = {{chunk_of(pos), share(before->with(std::array{edit})), stamp}},
                              .block_data = std::move(data)});
        ASSERT_TRUE(world->store->wait_until_saved(std::chrono::seconds(60)));
    }

    uint64_t revision() { return (*opened().store->imported().world())->revision; }
};

TEST_F(ImportedWorldTest, importing_again_keeps_what_players_made_unless_told_otherwise) {
    write("r.0.0.mca", region_file({{0, camp("stone", 5)}}));
    EXPECT_EQ(import()->backup, "");
    const uint64_t first_terrain = opened().generator->fingerprint();
    build({7, -3, 7}, "cobblestone", {{first_chest, BlockData::of({{items_field, "0 stick 1\n"}})}});

    write("r.0.0.mca", region_file({{0, camp("dirt", 9)}}));
    EXPECT_EQ(import()->kept, 1);
    EXPECT_EQ(block({7, -3, 7}), "cobblestone");
    EXPECT_EQ(block({8, -3, 7}), "dirt");
    EXPECT_EQ(field(first_chest, items_field), "0 stick 1\n");
    EXPECT_EQ(field(second_chest, items_field), "0 stick 9\n");
    EXPECT_NE(world->generator->fingerprint(), first_terrain); // or clients would show what they cached
    EXPECT_EQ(world->store->list_chunks()->at(0).stamp,
              stamp_difference(world->store->origin().stamp_salt, {7, -3, 7}, *world->blocks->parse("dirt"),
                               *world->blocks->parse("cobblestone")));

    options.overwrite = true;
    EXPECT_EQ(import()->kept, 0);
    EXPECT_EQ(block({7, -3, 7}), "dirt");
    EXPECT_EQ(field(first_chest, items_field), "0 stick 9\n");
    EXPECT_TRUE(world->store->list_chunks()->empty());
}

TEST_F(ImportedWorldTest, a_build_in_the_void_stays_with_its_spawn_and_generated_terrain_is_refused) {
    write("r.0.0.mca", region_file({{0, camp("water[level=0]", 5)}}));
    build(first_chest, "cobblestone");
    const WorldImportReport report = *import();
    EXPECT_EQ(report.around, Around::empty);
    EXPECT_EQ(report.spawn, BlockPos());
    EXPECT_TRUE(std::filesystem::exists(report.backup));
    EXPECT_EQ(block(first_chest), "cobblestone");
    EXPECT_EQ(field(first_chest, items_field), "");
    EXPECT_EQ(field(second_chest, items_field), "0 stick 5\n");

    options.folder = folder.file("flat");
    ASSERT_TRUE(WorldFolder::open(options.folder, 1, TerrainType::flat, {.decodes_assets = false}));
    EXPECT_THAT(import().error().message, HasSubstr("flat terrain of its own"));
}

TEST_F(ImportedWorldTest, a_stopped_import_goes_on_to_the_same_world_whatever_the_threads) {
    const Bytes land = camp("stone", 5);
    write("r.0.0.mca", region_file({{0, land}, {15, camp("water[level=0]", 1)}, {16, land}, {1023, land}}));
    const WorldImportReport whole = *import();
    const uint64_t expected = revision();

    options.folder = folder.file("stopped");
    options.workers = 1;
    options.on_progress = [](int64_t done, int64_t /*total*/) { return done == 0; };
    EXPECT_THAT(import().error().message, HasSubstr("stopped"));
    EXPECT_FALSE(opened().generator->imported()->is_whole);

    std::vector<int64_t> left;
    options.on_progress = [&](int64_t done, int64_t total) { return left.emplace_back(total - done) >= 0; };
    EXPECT_EQ(import()->text, whole.text);
    EXPECT_TRUE(std::ranges::is_sorted(left, std::greater()) && left.back() == 0);
    EXPECT_EQ(revision(), expected);
    EXPECT_TRUE(world->generator->imported()->is_whole);
}

TEST_F(ImportedWorldTest, a_backup_has_every_level_and_check_finds_a_damaged_column) {
    write("r.0.0.mca", region_file({{0, camp("stone", 5)}}));
    ASSERT_TRUE(import());
    const std::string first = std::exchange(options.folder, folder.file("copy"));
    ASSERT_TRUE(write_backup(first, options.folder + "/world.db", {})->report.is_sound());
    for (int level = 0; level <= 3; ++level) {
        EXPECT_EQ(block({8, -9, 8}, level), "stone") << level;
    }
    EXPECT_TRUE(world->store->list_chunks()->empty()); // so a start has nothing to load

    world.reset();
    ASSERT_TRUE(sql::Database::open(options.folder + "/world.db", sql::Access::write)
                    ->run("UPDATE imported_columns SET chunks = substr(chunks, 1, 60) WHERE level = 0"));
    EXPECT_THAT(check_world(options.folder + "/world.db")->damaged_imports,
                testing::ElementsAre(HasSubstr("importing again mends it")));
    EXPECT_TRUE(check_world(options.folder + "/world.db")->other_damage.empty()); // so that it can be restored
    ASSERT_TRUE(import());
    EXPECT_TRUE(check_world(options.folder + "/world.db")->is_sound());
}

TEST_F(ImportedWorldTest, what_stands_in_for_a_damaged_column_is_neither_cached_nor_built_on) {
    write("r.0.0.mca", region_file({{0, camp("stone", 5)}}));
    ASSERT_TRUE(import());
    const auto run = [&](const char* statement) {
        world.reset();
        ASSERT_TRUE(sql::Database::open(options.folder + "/world.db", sql::Access::write)->run(statement));
    };
    run("UPDATE imported_columns SET chunks = CAST(X'ff' || chunks AS BLOB) WHERE level = 0");
    EXPECT_TRUE(opened().source->piece({{0, 0, 0}})->piece.damaged);
    EXPECT_THAT(opened().source->column({0, 0, 0})->damaged, testing::IsSupersetOf({-1, 0, 5}));
    EXPECT_TRUE(opened().source->column({0, 9, 9})->damaged.empty());

    run("UPDATE imported_columns SET chunks = substr(chunks, 2) WHERE level = 0"); // as a restore would
    EXPECT_EQ(block({8, -9, 8}), "stone");
}

} // namespace
} // namespace farvox::server
