// Whatever one builder piles up, the others can still join, build, and read the signs next to them.

#include "server/stream/limits.hpp"
#include "server/world/limits.hpp"
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class PiledUp : public testing::Test {
protected:
    // Puts into world.db what would take a builder days.
    void store(Commit commit) {
        sim.run_for(200ms);
        WorldStore& saved = *sim.folder().store;
        ASSERT_TRUE(saved.wait_until_saved(60s));
        commit.sequence = saved.save_status().saved_sequence + 1;
        saved.submit(std::move(commit));
        ASSERT_TRUE(saved.wait_until_saved(60s));
        sim.crash();
        sim.start();
    }

    // The lowest `layers` of each chunk.
    void fill_with_signs(const std::vector<ChunkKey>& chunks, int layers) {
        Cells cells{};
        std::fill_n(cells.begin(), layers * chunk_area, sim.state("sign"));
        Commit commit;
        for (const ChunkKey key : chunks) {
            commit.chunks.push_back({key, share(Chunk::from_cells(cells)), KeyHash()(key)});
            for (int cell = 0; cell < layers * chunk_area; ++cell) {
                commit.block_data.push_back(
                    {key.block(LocalPos::from_index(cell)), BlockData{BlockDataKind::text, "mine"}});
            }
        }
        store(std::move(commit));
    }

    static size_t signs_within(const Client& client, BlockPos centre, int32_t blocks) {
        return std::ranges::count_if(client.world().signs(), [&](const auto& sign) {
            const auto [x, y, z] = sign.first;
            return std::max({std::abs(x - centre.x), std::abs(y - centre.y), std::abs(z - centre.z)}) <= blocks;
        });
    }

    void write_own_sign(Client& client, BlockPos pos) {
        ASSERT_EQ(sim.outcome(client, client.set_block(pos, sim.state("sign"))), Outcome::accepted);
        ASSERT_EQ(sim.outcome(client, client.write_sign(pos, "hello")), Outcome::accepted);
        EXPECT_EQ(client.world().signs().at(pos), "hello");
    }

    Simulation sim;
};

TEST_F(PiledUp, SignsAboveTheSpawnLockNobodyOut) {
    std::vector<ChunkKey> chunks;
    for (int32_t column = 0; column < 65; ++column) {
        chunks.push_back({0, column % 9 - 4, chunk_of(stage_spawn).y + 1, column / 9 - 4});
    }
    fill_with_signs(chunks, 4);

    Client& ada = sim.join("ada", {.distance = 192, .detail = 192, .depth = 16});
    write_own_sign(ada, near_spawn(2, 0, 0));
    sim.run_for(2s);
    ASSERT_EQ(ada.phase(), Phase::playing) << ada.closure().text;
    EXPECT_LE(ada.world().signs().size(), limits::streamed_signs);
    EXPECT_GE(ada.world().signs().size(), limits::streamed_signs / 2);

    const Client& bob = sim.join("bob");
    EXPECT_TRUE(sim.run_until([&] { return bob.world().signs().contains(near_spawn(2, 0, 0)); }, 1s));
}

TEST_F(PiledUp, AFullColumnKeepsNobodyFromFillingAChestInIt) {
    fill_with_signs({chunk_of(near_spawn(0, 500, 0))}, 5);
    sim.stop();
    sim.settings.mode = GameMode::survival;
    sim.start();

    Client& ada = sim.join("ada");
    const BlockPos chest = near_spawn(2, 0, 0);
    ASSERT_TRUE(sim.game().set_block(chest, sim.state("chest")));
    ASSERT_TRUE(sim.game().give("ada", "brick", 5));
    ASSERT_TRUE(sim.run_until([&] { return !ada.inventory()[0].empty(); }));
    ASSERT_EQ(sim.outcome(ada, ada.use_block(chest)), Outcome::accepted);
    EXPECT_EQ(sim.outcome(ada, ada.move_items(0, other_side, 5)), Outcome::accepted);
}

TEST_F(PiledUp, AmidSignsAPlayerHoldsTheNearestWhereverTheyGo) {
    const ChunkKey first = chunk_of({64, 2048, 0});
    fill_with_signs({first, first.beside(Face::east)}, chunk_size);
    Client& ada = sim.join("ada");
    ada.set_input({.fly = true});

    for (const BlockPos place : {first.block({8, 16, 16}), first.beside(Face::east).block({23, 9, 20})}) {
        sim.teleport(ada, "ada", place);
        sim.run_for(2s);
        EXPECT_EQ(signs_within(ada, place, 6), 13 * 13 * 13);
        EXPECT_LE(ada.world().signs().size(), limits::streamed_signs);
    }

    const BlockPos beside = block_at(ada.self().body().position).beside(Face::east);
    ASSERT_TRUE(sim.game().set_sign(beside, "changed"));
    ASSERT_TRUE(sim.game().set_block(beside.beside(Face::east), air));
    sim.run_for(200ms);
    EXPECT_EQ(ada.world().signs().at(beside), "changed");
    EXPECT_FALSE(ada.world().signs().contains(beside.beside(Face::east)));
}

