#include "server/store/world/world_store.hpp"

#include "common/base/temporary_folder.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "server/store/sql/migrations.hpp"
#include "server/store/world/world_check.hpp"
#include "tests/support/system.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace farvox::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr uint64_t high_bits = 0xFEDC'BA98'7654'3210;

class World : public testing::Test {
protected:
    void reopen() {
        store.reset();
        store = *WorldStore::open(folder.path(), {.seed = 2});
    }

    void save(Commit commit) {
        store->submit(std::move(commit));
        ASSERT_TRUE(store->wait_until_saved(60s));
    }

    StateId stored_state(ChunkKey key) { return decode_chunk((*store->load_chunk(key))->blob, 100)->at({}); }

    TemporaryFolder folder;
    std::unique_ptr<WorldStore> store = *WorldStore::open(folder.path(), {high_bits, 3, {{"a.toml", {"x\0y", 3}}}});
};

TEST_F(World, ItsOriginIsFixedAtCreation) {
    const uint64_t salt = store->origin().stamp_salt;
    reopen();
    EXPECT_EQ(store->origin().seed, high_bits);
    EXPECT_EQ(store->origin().generator_version, 3U);
    EXPECT_EQ(store->origin().generator_data.at("a.toml"), std::string("x\0y", 3));
    EXPECT_EQ(store->origin().stamp_salt, salt);
    EXPECT_NE((*WorldStore::open(folder.file("other"), {high_bits}))->origin().stamp_salt, salt);
}

TEST_F(World, StatesKeepTheirNumbersWhenBlocksAreReorderedOrRemoved) {
    using Texts = std::vector<std::string>;
    ASSERT_TRUE(store->register_states(Texts{"stone", "air", "dirt"}));
    reopen();
    EXPECT_THAT(*store->register_states(Texts{"sand", "stone"}), ElementsAre("air", "stone", "dirt", "sand"));
}

TEST_F(World, ClosingSavesWhatIsQueued) {
    const ChunkKey key{0, -31'250'000, -128, 31'249'999};
    const BlockPos sign{-1, 5, 32};
    store->submit({.sequence = 1,
                   .chunks = {{key, share(Chunk(7)), high_bits}},
                   .block_data = {{sign, BlockData{BlockDataKind::text, "'); DROP TABLE chunks; --"}}},
                   .players = {{"Änne", {9}, {1e9 - 0.25, 2, 3}, -4, 5, true}},
                   .clock = 77});
    reopen();

    EXPECT_EQ(stored_state(key), 7);
    EXPECT_EQ((*store->load_chunk(key))->stamp, high_bits);
    EXPECT_FALSE(*store->load_chunk({}));
    EXPECT_EQ(store->load_block_data(-1, 1)->at(0).position, sign);
    EXPECT_EQ(store->load_block_data(-1, 1)->at(0).data.bytes, "'); DROP TABLE chunks; --");
    EXPECT_EQ(*store->load_clock(), 77);

    const StoredPlayer player = **store->find_player("äNNE");
    EXPECT_EQ(player.name, "Änne");
    EXPECT_EQ(player.key[0], 9);
    EXPECT_EQ(player.position[0], 1e9 - 0.25);
    EXPECT_TRUE(player.flying);

    save({.sequence = 1, .block_data = {{sign, std::nullopt}}});
    EXPECT_TRUE(store->load_block_data(-1, 1)->empty());
}

TEST_F(World, ListsTheChunksOfARangeWithTheirLatestStamps) {
    Commit commit{.sequence = 1};
    for (int index = 0; index < 25; ++index) {
        commit.chunks.push_back({{0, index / 5 - 2, 0, index % 5 - 2}, share(Chunk(1)), 1});
    }
    save(commit);
    save({.sequence = 2, .chunks = {{{0, -1, 0, 1}, share(Chunk(2)), 9}}});

    const std::vector<ChunkStamp> listed = *store->list_chunks({.min_x = -1, .min_z = 1, .max_x = 1, .max_z = 1});
    ASSERT_EQ(listed.size(), 3U);
    EXPECT_EQ(listed[0].key, (ChunkKey{0, -1, 0, 1}));
    EXPECT_EQ(listed[0].stamp, 9U);
    EXPECT_EQ(store->list_chunks()->size(), 25U);
}

TEST_F(World, AFailedCommitIsKeptUntilTheDiskWorksAndNewerOnesWin) {
    const ChunkKey first{0, 1, 0, 0};
    const ChunkKey second{0, 2, 0, 0};
    SaveStatus failing;
    with_broken_disk([&] {
        store->submit({.sequence = 1, .chunks = {{first, share(Chunk(1))}, {second, share(Chunk(1))}}});
        for (int attempt = 0; attempt < 6000 && !store->save_status().error; ++attempt) {
            std::this_thread::sleep_for(10ms);
        }
        store->submit({.sequence = 2, .chunks = {{second, share(Chunk(2))}}});
        failing = store->save_status();
    });
    ASSERT_TRUE(failing.error);
    EXPECT_THAT(failing.error->message, HasSubstr("world.db"));
    EXPECT_EQ(failing.error->code, ErrorCode::io);
    EXPECT_EQ(failing.saved_sequence, 0U);

    ASSERT_TRUE(store->wait_until_saved(60s));
    EXPECT_EQ(store->save_status().saved_sequence, 2U);
    EXPECT_FALSE(store->save_status().error);
    EXPECT_EQ(stored_state(first), 1);
    EXPECT_EQ(stored_state(second), 2);
}

