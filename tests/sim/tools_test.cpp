// The building tools where time matters: a crash in the middle, and several players at once.

#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

class Tools : public testing::Test {
protected:
    // Counts the signs in a box by their text.
    std::map<std::string, int> signs_in(const Cuboid& box) {
        std::map<std::string, int> signs;
        for (const ChunkKey key : box.chunks()) {
            box.for_each_cell(key, [&](LocalPos cell) {
                const BlockPos pos = key.block(cell);
                if (sim.game().registry()[*sim.game().get_block(pos)].holds_text) {
                    ++signs[*sim.game().get_sign(pos)];
                }
            });
        }
        return signs;
    }

    Simulation sim;
};

TEST_F(Tools, AMoveLosesNothingWhereverItIsCutShort) {
    const Cuboid box{{-40, 2010, -40}, {39, 2025, 39}};
    const std::vector<order::Move> moves{{box.low, box.high, moved_by(box.low, 33, 0, 0)},
                                         {box.low, box.high, moved_by(box.low, -20, 0, 33)},
                                         {box.low, box.high, moved_by(box.low, 0, 0, 40), {1, true}}};
    const Cuboid layer{{-64, 2020, -64}, {95, 2020, 95}};
    int cut_short = 0;
    for (const order::Move& move : moves) {
        for (const int ticks : {2, 4}) {
            sim.fill(layer.low, layer.high, "air");
            sim.fill(box.low, box.high, "brick");
            for (int number = 0; number < 64; ++number) {
                const BlockPos pos{box.low.x + number % 8 * 11, 2020, box.low.z + number / 8 * 11};
                ASSERT_TRUE(sim.game().set_block(pos, sim.state("sign")));
                ASSERT_TRUE(sim.game().set_sign(pos, std::to_string(number)));
            }
            sim.run_for(300ms);

            sim.game().tools().use(nullptr, "", {move}, [](const ToolAnswer& /*answer*/) {});
            sim.run_for(ticks * tick_duration + 20ms);
            sim.crash();
            sim.start();
            const std::map<std::string, int> signs = signs_in(layer);
            EXPECT_EQ(signs.size(), 64);
            cut_short += std::ranges::any_of(signs, [](const auto& sign) { return sign.second > 1; }) ? 1 : 0;
        }
    }
    EXPECT_GE(cut_short, 3) << "the crashes should come in the middle";
}

TEST_F(Tools, ALargeJobHoldsUpNeitherAnotherPlayersToolNorTheirUndo) {
    Client& ada = sim.join("ada");
    Client& bob = sim.join("bob");
    const auto fill = [&](BlockPos from, BlockPos to) {
        return order::Fill{{FigureKind::box, from, to}, {{sim.state("brick")}}};
    };
    const RequestId large = ada.use_tool(fill(near_spawn(-64, 80, -64), near_spawn(63, 179, 63)));
    ASSERT_TRUE(sim.run_until([&] { return ada.tool_progress() > 0.0; }));

    EXPECT_EQ(sim.outcome(bob, bob.use_tool(fill(near_spawn(3, 0, 3), near_spawn(4, 1, 4)))), Outcome::accepted);
    const RequestId undo = bob.use_tool(order::Undo());
    EXPECT_EQ(sim.outcome(bob, undo), Outcome::accepted);
    EXPECT_EQ(bob.answer(undo)->report->changed, 8);
    EXPECT_FALSE(ada.answer(large));
}

TEST_F(Tools, AStepThatLeftACellAsItWasDoesNotKeepItFromAnEarlierUndo) {
    const BlockPos pos = near_spawn(3, 0, 3);
    const auto use = [&](ToolOrder order, OperationId stroke = 0) {
        std::optional<OperationId> operation;
        sim.game().tools().use(nullptr, "", {.order = std::move(order), .stroke = stroke},
                               [&](const ToolAnswer& answer) { operation = answer.operation; });
        EXPECT_TRUE(sim.run_until([&] { return operation.has_value(); }));
        return operation.value_or(0);
    };
    const auto fill = [&](BlockPos to, const char* block) {
        return order::Fill{{FigureKind::box, pos, to}, {{sim.state(block)}}};
    };
    use(fill(pos, "brick"));
    const OperationId stroke = use(fill(pos.beside(Face::up), "stone"));
    ASSERT_EQ(use(fill(pos, "brick"), stroke), stroke);

    use(order::Undo());
    EXPECT_EQ(*sim.game().get_block(pos), sim.state("brick"));
    use(order::Undo());
    EXPECT_EQ(*sim.game().get_block(pos), air);
}

TEST_F(Tools, AStrokeOfABrushIsUndoneAsOne) {
    sim.fill(near_spawn(4, -3, -8), near_spawn(20, -1, 8), "dirt");
    Client& ada = sim.join("ada");
    int64_t last_stroke = 0;
    for (const bool continues : {false, false, true, true}) {
        const RequestId dab = ada.use_tool(Brush{.centre = near_spawn(12, -1, 0), .radius = 3, .continues = continues});
        ASSERT_EQ(sim.outcome(ada, dab), Outcome::accepted);
        last_stroke = (continues ? last_stroke : 0) + ada.answer(dab)->report->changed;
    }
    const RequestId undo = ada.use_tool(order::Undo());
    sim.outcome(ada, undo);
    EXPECT_EQ(ada.answer(undo)->report->changed, last_stroke);
    EXPECT_EQ(ada.world().block(near_spawn(12, 0, 0)), sim.state("dirt"));
    EXPECT_EQ(ada.world().block(near_spawn(12, 1, 0)), air);
}

TEST(Quota, RefillsEvenlyAndBindsBothTheKeyAndTheAddress) {
    Quota quota(3600);
    const TimePoint start = TimePoint() + 5h;
    const Ip home = *parse_ip("2001:db8::1");
    const Ip elsewhere = *parse_ip("2001:db8:0:1::1");
    const Quota::Payer ada{{1}, home};
    quota.spend(ada, 3000, start);
    EXPECT_EQ(quota.left({{1}, elsewhere}, start), 600);
    EXPECT_EQ(quota.left({{2}, *parse_ip("2001:db8::2")}, start + 100s), 700);
    EXPECT_EQ(quota.left({{2}, elsewhere}, start), 3600);
    EXPECT_NEAR(to_seconds(quota.wait_for(ada, 1000, start)), 400, 0.01);
    EXPECT_EQ(quota.left(ada, start + 9h), 3600);
}

} // namespace
} // namespace farvox