TEST_F(PiledUp, AColumnThatFillsUpWhileItIsWatchedLosesNoSign) {
    const Client& ada = sim.join("ada");
    sim.fill({0, 2020, 0}, {31, 2020, 31}, "sign");
    for (int32_t cell = 0; cell < 3 * static_cast<int32_t>(limits::data_with_column); ++cell) {
        ASSERT_TRUE(sim.game().set_sign({cell % chunk_size, 2020, cell / chunk_size}, std::to_string(cell)));
        sim.run_for(cell % 16 == 0 ? 5ms : 0ms);
    }
    sim.run_for(500ms);
    EXPECT_EQ(ada.world().signs().size(), 3 * limits::data_with_column);
    EXPECT_EQ(sim.difference_from_server(ada), "");

    sim.stop();
    sim.start();
    const Client& bob = sim.join("bob");
    sim.run_for(1s);
    EXPECT_EQ(sim.difference_from_server(bob), "");
}

TEST_F(PiledUp, AViewThatTakesOverHalfOfAClientsMemoryLosesDetailAndKeepsItsReach) {
    const ViewSettings view{.distance = 256, .detail = 256, .depth = 16};
    const size_t most_bytes = sim.join("roomy", view).world().held_bytes() * 3 / 2;

    const Client& ada = sim.connect(identity_of("ada"), {.name = "ada", .view = view, .max_world_bytes = most_bytes});
    ASSERT_TRUE(sim.run_until([&] { return ada.joined() && ada.view().settings.detail < view.detail; }, 10s));
    sim.run_for(5s);
    EXPECT_EQ(ada.phase(), Phase::playing) << ada.closure().text;
    EXPECT_TRUE(ada.progress().complete());
    EXPECT_LE(ada.world().held_bytes(), most_bytes / 2);
    EXPECT_EQ(ada.view().settings.distance, view.distance);
}

TEST_F(PiledUp, AFloorThatSinksAndRisesSendsItsChunksOnce) {
    const BlockPos cover = near_spawn(5, -1, 0);
    sim.fill({cover.x, -600, cover.z}, cover.beside(Face::down), "air");
    const Client& ada = sim.join("ada");
    const auto bytes_to_open_and_close = [&] {
        const uint64_t before = ada.link_stats().bytes_received;
        for (const StateId state : {air, sim.state("stone")}) {
            FARVOX_ASSERT(sim.game().set_block(cover, state));
            sim.run_for(50ms);
        }
        return ada.link_stats().bytes_received - before;
    };
    const uint64_t first = bytes_to_open_and_close();
    EXPECT_LT(bytes_to_open_and_close(), first / 4);
    sim.run_for(300ms);
    EXPECT_EQ(sim.difference_from_server(ada), "");
}

TEST_F(PiledUp, AColumnOfMegabytesComesWithinTheBudgetAndWithTheEditsMadeMeanwhile) {
    std::minstd_rand random(1);
    Commit commit;
    for (int32_t y = 4; y <= highest_chunk(0); ++y) {
        Cells cells{};
        std::ranges::generate(cells, [&] { return random() % sim.game().registry().size(); });
        const ChunkKey key{0, -1, y, 0};
        commit.chunks.push_back({key, share(Chunk::from_cells(cells)), KeyHash()(key)});
    }
    store(std::move(commit));
    sim.network.quality.delay = 20ms;

    // The tower's column is in view, and another builder goes on with it all the while.
    const Client& ada = sim.connect("ada");
    int edits = 0;
    size_t backlog = 0;
    const auto has_it = [&] {
        const BlockPos pos{-1 - edits % chunk_size, 100, edits / chunk_size % chunk_size};
        FARVOX_ASSERT(sim.game().set_block(pos, sim.state(edits++ % 3 == 0 ? "brick" : "glass")));
        for (const auto& [peer, player] : sim.game().players()) {
            const bool is_past_catalogue = ada.link_stats().bytes_received > limits::mib / 2;
            backlog = std::max(backlog, is_past_catalogue ? sim.link().stats(peer).unacknowledged_bytes : 0);
        }
        return ada.phase() == Phase::closed || (ada.joined() && ada.progress().complete());
    };
    ASSERT_TRUE(sim.run_until(has_it));
    ASSERT_EQ(ada.phase(), Phase::playing) << ada.closure().text;
    EXPECT_GT(ada.link_stats().bytes_received, 3 * limits::mib);
    EXPECT_LT(backlog, 2 * limits::max_send_window_bytes);
    sim.run_for(300ms);
    EXPECT_EQ(sim.difference_from_server(ada), "");
}

} // namespace
} // namespace farvox
