// What a server does for hours must not make it hold more and more. tests/e2e/test_soak.py watches the whole process.
#include "common/base/temporary_folder.hpp"
#include "protocol/net/enet_memory.hpp"
#include "server/store/world/world_store.hpp"

#include <enet/enet.h>
#include <gtest/gtest.h>
#include <malloc.h>

namespace farvox::server {
namespace {

size_t heap_in_use() {
    return mallinfo2().uordblks;
}

TEST(Creep, PacketsOfAnySizeLeaveNothingBehind) {
    ASSERT_TRUE(start_enet());
    const auto send_each_size = [] {
        for (size_t bytes = 1; bytes < 2000; ++bytes) {
            enet_packet_destroy(enet_packet_create(nullptr, bytes, 0));
        }
    };
    send_each_size();

    const size_t before = heap_in_use();
    for (int round = 0; round < 50; ++round) {
        send_each_size();
    }
    EXPECT_LE(heap_in_use(), before + 16 * limits::kib);
}

TEST(Creep, TheWriterDoesNotGrowWithTheWorld) {
    const TemporaryFolder folder;
    const std::unique_ptr<WorldStore> store = *WorldStore::open(folder.path(), {});
    uint64_t sequence = 0;
    const auto save_100_kb = [&] {
        Commit commit{.sequence = ++sequence};
        for (int32_t x = 0; x < 100; ++x) {
            commit.pending_updates.push_back({{0, x, 0, static_cast<int32_t>(sequence)}, std::string(1000, 'u')});
        }
        store->submit(std::move(commit));
        EXPECT_TRUE(store->wait_until_saved(std::chrono::seconds(60)));
    };
    save_100_kb();

    const size_t before = heap_in_use();
    for (int round = 0; round < 20; ++round) {
        save_100_kb();
    }
    EXPECT_LE(heap_in_use(), before + 512 * limits::kib);
}

} // namespace
} // namespace farvox::server
