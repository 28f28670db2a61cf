#include "common/base/text.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/editing/revert_tasks.hpp"
#include "tests/sim/last_hour.hpp"
#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

#include <random>

namespace farvox {

using namespace server;

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr int64_t hour = 3600;
constexpr BlockPos here = near_spawn(2, 0, 0);
constexpr BlockPos there = near_spawn(2, 0, 2);

// Over many chunks, so that it takes several ticks.
constexpr Cuboid hall{{100, 2000, 100}, {179, 2039, 179}};

class History : public testing::TestWithParam<uint32_t> {
protected:
    using Answer = std::shared_ptr<std::optional<std::string>>;

    Answer begin(const std::string& player, std::unique_ptr<Task> task) {
        const Answer answer = std::make_shared<std::optional<std::string>>();
        sim.game().editor().submit({player, "a command"}, std::move(task), [answer](const Result<TaskReport>& report) {
            *answer = report ? report->answer : "failed: " + report.error().message;
        });
        return answer;
    }

    std::string await(const Answer& answer) {
        sim.run_until([&] { return answer->has_value(); });
        return answer->value_or("no answer");
    }

    std::string run(const std::string& player, std::unique_ptr<Task> task) {
        return await(begin(player, std::move(task)));
    }

    std::string roll_back(const std::string& player) {
        return run("root", rollback_task({player, last_hour_of(sim, {player}), true}));
    }
    std::string use(const std::string& player, ToolOrder order) {
        std::optional<std::string> text;
        sim.game().tools().use(nullptr, player, {std::move(order)},
                               [&](const ToolAnswer& answer) { text = answer.text; });
        sim.run_until([&] { return text.has_value(); });
        return text.value_or("no answer");
    }

    std::string undo(const std::string& player = "root") { return run(player, undo_task()); }

    void put(const std::string& player, BlockPos pos, std::string_view text) {
        ASSERT_TRUE(sim.game().set_block(pos, sim.state(text), {player}));
    }

    void act(Client& client, RequestId id) { ASSERT_EQ(sim.outcome(client, id), Outcome::accepted); }
    std::string at(BlockPos pos) { return sim.game().registry()[*sim.game().get_block(pos)].name; }

    void make_chest(const std::string& player, BlockPos pos, const std::string& stacks) {
        put(player, pos, "chest");
        ASSERT_TRUE(sim.game().editor().set_data({player}, pos, BlockData{BlockDataKind::items, stacks}));
    }

    std::string saved_data(BlockPos pos) {
        sim.run_for(200ms);
        const std::vector<PlacedBlockData> all =
            *sim.folder().store->load_block_data(column_of(pos).x, column_of(pos).z);
        for (const PlacedBlockData& placed : all) {
            if (placed.position == pos) {
                return placed.data.bytes;
            }
        }
        return "";
    }

