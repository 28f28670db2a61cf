#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

#include <fstream>

namespace farvox {
namespace {

constexpr ViewSettings far_view{.distance = 256, .detail = 64, .depth = 48};

int32_t ground_height(Simulation& sim, int32_t x, int32_t z) {
    const BlockPos pos{x, 0, z};
    return sim.folder().generator->column(column_of(pos)).record->sky_height[local_of(pos).column_index()];
}

StateId coarse_cell(const Column& column, BlockPos pos) {
    return column.at(chunk_of(pos, column.key.level).y, local_of(pos, column.key.level)).value_or(air);
}

Column saved_column(Simulation& sim, BlockPos pos, int level) {
    return sim.folder().source->column(column_of(pos, level))->column;
}

TEST(FarDetail, IsGrantedUpToTheServersBoundOnJoiningAndLater) {
    Simulation sim(1, {.max_far_detail = 96, .spawn = stage_spawn});
    Client& ada = sim.join("ada", {.distance = 256, .detail = 64, .depth = 32, .far_detail = 2000});
    EXPECT_EQ(ada.view().settings.far_detail, 96);
    sim.run_for(3s); // until the stage has reached the far levels
    EXPECT_EQ(sim.difference_from_server(ada), "");

    ada.set_view({.distance = 256, .detail = 64, .depth = 32, .far_detail = 72});
    sim.run_for(1s);
    EXPECT_EQ(ada.view().settings.far_detail, 72);
    ada.set_view({.distance = 256, .detail = 64, .depth = 32, .far_detail = 500});
    sim.run_for(1s);
    EXPECT_EQ(ada.view().settings.far_detail, 96);
}

class Convergence : public testing::TestWithParam<uint32_t> {};

// Pits sink floors and roofs raise them, while the players join, fly about and race for the same cells.
TEST_P(Convergence, EveryClientEndsWithTheServersWorldAtEveryLevel) {
    std::mt19937 random(GetParam());
    const auto pick = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    Simulation sim(GetParam(), {});
    sim.network.quality = {.delay = 60ms, .jitter = 40ms, .loss = 0.05};
    const BlockPos spawn = sim.folder().generator->spawn();
    const std::array<std::string, 3> names{"ada", "bob", "cat"};
    const std::array<std::string_view, 4> materials{"air", "air", "brick", "glass"};

    std::array<Client*, 3> clients{};
    for (int round = 0; round < 60; ++round) {
        const size_t who = pick(0, 2);
        if (clients[who] == nullptr || pick(0, 9) == 0) {
            if (clients[who] != nullptr) {
                sim.disconnect(*clients[who]);
            }
            clients[who] = &sim.connect(names[who], far_view, who != 0);
        } else if (clients[who]->joined() && pick(0, 2) == 0) {
            clients[who]->set_input({.fly = true});
            const BlockPos target{spawn.x + pick(-60, 60), spawn.y + pick(-90, 20), spawn.z + pick(-60, 60)};
            static_cast<void>(sim.game().teleport(names[who], pick(0, 1) == 0 ? spawn : target));
        }

        const BlockPos corner{spawn.x + pick(-40, 40), spawn.y + pick(-120, 0), spawn.z + pick(-40, 40)};
        const int top = pick(0, 1) == 0 ? spawn.y + 60 : corner.y + pick(0, 3);
        sim.fill(corner, {corner.x + pick(0, 20), top, corner.z + pick(0, 20)}, materials[pick(0, 3)]);
        for (Client* client : clients) {
            if (client != nullptr && client->joined()) {
                client->set_block({spawn.x + 2, spawn.y + 1, spawn.z}, sim.state(materials[pick(0, 3)]));
            }
        }
        sim.run_for(pick(0, 200) * 1ms);
    }

    for (Client* client : clients) {
        ASSERT_TRUE(sim.run_until([&] { return client->joined(); }));
        client->set_input({.fly = true});
    }
    sim.run_for(6s);
    for (Client* client : clients) {
        ASSERT_EQ(client->phase(), Phase::playing) << client->closure().text;
        const auto agrees = [&] {
            return client->progress().complete() && sim.difference_from_server(*client).empty();
        };
        for (int wait = 0; wait < 20 && !agrees(); ++wait) {
            sim.run_for(3s); // nature may still be at work, as on the crowns of felled trees
        }
        EXPECT_TRUE(client->progress().complete());
        EXPECT_EQ(sim.difference_from_server(*client), "");
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Convergence, testing::Range(1U, seed_count() + 1));

TEST(Streaming, TheGroundComesFirstAndThenTheHorizon) {
    Simulation sim(1, {});
    sim.network.quality.delay = 50ms;
    Client& ada = sim.connect("ada", {.distance = 1024, .detail = 128, .depth = 48});

    ASSERT_TRUE(sim.run_until([&] { return ada.joined() && ada.progress().ground; }));
    EXPECT_FALSE(ada.progress().horizon);
    ASSERT_TRUE(sim.run_until([&] { return ada.progress().horizon; }));
    EXPECT_LT(ada.progress().loaded, ada.progress().wanted * 2 / 3);
    EXPECT_TRUE(sim.run_until([&] { return ada.progress().complete(); }));
}

TEST(Streaming, BothSidesUnloadBehindAFlight) {
    Simulation sim;
    Client& ada = sim.join("ada", far_view);
    const size_t at_rest = ada.world().columns().size();

    ada.set_input({.forward = Input::full, .fly_speed = 100, .fly = true});
    sim.run_for(8s);
    EXPECT_LT(ada.self().body().position.z, -700);
    EXPECT_LT(ada.world().columns().size(), at_rest * 3 / 2);
    EXPECT_EQ(ada.world().block(stage_spawn), std::nullopt);

    sim.disconnect(ada);
    sim.run_for(35s);
    EXPECT_EQ(sim.game().stats().resident_columns, 0);
    EXPECT_EQ(sim.game().stats().cached_piece_bytes, 0);
}

TEST(Streaming, AStalledClientHoldsUpNobodyAndCatchesUp) {
    Simulation sim;
    Client& slow = sim.join("slow");
    Client& ada = sim.join("ada");
    sim.stall(&slow);

    // Far more changes than the link's backlog may hold.
    for (size_t round = 0; round < limits::max_backlog_bytes / 4000; ++round) {
        sim.fill({0, 2010, 0}, {31, 2010, 31}, round % 2 == 0 ? "brick" : "air");
        sim.run_for(5ms);
    }
    EXPECT_EQ(sim.outcome(ada, ada.set_block({18, 2000, 16}, sim.state("glass"))), Outcome::accepted);

    sim.stall(nullptr);
    sim.run_for(2s);
    EXPECT_EQ(slow.phase(), Phase::playing);
    EXPECT_EQ(sim.difference_from_server(slow), "");
}

TEST(FarLevels, ATowerShowsHoweverItLiesOnTheGrid) {
    Simulation sim;
    for (const int32_t offset : {0, 3, 12, 28}) {
        const BlockPos foot{4096 + offset * 1025, 1000 + offset, -4096 + offset};
        sim.fill(foot, {foot.x + 7, foot.y + 99, foot.z + 7}, "brick");
        sim.run_for(200ms);
        for (int level = 1; level <= 5; ++level) {
            const BlockPos middle{foot.x + 4, foot.y + 50, foot.z + 4};
            EXPECT_EQ(coarse_cell(saved_column(sim, middle, level), middle), sim.state("brick"))
                << offset << " " << level;
        }
    }
}

TEST(FarLevels, AQuarryShowsAndNothingElseChanges) {
    Simulation sim(1, {});
    const BlockPos spawn = sim.folder().generator->spawn();
    const BlockPos low{spawn.x & ~127, ground_height(sim, spawn.x, spawn.z) - 150, spawn.z & ~127};
    sim.fill(low, {low.x + 63, low.y + 600, low.z + 63}, "air");
    sim.run_for(200ms);

    for (int level = 1; level <= 4; ++level) {
        const Column dug = saved_column(sim, low, level);
        const Column untouched = sim.folder().generator->column(dug.key);
        const LocalPos first = local_of(low, level);
        for (int index = 0; index < chunk_area; ++index) {
            const LocalPos cell = LocalPos::from_index(index);
            const int width = 64 >> level;
            if (cell.x >= first.x && cell.x < first.x + width && cell.z >= first.z && cell.z < first.z + width) {
                // A cave's lake may pour in.
                const int32_t top = dug.record->sky_height[index];
                const auto on_top = dug.at(top >> chunk_shift, {cell.x, top & (chunk_size - 1), cell.z});
                ASSERT_TRUE(top <= low.y >> level || sim.game().registry()[on_top.value_or(air)].is_wet())
                    << level << " " << index;
                continue;
            }
            if (cell.x >= first.x - 1 && cell.x <= first.x + width && cell.z >= first.z - 1 &&
                cell.z <= first.z + width) {
                continue; // its rim is made from the blocks too
            }
            for (int32_t height = untouched.floor * chunk_size; height < (low.y + 600) >> level; ++height) {
                const LocalPos at{cell.x, height & (chunk_size - 1), cell.z};
                ASSERT_EQ(dug.at(height >> chunk_shift, at), untouched.at(height >> chunk_shift, at));
            }
        }
    }
}

TEST(FarLevels, ABuildReachesADistantViewerWithinFiveSecondsAndOutlivesTheTerrainFile) {
    Simulation sim;
    const BlockPos tower{stage_spawn.x + 200, 1500, stage_spawn.z};
    const auto shown_to = [&](const Client& client) {
        return coarse_cell(*client.world().column(column_of(tower, 2)), tower);
    };
    Client& ada = sim.join("ada", far_view);

    sim.fill(tower, {tower.x + 7, tower.y + 99, tower.z + 7}, "brick");
    EXPECT_TRUE(sim.run_until([&] { return shown_to(ada) == sim.state("brick"); }, 5s));

    sim.stop();
    ASSERT_TRUE(std::filesystem::remove(sim.world_path() + "/terrain.db"));
    sim.start();
    EXPECT_EQ(shown_to(sim.join("bob", far_view)), sim.state("brick"));
}

uint64_t bytes_to_join(Simulation& sim, ViewSettings view = far_view) {
    Client& ada = sim.join("ada", view, true);
    const uint64_t bytes = ada.link_stats().bytes_received;
    sim.run_for(1500ms); // for the latest edits to reach the far levels
    EXPECT_EQ(sim.difference_from_server(ada), "");
    sim.disconnect(ada);
    return bytes;
}

TEST(Cache, ASecondJoinSendsOnlyWhatChanged) {
    Simulation sim;
    const ViewSettings view{.distance = 512, .detail = 128, .depth = 48};
    const uint64_t first = bytes_to_join(sim, view);
    sim.fill({100, 1500, 0}, {110, 1510, 10}, "brick");
    sim.run_for(2s);

    EXPECT_LT(bytes_to_join(sim, view), first / 5);
}

TEST(Cache, ShowsNothingWrongAfterTheWorldIsReplacedByAnOlderCopy) {
    Simulation sim;
    sim.stop();
    std::filesystem::copy(sim.world_path(), sim.world_path() + ".old");
    sim.start();
    sim.fill({60, 2000, 0}, {70, 2010, 10}, "brick");
    sim.run_for(2s);
    bytes_to_join(sim);

    // As many edits as before, in the same chunks, so that a counter would agree.
    sim.stop();
    std::filesystem::remove_all(sim.world_path());
    std::filesystem::rename(sim.world_path() + ".old", sim.world_path());
    sim.start();
    sim.fill({60, 2000, 0}, {70, 2010, 10}, "glass");
    sim.run_for(2s);
    bytes_to_join(sim);
}

TEST(Cache, DamageCostsBytesAndNothingElse) {
    Simulation sim;
    bytes_to_join(sim);
    const uint64_t warm = bytes_to_join(sim);

    std::mt19937 random(1);
    for (const auto& entry : std::filesystem::directory_iterator(sim.cache_path("ada"))) {
        std::fstream file(entry.path(), std::ios::in | std::ios::out | std::ios::binary);
        for (int n = 0; n < 40 && entry.is_regular_file() && entry.file_size() > 0; ++n) {
            file.seekp(static_cast<std::streamoff>(random() % entry.file_size())).put(static_cast<char>(random()));
        }
    }
    EXPECT_GT(bytes_to_join(sim), warm * 3 / 2);
    EXPECT_LT(bytes_to_join(sim), warm * 11 / 10);
}

TEST(Cache, StaysWithinItsSizeAndKeepsWhatIsInUse) {
    const TemporaryFolder folder;
    PieceCache cache(folder.path(), 1, 100'000);
    const auto piece = [](int32_t x) { return StampedPiece{{{0, x, 0}}, 5}; };
    for (int32_t x = 0; x < 1000; ++x) {
        cache.put(piece(x), Bytes(1000, static_cast<uint8_t>(x)));
        ASSERT_EQ(cache.get(piece(0)), Bytes(1000, 0));
    }

    uintmax_t size = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        size += entry.file_size();
    }
    EXPECT_LE(size, 100'000);
    EXPECT_EQ(cache.get(piece(1)), std::nullopt);
    EXPECT_EQ(cache.get({piece(999).key, 6}), std::nullopt);
    EXPECT_EQ(PieceCache(folder.path(), 2).get(piece(999)), std::nullopt);
}

} // namespace
} // namespace farvox