TEST_F(World, APlayerIsWhereTheNewestMoveOrRecordSays) {
    const auto ada = std::make_shared<const std::string>("ada");
    const auto bob = std::make_shared<const std::string>("bob");
    with_broken_disk([&] {
        store->submit({.sequence = 1, .players = {{.name = "Ada", .health = 7, .bed = BlockPos()}, {.name = "Bob"}}});
        store->submit({.sequence = 2, .moves = {{ada, {1, 2, 3}, 4}, {bob, {5, 6, 7}}}});
        store->submit({.sequence = 3, .players = {{.name = "Bob", .position = {8, 9, 10}}}});
    });
    reopen();
    const StoredPlayer moved = **store->find_player("ada");
    EXPECT_THAT(moved.position, ElementsAre(1, 2, 3));
    EXPECT_EQ(moved.yaw, 4);
    EXPECT_EQ(moved.health, 7);
    EXPECT_EQ(moved.bed, BlockPos());
    EXPECT_THAT((*store->find_player("bob"))->position, ElementsAre(8, 9, 10));
    EXPECT_FALSE((*store->find_player("bob"))->bed);
}

TEST_F(World, WhatAnOutsideProgramPutIntoTheFileIsNotRun) {
    const std::string path = folder.file("world.db");
    sql::Database outside = *sql::Database::open(path, sql::Access::write);
    ASSERT_TRUE(outside.run_script("CREATE TRIGGER t AFTER UPDATE ON world BEGIN DELETE FROM states; END"));
    save({.sequence = 1, .clock = 5});
    EXPECT_TRUE(check_world(path)->is_sound());

    ASSERT_TRUE(outside.run_script("DROP TABLE chunks; CREATE VIEW chunks (x, y, z, slices) AS "
                                   "WITH RECURSIVE endless (n) AS (SELECT 1 UNION ALL SELECT n FROM endless) "
                                   "SELECT n, n, n, n FROM endless WHERE n = 0"));
    EXPECT_FALSE(check_world(path)->is_sound());
}

TEST_F(World, ACheckNamesAMissingTable) {
    const std::string path = folder.file("world.db");
    ASSERT_TRUE(sql::Database::open(path, sql::Access::write)->run_script("DROP TABLE players"));
    EXPECT_THAT(check_world(path)->other_damage, ElementsAre(HasSubstr("lacks the table players")));
}

TEST_F(World, AChunkOutsideTheWorldIsNotListed) {
    save({.sequence = 1, .chunks = {{{0, 0, 999, 0}, share(Chunk(1)), 1}, {{}, share(Chunk(1)), 1}}});
    EXPECT_EQ(store->list_chunks()->size(), 1U);
}

TEST(Database, SaysSoWhereItCannotHaveALog) {
    EXPECT_THAT(sql::Database::in_memory()->use_write_ahead_log().error().message, HasSubstr("write-ahead log"));
}

TEST_F(World, ASecondOpenerIsRefused) {
    EXPECT_THAT(WorldStore::open(folder.path(), {}).error().message, HasSubstr("in use by another"));
}

TEST_F(World, ANewerOrForeignFileIsRefusedUntouched) {
    store.reset();
    const std::string path = folder.file("world.db");
    const auto expect_refusal = [&](const std::string& cause) {
        const std::string before = *read_file(path, limits::mib);
        EXPECT_THAT(WorldStore::open(folder.path(), {}).error().message, HasSubstr(cause));
        EXPECT_TRUE(*read_file(path, limits::mib) == before);
        EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
    };

    ASSERT_TRUE(sql::Database::open(path, sql::Access::write)->run_script("PRAGMA user_version = 99"));
    expect_refusal("has format 99");
    ASSERT_TRUE(sql::Database::open(path, sql::Access::write)->run_script("PRAGMA application_id = 5"));
    expect_refusal("is not a Farvox world");
    ASSERT_TRUE(write_file(path, std::string(5000, 'x')));
    expect_refusal("not a database");
}

TEST(Migrations, RunOnceEachAndAFailureChangesNothing) {
    const TemporaryFolder folder;
    sql::Database file = *sql::Database::open(folder.file("a.db"), sql::Access::write);
    const std::array scripts{"CREATE TABLE t (n)", "UPDATE t SET n = n + 1", "UPDATE t SET n = n * 10", "nonsense"};
    const auto migrate_to = [&](size_t version) {
        return migrate(file, {"a test", 1, std::span(scripts).first(version)},
                       [&] { return file.run("INSERT INTO t VALUES (1)"); });
    };

    ASSERT_TRUE(migrate_to(1));
    EXPECT_FALSE(migrate_to(4));
    EXPECT_EQ(*file.integer("SELECT n FROM t"), 1);
    ASSERT_TRUE(migrate_to(3));
    ASSERT_TRUE(migrate_to(3));
    EXPECT_EQ(*file.integer("SELECT sum(n) FROM t"), 20);
}

} // namespace
} // namespace farvox::server
