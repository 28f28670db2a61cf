#include "common/voxel/chunk_codec.hpp"
#include "server/editing/mend_task.hpp"
#include "server/store/backup/backup.hpp"
#include "server/store/sql/database.hpp"
#include "tests/sim/faulty_disk.hpp"
#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

#include <atomic>

namespace farvox {

using namespace server;

namespace {

using Fault = FaultyDisk::Fault;
using testing::HasSubstr;

constexpr int brick_count = 150;

// Around a player who stands where four columns of chunks meet.
constexpr BlockPos crossing{32, 2000, 32};

constexpr BlockPos brick_cell(int n) {
    return {crossing.x - 3 + n % 7, crossing.y + 2 + n / 49, crossing.z - 3 + n / 7 % 7};
}

struct PowerCut {
    FaultyDisk::Files files;
    int reported_saved = 0;
};

// A player in survival places one brick after another, and the power fails again and again.
std::vector<PowerCut> build_through_power_cuts(uint32_t seed, Fault fault) {
    FaultyDisk disk(seed);
    Simulation sim(seed, {.mode = GameMode::survival, .spawn = stage_spawn});
    Client& ada = sim.join("ada");
    sim.teleport(ada, "ada", crossing);
    EXPECT_TRUE(sim.game().give("ada", "brick", brick_count));
    sim.run_for(300ms);

    std::vector<PowerCut> cuts;
    std::atomic<int> reported_saved = 0;
    disk.set_fault(fault);
    disk.rehearse_power_cuts(40, [&](FaultyDisk::Files files) { cuts.push_back({std::move(files), reported_saved}); });
    for (int n = 0; n < brick_count; ++n) {
        EXPECT_EQ(sim.outcome(ada, ada.set_block(brick_cell(n), sim.state("brick"))), Outcome::accepted);
        if (n % 3 == 2 && sim.run_until([&] { return ada.all_saved(); })) {
            reported_saved = n + 1;
        }
    }
    disk.rehearse_power_cuts(3, [&](FaultyDisk::Files files) { cuts.push_back({std::move(files), reported_saved}); });
    sim.stop(); // which folds the log into the file
    return cuts;
}

// Empty if the world opens and is sound, has what was reported saved, and its blocks, inventory and history agree.
std::string harm_of(const PowerCut& cut) {
    const TemporaryFolder folder;
    for (const auto& [name, content] : cut.files) {
        EXPECT_TRUE(write_file(folder.file(name), content, Durability::cached));
    }
    const Result<std::unique_ptr<WorldStore>> store = WorldStore::open(folder.path(), {});
    const Result<CheckReport> report = check_world(folder.file("world.db"));
    if (!store || !report || !report->is_sound()) {
        return "the world is damaged";
    }

    int placed = 0;
    for (int n = 0; n < brick_count; ++n) {
        const std::optional<StoredChunk> chunk = *(*store)->load_chunk(chunk_of(brick_cell(n)));
        const bool stands =
            chunk && decode_chunk(chunk->blob, limits::block_states)->at(local_of(brick_cell(n))) != air;
        bool recorded = false;
        EXPECT_TRUE((*store)->history().visit(brick_cell(n), [&](const HistoryRow& row) {
            recorded = recorded || row.actor == "ada";
            return true;
        }));
        if (stands != recorded || (stands ? placed != n : n < cut.reported_saved)) {
            return fmt::format("brick {} of {} saved: stands {}, recorded {}", n, cut.reported_saved, stands, recorded);
        }
        placed += stands ? 1 : 0;
    }

    int carried = 0;
    const std::string inventory = (*store)->find_player("ada")->value_or(StoredPlayer()).inventory;
    for (size_t at = 0; (at = inventory.find("brick ", at)) != std::string::npos; ++at) {
        carried += std::stoi(inventory.substr(at + 6));
    }
    return placed + carried == brick_count ? "" : fmt::format("{} bricks placed and {} carried", placed, carried);
}

class PowerCuts : public testing::TestWithParam<uint32_t> {};

TEST_P(PowerCuts, LoseNothingThatWasReportedSaved) {
    const std::vector<PowerCut> cuts = build_through_power_cuts(GetParam(), Fault::none);
    EXPECT_GT(cuts.size(), 10U);
    for (const PowerCut& cut : cuts) {
        EXPECT_EQ(harm_of(cut), "");
    }
    RecordProperty("cuts", static_cast<int>(cuts.size()));
}

INSTANTIATE_TEST_SUITE_P(Seeds, PowerCuts, testing::Range(0U, seed_count()));

TEST(PowerCutRehearsal, NoticesADiskThatDoesNotSync) {
    const std::vector<PowerCut> cuts = build_through_power_cuts(1, Fault::lying_sync);
    EXPECT_TRUE(std::ranges::any_of(cuts, [](const PowerCut& cut) { return !harm_of(cut).empty(); }));
}

class FailingDisk : public testing::TestWithParam<Fault> {};

TEST_P(FailingDisk, RefusesNewEditsWithTheReasonKeepsAcceptedOnesAndRecovers) {
    FaultyDisk disk(1);
    Simulation sim;
    Client& ada = sim.join("ada");
    const StateId brick = sim.state("brick");
    sim.run_for(300ms);

    disk.set_fault(GetParam());
    EXPECT_EQ(sim.outcome(ada, ada.set_block(near_spawn(2, 0, 0), brick)), Outcome::accepted);
    ASSERT_TRUE(sim.run_until([&] { return !sim.game().stats().save_error.empty(); }));
    const RequestId refused = ada.set_block(near_spawn(3, 0, 0), brick);
    EXPECT_EQ(sim.outcome(ada, refused), Outcome::cannot_save);
    const std::string reason = GetParam() == Fault::full ? "disk is full" : "I/O error";
    EXPECT_THAT(ada.answer(refused)->text, testing::AllOf(HasSubstr(reason), testing::Not(HasSubstr("world.db"))));
    EXPECT_THAT(sim.game().set_block(near_spawn(3, 0, 0), brick).error().message, HasSubstr(reason));
    sim.run_for(60s); // longer than a saved column stays resident
    EXPECT_FALSE(ada.all_saved());
    EXPECT_EQ(sim.join("bob").world().block(near_spawn(2, 0, 0)), brick);

    disk.set_fault(Fault::none);
    ASSERT_TRUE(sim.folder().store->wait_until_saved(60s));
    EXPECT_TRUE(sim.run_until([&] { return ada.all_saved(); }));
    EXPECT_EQ(sim.outcome(ada, ada.set_block(near_spawn(4, 0, 0), brick)), Outcome::accepted);
    sim.crash();
    sim.start();
    EXPECT_EQ(*sim.game().get_block(near_spawn(2, 0, 0)), brick);
    EXPECT_EQ(*sim.game().get_block(near_spawn(3, 0, 0)), air);
    EXPECT_EQ(sim.folder().store->history().chunks_touched("ada", 0)->size(), 1U);
    EXPECT_TRUE(check_world(sim.world_path() + "/world.db")->is_sound());
}

INSTANTIATE_TEST_SUITE_P(Faults, FailingDisk, testing::Values(Fault::full, Fault::failed_write, Fault::failed_sync));

class DamagedChunks : public testing::Test {
protected:
    void damage() {
        sim.stop();
        EXPECT_TRUE(sql::Database::open(sim.world_path() + "/world.db", sql::Access::write)
                        ->run("UPDATE chunks SET slices = substr(slices, 1, 20) WHERE x = 1 AND z = 1"));
        sim.start();
    }