    UnixTime calendar = 1'800'000'000;
    Simulation sim{1, {.spawn = stage_spawn, .wall_clock = [this] { return calendar; }}};
};

TEST_F(History, ItSaysWhoChangedABlockAndWhenNewestFirst) {
    Client& ada = sim.join("ada");
    act(ada, ada.set_block(here, sim.state("sign")));
    act(ada, ada.write_sign(here, "keep\nout"));
    sim.run_for(200ms);
    calendar += 2 * hour;
    run("root", fill_task({here, there}, sim.state("glass")));
    sim.run_for(200ms);
    calendar += 90;

    const std::string sign = sim.game().registry()[sim.state("sign")].text;
    const std::string lines = run("", history_task(here, 10));
    EXPECT_THAT(
        split(lines, '\n'),
        testing::ElementsAre("2027-01-15 10:00:00 UTC (1m ago) root: " + sign + R"( -> glass, with "a command")",
                             R"(2027-01-15 10:00:00 UTC (1m ago) root: sign "keep / out" -> "", with "a command")",
                             R"(2027-01-15 08:00:00 UTC (2h ago) ada: sign "" -> "keep / out")",
                             "2027-01-15 08:00:00 UTC (2h ago) ada: air -> " + sign));
    EXPECT_THAT(run("", history_task(here, 1)), AllOf(HasSubstr("root"), Not(HasSubstr("\n"))));
    EXPECT_THAT(run("", history_task(near_spawn(3, 0, 0), 10)), HasSubstr("has no change"));
}

TEST_F(History, ARollbackPreviewsThenSparesOthersAndWhatIsOlder) {
    Client& ada = sim.join("ada");
    Client& bob = sim.join("bob");
    const BlockPos old = near_spawn(-2, 0, 0);
    const BlockPos floor = near_spawn(3, -1, 3);
    act(ada, ada.set_block(old, sim.state("brick")));
    sim.run_for(200ms);
    calendar += 2 * hour;
    act(ada, ada.set_block(floor, air));
    act(ada, ada.set_block(here, sim.state("brick")));
    act(ada, ada.set_block(there, sim.state("brick")));
    act(bob, bob.set_block(there, air));
    act(bob, bob.set_block(there, sim.state("brick"))); // the same state, but now it is his

    EXPECT_THAT(run("root", rollback_task({"ADA", last_hour_of(sim, {"ADA"}), false})),
                AllOf(StartsWith("would roll back 2 blocks"), HasSubstr("afterwards: 1 block"),
                      HasSubstr("would create again: 1 stone\n"), HasSubstr("would remove: 1 brick\n")));
    EXPECT_EQ(at(here), "brick");

    EXPECT_THAT(roll_back("ada"), StartsWith("rolled back 2 blocks"));
    EXPECT_EQ((std::array{at(old), at(floor), at(here), at(there)}),
              (std::array<std::string, 4>{"brick", "stone", "air", "brick"}));
    EXPECT_THAT(roll_back("ada"), StartsWith("nothing"));
    sim.run_for(2s);
    EXPECT_EQ(sim.difference_from_server(bob), "");
}

TEST_F(History, TwoGriefersAreRolledBackInTurnAndBothRollbacksUndoneAfterARestart) {
    put("ada", here, "glass");
    put("bob", here, "brick");
    put("cyd", here, "stone");
    EXPECT_THAT(roll_back("bob"), HasSubstr("afterwards: 1 block"));
    roll_back("cyd");
    roll_back("bob");
    EXPECT_EQ(at(here), "glass");

    sim.stop();
    sim.start();
    undo();
    EXPECT_EQ(at(here), "brick");
    undo();
    EXPECT_EQ(at(here), "stone");
    EXPECT_THAT(undo(), HasSubstr("nothing of yours"));
    roll_back("cyd");
    EXPECT_EQ(at(here), "brick");
}

TEST_F(History, ChestsAndSignsComeBackAndThePreviewListsTheirItems) {
    const BlockPos sign = near_spawn(0, 0, 2);
    make_chest("ada", here, "0 glass 40\n5 torch 3\n");
    make_chest("ada", there, "1 brick 7\n");
    put("ada", sign, "sign");
    ASSERT_TRUE(sim.game().set_sign(sign, "mine", {"ada"}));

    Client& bob = sim.join("bob");
    act(bob, bob.use_block(here));
    act(bob, bob.move_items(first_container_slot, other_side, 40));
    act(bob, bob.set_block(there, air));
    act(bob, bob.write_sign(sign, "bob's"));
    EXPECT_THAT(run("", history_task(here, 1)), HasSubstr("bob: took 40 glass"));
    EXPECT_THAT(run("root", rollback_task({"bob", last_hour_of(sim, {"bob"}), false})),
                HasSubstr("would create again: 1 chest\nwould take back: 40 glass, 7 brick\n"));

    roll_back("bob");
    EXPECT_EQ(saved_data(here), "0 glass 40\n5 torch 3\n");
    EXPECT_EQ(saved_data(there), "0 brick 7\n");
    EXPECT_EQ(saved_data(sign), "mine");

    const auto drops = [&] { return all_saved_entities(*sim.folder().store).size(); };
    sim.teleport(bob, "bob", near_spawn(1, 0, 2));
    sim.run_for(3s);
    ASSERT_EQ(drops(), 0U);
    sim.disconnect(bob);
    undo();
    EXPECT_EQ(saved_data(here), "5 torch 3\n");
    EXPECT_EQ(at(there), "air");
    EXPECT_EQ(drops(), 0U) << "a chest that a command removes must not spill what undo would bring back";
}

TEST_F(History, AnEditMadeWhileARollbackRunsIsSpared) {
    run("bob", fill_task(hall, sim.state("brick")));
    const Answer answer = begin("root", rollback_task({"bob", last_hour_of(sim, {"bob"}), true}));
    ASSERT_TRUE(sim.run_until([&] { return at(hall.low) == "air"; }));
    ASSERT_EQ(at(hall.high), "brick") << "it should take more than one tick";
    put("ada", hall.high, "air");
    put("ada", hall.high, "brick");

    EXPECT_THAT(await(answer), AllOf(StartsWith("rolled back 255999 blocks"), HasSubstr("afterwards: 1 block")));
    EXPECT_EQ(at(hall.high), "brick");
}

TEST_F(History, AFillThatACrashCutShortCanBeUndone) {
    begin("root", fill_task(hall, sim.state("brick")));
    sim.run_for(110ms);
    sim.crash();
    sim.start();
    ASSERT_EQ(at(hall.low) + at(hall.high), "brickair");

    undo();
    sim.run_for(200ms);
    EXPECT_THAT(*sim.folder().store->list_chunks({3, 3, 5, 5}), testing::Each(testing::Field(&ChunkStamp::stamp, 0U)));
    EXPECT_EQ(at(hall.low), "air");
}

TEST_F(History, APasteCrossesChunksWithItsDataAndMayOverlapItsSource) {
    const BlockPos corner{-2, 2014, -2};
    const BlockPos inside{1, 2017, 0};
    put("root", corner, "brick");
    make_chest("root", inside, "0 torch 9\n");
    put("root", {0, 2015, 0}, "glass");
    EXPECT_EQ(use("root", order::Copy{corner, inside}), "copied 48 blocks, 4 by 4 by 3");
    EXPECT_THAT(use("ada", order::Paste{corner}), HasSubstr("nothing to paste"));
    EXPECT_THAT(use("root", order::Paste{{0, limits::world_top, 0}}), HasSubstr("outside the world"));

    EXPECT_EQ(use("root", order::Paste{.corner = {-1, 2014, -2}, .with_air = false}), "changed 3 blocks");
    EXPECT_EQ(saved_data({2, 2017, 0}), "0 torch 9\n");
    EXPECT_EQ(at({1, 2015, 0}) + at({0, 2015, 0}), "glassglass");

    use("root", order::Paste{{-1, 2014, -2}});
    EXPECT_EQ(at(inside), "air");
    undo();
    undo();
    EXPECT_EQ(saved_data(inside), "0 torch 9\n");
    EXPECT_EQ(at({2, 2017, 0}), "air");
}

TEST_F(History, WithItOffUndoStillWorksAndSparesWhatPlayersChanged) {
    sim.stop();
    sim.settings.records_history = false;
    sim.start();
    Client& ada = sim.join("ada");
    run("root", fill_task({here, there}, sim.state("glass")));
    act(ada, ada.set_block(here, air));
    act(ada, ada.set_block(here, sim.state("brick")));

    EXPECT_THAT(run("", history_task(here, 10)), Not(HasSubstr("ada")));
    undo();
    EXPECT_EQ(at(here) + at(there), "brickair");
}

TEST_F(History, AChestComesBackIntoAColumnThatIsFullOfSigns) {
    make_chest("ada", here, "0 brick 5\n");
    put("griefer", here, "air");
    const ChunkKey above{0, chunk_of(here).x, chunk_of(here).y + 1, chunk_of(here).z};
    run("griefer", fill_task({above.block(), above.block({31, 3, 31})}, sim.state("sign")));
    for (size_t cell = 0; cell < 4 * chunk_area; ++cell) {
        ASSERT_TRUE(
            sim.game().set_sign(above.block(LocalPos::from_index(static_cast<int>(cell))), "mine", {"griefer"}));
    }
    EXPECT_THAT(roll_back("griefer"), StartsWith("rolled back"));
    EXPECT_EQ(saved_data(here), "0 brick 5\n");
}

TEST_F(History, PruningRemovesOnlyWhatHasExpired) {
    put("ada", here, "brick");
    sim.run_for(200ms);
    calendar += hour;
    put("bob", here, "glass");
    sim.run_for(200ms);
    EXPECT_GT(*sim.folder().store->prune_history({.before = calendar}, 1000), 0);
    EXPECT_EQ(*sim.folder().store->prune_history({.before = calendar}, 1000), 0);

    EXPECT_THAT(run("", history_task(here, 10)), AllOf(HasSubstr("bob"), Not(HasSubstr("ada"))));
    EXPECT_THAT(undo("ada"), HasSubstr("nothing of yours"));
    undo("bob");
    EXPECT_EQ(at(here), "brick");
}

// The model keeps, for each cell, a stack of the changes that stand.
TEST_P(History, RollbacksAndTheirUndosAgreeWithAModel) {
    struct Change {
        std::string player;
        std::string block;
    };
    using Model = std::map<BlockPos, std::vector<Change>>;
    const auto top = [](const std::vector<Change>& stack) { return stack.empty() ? "air" : stack.back().block; };

    std::mt19937 random(GetParam());
    const auto pick = [&](std::vector<std::string> choices) { return choices[random() % choices.size()]; };
    Model model;
    for (int step = 0; step < 150; ++step) {
        const std::string player = pick({"ada", "bob", "cyd"});
        if (random() % 5 != 0) {
            const BlockPos pos{30 + static_cast<int>(random() % 4), 2010, 0};
            const std::string block = pick({"air", "brick", "glass", "stone"});
            put(player, pos, block);
            if (block != top(model[pos])) {
                model[pos].push_back({player, block});
            }
            continue;
        }

        const Model before = model;
        for (auto& [pos, stack] : model) {
            std::vector<Change> shorter = stack;
            while (!shorter.empty() && shorter.back().player == player) {
                shorter.pop_back();
            }
            stack = top(shorter) == top(stack) ? stack : shorter; // what comes to nothing is not cancelled
        }
        if (roll_back(player).starts_with("rolled back") && random() % 3 == 0) {
            undo();
            model = before;
        }
        for (const auto& [pos, stack] : model) {
            ASSERT_EQ(at(pos), top(stack)) << "at step " << step;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, History, testing::Range(0U, seed_count()));

TEST(HistoryRows, ChangesSurviveEncodingAndNoCutOrFlipGoesOutOfBounds) {
    for (const uint16_t count : {1, 500}) {
        ChunkChanges changes;
        for (uint16_t n = 0; n < count; ++n) {
            changes.states.push_back(
                {static_cast<uint16_t>(mix_bits(n) % chunk_volume), 1, static_cast<StateId>(n % 9), n});
        }
        changes.data.push_back({7, std::nullopt, BlockData{BlockDataKind::text, {"a\0b", 3}}});
        const Bytes encoded = encode_changes(changes);
        EXPECT_EQ(*decode_changes(encoded, 9), changes);
        EXPECT_FALSE(decode_changes(encoded, 1));

        for (size_t size = 0; size < encoded.size(); ++size) {
            EXPECT_FALSE(decode_changes(ByteView(encoded).first(size), 9));
            Bytes flipped = encoded;
            flipped[size] ^= 0x80U;
            if (const Result<ChunkChanges> read = decode_changes(flipped, 9)) {
                EXPECT_LT(std::ranges::max(read->states, {}, &StateChange::cell).cell, chunk_volume);
            }
        }
    }
}

} // namespace
} // namespace farvox
