#include "server/store/terrain/terrain_store.hpp"

#include "common/base/temporary_folder.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <random>

namespace farvox::server {
namespace {

constexpr uint64_t cap_bytes = 2 * limits::mib;

TerrainEntry entry_for(int32_t number) {
    std::mt19937 random(static_cast<uint32_t>(number));
    Bytes blob(random() % 2000);
    std::ranges::generate(blob, std::ref(random));
    return {{1, {2, number, -3, 4}}, 5, blob};
}

class Terrain : public testing::Test {
protected:
    void reopen(uint64_t fingerprint = 1) {
        store.reset();
        store = std::make_unique<TerrainStore>(
            folder.path(), fingerprint, TerrainStoreOptions{cap_bytes, [this] { return world_cannot_save.load(); }});
    }

    void SetUp() override { reopen(); }

    // Gives the bytes stored.
    size_t fill(int32_t first, int32_t count) {
        std::vector<TerrainEntry> entries;
        size_t bytes = 0;
        for (int32_t number = first; number < first + count; ++number) {
            entries.push_back(entry_for(number));
            bytes += entries.back().blob.size();
        }
        EXPECT_TRUE(store->put_now(entries));
        return bytes;
    }

    bool holds(int32_t number) {
        const TerrainEntry entry = entry_for(number);
        const std::optional<Bytes> found = store->get(entry.key, entry.stamp);
        EXPECT_TRUE(!found || *found == entry.blob) << number;
        return found.has_value();
    }

    TemporaryFolder folder;
    std::string path = folder.file("terrain.db");
    std::atomic<bool> world_cannot_save = false;
    std::unique_ptr<TerrainStore> store;
};

TEST_F(Terrain, AnEntryNeedsItsKindItsStampAndItsGenerator) {
    const TerrainEntry entry = entry_for(0);
    store->put(entry);
    reopen();
    EXPECT_TRUE(holds(0));
    EXPECT_FALSE(store->get(entry.key, entry.stamp + 1));
    EXPECT_FALSE(store->get({0, entry.key.key}, entry.stamp));
    reopen(2);
    EXPECT_FALSE(holds(0));
}

TEST_F(Terrain, IsLittleLargerThanItsBlobs) {
    const size_t bytes = fill(0, 1500);
    store.reset();
    EXPECT_LT(std::filesystem::file_size(path), bytes * 6 / 5);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
}

TEST_F(Terrain, TheOldestEntriesMakeRoom) {
    for (int32_t first = 0; first < 8000; first += 100) {
        fill(first, 100);
    }
    EXPECT_FALSE(holds(0));
    EXPECT_TRUE(holds(7000));
    store.reset();
    EXPECT_LT(std::filesystem::file_size(path), cap_bytes * 11 / 10);
}

TEST_F(Terrain, DamageAnywhereGivesMissesAndHeals) {
    fill(0, 200);
    store.reset();
    const std::string intact = *read_file(path, cap_bytes);
    for (size_t offset = 0; offset < intact.size(); offset += 8192) {
        store.reset();
        ASSERT_TRUE(write_file(path, std::string(intact).replace(offset, 40, 40, '\x55'), Durability::cached));
        reopen();
        for (int32_t number = 0; number < 200; ++number) {
            holds(number);
        }
        fill(0, 200);
        EXPECT_TRUE(holds(0) && holds(199)) << offset;
    }
}

TEST_F(Terrain, OutlivesAnAttemptToDeleteItWhileOpen) {
    fill(0, 1);
    std::error_code refused_by_windows;
    std::filesystem::remove(path, refused_by_windows);
    fill(1, 1);
    reopen();
    EXPECT_TRUE(holds(1));
}

// As under a quota, which the disk's free room does not show.
TEST_F(Terrain, GivesItsFilesBackWhileTheWorldCannotSave) {
    fill(0, 100);
    world_cannot_save = true;
    EXPECT_FALSE(store->put_now(std::array{entry_for(100)}));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    EXPECT_FALSE(holds(0));

    world_cannot_save = false;
    fill(0, 1);
    EXPECT_TRUE(holds(0));
}

} // namespace
} // namespace farvox::server
