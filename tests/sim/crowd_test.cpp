// How changes reach those who see them: in few packets, in order, and with no wait for whoever made them.

#include "common/voxel/column_codec.hpp"
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

constexpr ViewSettings least_view{.distance = 16, .detail = 64, .depth = 16};

class Crowd : public testing::TestWithParam<size_t> {
protected:
    Crowd() {
        for (size_t number = 0; number < GetParam(); ++number) {
            clients.push_back(&sim.connect(fmt::format("p{}", number), least_view));
            sim.run_for(10ms);
        }
        const auto is_in = [](const Client* client) { return client->joined() && client->progress().complete(); };
        FARVOX_ASSERT(sim.run_until([&] { return std::ranges::all_of(clients, is_in); }));
        sim.run_for(200ms);
    }

    uint64_t packets_to(const Client& client) {
        const auto& players = sim.game().players();
        const auto is_theirs = [&](const auto& entry) { return entry.second.info.id == client.welcome().player; };
        return sim.link().stats(std::ranges::find_if(players, is_theirs)->first).reliable_packets_sent;
    }

    // 800 edits a second, over few cells of two columns, so that many overwrite each other.
    int edit_for(Duration duration) {
        const std::array states{air, sim.state("brick"), sim.state("glass")};
        int changes = 0;
        for (const TimePoint end = sim.now() + duration; sim.now() < end; sim.run_for(5ms)) {
            for (int count = 0; count < 4; ++count, ++changes) {
                const BlockPos pos{30 + changes % 4, 2014 + changes / 4 % 3, 16}; // on both sides of two borders
                const StateId next = states[(changes / 12 + 1) % states.size()];
                FARVOX_ASSERT(sim.game().set_block(pos, next));
            }
        }
        return changes;
    }

    Simulation sim{1, {.spawn = stage_spawn}};
    std::vector<Client*> clients;
};

TEST_P(Crowd, AViewerGetsEveryEditInOrderAndAPacketOrTwoForEachTick) {
    Client& watcher = *clients.back();
    watcher.take_events();
    const uint64_t before = packets_to(watcher);
    const int edits = edit_for(2s);
    sim.run_for(300ms);
    EXPECT_LE(packets_to(watcher) - before, edits / 12);

    std::map<BlockPos, StateId> seen;
    int heard = 0;
    for (const ClientEvent& event : watcher.take_events()) {
        if (const auto* change = std::get_if<event::BlockChanged>(&event)) {
            ASSERT_EQ(change->before, std::exchange(seen[change->pos], change->after));
            ++heard;
        }
    }
    EXPECT_EQ(heard, edits);
    EXPECT_EQ(sim.difference_from_server(watcher), "");
}

TEST_P(Crowd, APausedViewerIsOwedFewPackets) {
    Client& sleeper = *clients.back();
    const uint64_t before = packets_to(sleeper);
    sim.stall(&sleeper);
    const int edits = edit_for(2s);
    EXPECT_LE(packets_to(sleeper) - before, edits / 12);

    sim.stall(nullptr);
    sim.run_for(500ms);
    EXPECT_EQ(sim.difference_from_server(sleeper), "");
}

TEST_P(Crowd, AnAnswerFollowsItsChangeAndWaitsForNoTick) {
    Client& ada = *clients.front();
    const BlockPos pos = near_spawn(2, 3, 0);
    for (int round = 0; round < 10; ++round) {
        const StateId wanted = round % 2 == 0 ? sim.state("brick") : air;
        const TimePoint asked_at = sim.now();
        ASSERT_EQ(sim.outcome(ada, ada.set_block(pos, wanted)), Outcome::accepted);
        EXPECT_LE(sim.now() - asked_at, 2 * sim.network.quality.delay);
        EXPECT_EQ(ada.world().block(pos), wanted); // the prediction is gone by now
        sim.run_for(round * 5ms);
    }
}

INSTANTIATE_TEST_SUITE_P(Players, Crowd, testing::Values(2, 34));

TEST(Company, SeesAnEditWithoutWaitingForATick) {
    Simulation sim;
    Client& ada = sim.join("ada");
    Client& bob = sim.join("bob");
    for (int round = 0; round < 10; ++round) {
        const StateId wanted = round % 2 == 0 ? sim.state("brick") : air;
        ada.set_block(near_spawn(2, 3, 0), wanted);
        sim.run_for(2 * sim.network.quality.delay);
        EXPECT_EQ(bob.world().block(near_spawn(2, 3, 0)), wanted);
        sim.run_for(round * 5ms);
    }
}

TEST(Crowd, BotsOfOneProcessShareOneCatalogue) {
    Simulation sim;
    const Client& ada = sim.join("ada");
    const Client& bob = sim.join("bob");
    EXPECT_EQ(&ada.world().registry(), &bob.world().registry());
    EXPECT_EQ(&ada.items(), &bob.items());
}

TEST(WorldCopy, ReadsEditsAtOnceAndPacksThemOnlyForWhoeverAsksForChunks) {
    Simulation sim;
    const Client& ada = sim.join("ada");
    WorldCopy copy(ada.world().catalogue(), true);
    const ColumnKey key = column_of(stage_spawn);
    const ColumnPtr original = ada.world().column(key);
    ASSERT_TRUE(copy.load({key}, encode_column(*original)));
    copy.take_changes();

    const ChunkKey chunk = chunk_of(stage_spawn);
    const StateId brick = sim.state("brick");
    for (uint16_t cell = 0; cell < 100; ++cell) {
        ASSERT_TRUE(copy.apply({chunk, {{cell, brick}}, {}, original->floor}, [](BlockPos, StateId, StateId) {}));
        ASSERT_EQ(copy.block(chunk.block(LocalPos::from_index(cell))), brick);
    }
    EXPECT_EQ(copy.column(key)->at(chunk.y, LocalPos::from_index(99)), brick);

    // A prediction hides what the server says of its cell until it is ended.
    copy.predict(1, std::array{BlockEdit{chunk.block(), air}});
    ASSERT_TRUE(copy.apply({chunk, {{0, sim.state("glass")}}, {}, original->floor}, [](BlockPos, StateId, StateId) {}));
    EXPECT_EQ(copy.block(chunk.block()), air);
    copy.end_prediction(1);
    EXPECT_EQ(copy.block(chunk.block()), sim.state("glass"));

    const std::vector<ColumnChange> changes = copy.take_changes();
    ASSERT_EQ(changes.size(), 1);
    EXPECT_GE(changes[0].edited.size(), 100);
}

} // namespace
} // namespace farvox