    std::string run(std::unique_ptr<Task> task) {
        std::string answer;
        sim.game().editor().submit({}, std::move(task), [&](const Result<TaskReport>& report) {
            answer = report ? report->answer : report.error().message;
        });
        sim.run_until([&] { return !answer.empty(); });
        sim.run_for(3s);
        return answer;
    }

    void back_up_and_build_on() {
        sim.fill(before, before, "brick");
        sim.run_for(200ms);
        ASSERT_TRUE(write_backup(sim.world_path(), backup));
        sim.fill(after, after, "sign");
        ASSERT_TRUE(sim.game().set_sign(after, "later"));
        sim.run_for(200ms);
    }

    const BlockPos before{33, 2000, 33};
    const BlockPos after{34, 2000, 33};
    Simulation sim;
    const std::string backup = sim.world_path() + "/backup.db";
};

TEST_F(DamagedChunks, TheBackupAndTheHistorySinceGiveItBackExactlyToPlayersWhoAreThere) {
    back_up_and_build_on();
    damage();
    Client& ada = sim.join("ada", {.distance = 256, .detail = 64, .depth = 32}, true);
    ASSERT_EQ(ada.world().block(before), sim.state("stone"));
    EXPECT_THAT(run(mend_from_task(chunk_of(stage_spawn), backup)), HasSubstr("not damaged"));

    EXPECT_THAT(run(mend_from_task(chunk_of(before), backup)), HasSubstr("exactly as it was"));
    EXPECT_EQ(ada.world().block(before), sim.state("brick"));
    EXPECT_EQ(*sim.game().get_sign(after), "later");
    EXPECT_EQ(sim.difference_from_server(ada), "");
    EXPECT_EQ(sim.difference_from_server(sim.join("bob")), "");
    EXPECT_TRUE(sim.game().set_block(before, air));
    EXPECT_TRUE(check_world(sim.world_path() + "/world.db")->is_sound());
}

TEST_F(DamagedChunks, AWholeHistoryNeedsNoBackup) {
    back_up_and_build_on();
    damage();
    EXPECT_THAT(run(mend_exactly_task(chunk_of(before), {sim.world_path()})), HasSubstr("from the terrain"));
    EXPECT_EQ(*sim.game().get_block(before), sim.state("brick"));
}

TEST_F(DamagedChunks, WithoutTheHistoryOnlyANamedBackupIsTakenAndTheDamagedBytesAreKept) {
    back_up_and_build_on();
    ASSERT_TRUE(sim.folder().store->prune_history({.before = INT64_MAX}, 1000));
    damage();
    EXPECT_THAT(run(mend_exactly_task(chunk_of(before), {backup})), HasSubstr("name a backup"));
    EXPECT_FALSE(sim.game().get_block(before));

    const std::string answer = run(mend_from_task(chunk_of(before), backup));
    ASSERT_THAT(answer, HasSubstr("without some later changes"));
    EXPECT_EQ(read_file(answer.substr(answer.rfind(' ') + 1), 100)->size(), 20U);
    EXPECT_EQ(*sim.game().get_block(before), sim.state("brick"));
    EXPECT_EQ(*sim.game().get_block(after), air);
    EXPECT_TRUE(sim.folder().store->load_block_data(1, 1)->empty());
}

} // namespace
} // namespace farvox
