// Far views of many edits that terrain.db has not counted.
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class ColdFarView : public testing::Test {
protected:
    static constexpr ViewSettings view{.distance = 512, .detail = 64, .depth = 32};

    // A roof of 64 chunks, which is one column of the view's top level.
    static constexpr BlockPos roof{256, 1500, 0};
    static constexpr int level = 3;

    ColdFarView() {
        build_roof(0, "brick");
        sim.run_for(200ms);
        sim.stop();
        TerrainStore::remove(sim.world_path());
        sim.start();
        sim.workers.steps_per_job = 20;
    }

    void build_roof(int up, std::string_view block) {
        sim.fill({roof.x, roof.y + up, roof.z}, {roof.x + 255, roof.y + up, roof.z + 255}, block);
    }

    static StateId shown_to(const Client& client, int up = 0) {
        const BlockPos pos{roof.x + 100, roof.y + up, roof.z + 100};
        const ColumnPtr column = client.world().column(column_of(pos, level));
        return column->at(chunk_of(pos, level).y, local_of(pos, level)).value_or(air);
    }

    Client& join_as_far_as_the_horizon() {
        Client& ada = sim.connect("ada", view, true);
        EXPECT_TRUE(sim.run_until([&] { return ada.joined() && ada.progress().horizon; }));
        return ada;
    }

    Simulation sim;
};

TEST_F(ColdFarView, TheHorizonComesAtOnceAndItsBuildsAfterwards) {
    const Client& ada = join_as_far_as_the_horizon();
    EXPECT_EQ(shown_to(ada), air);

    build_roof(-64, "glass"); // while the first is being counted
    EXPECT_TRUE(sim.run_until([&] { return shown_to(ada) == sim.state("brick"); }));
    EXPECT_TRUE(sim.run_until([&] { return shown_to(ada, -64) == sim.state("glass"); }));
    sim.workers.steps_per_job = 0;
    sim.run_for(3s);
    EXPECT_EQ(sim.difference_from_server(ada), "");
}

TEST_F(ColdFarView, NoCacheTakesAProvisionalPieceForTheRealOne) {
    Client& hasty = join_as_far_as_the_horizon();
    ASSERT_EQ(shown_to(hasty), air);
    sim.disconnect(hasty);

    sim.workers.steps_per_job = 0;
    const Client& ada = sim.join("ada", view, true);
    sim.run_for(1s);
    EXPECT_EQ(shown_to(ada), sim.state("brick"));
    EXPECT_EQ(sim.difference_from_server(ada), "");
}

TEST_F(ColdFarView, ABuildDoesNotVanishWhileItIsCountedAgain) {
    const Client& ada = join_as_far_as_the_horizon();
    ASSERT_TRUE(sim.run_until([&] { return shown_to(ada) == sim.state("brick"); }));

    build_roof(-64, "glass");
    EXPECT_TRUE(sim.run_until([&] { return shown_to(ada) == air || shown_to(ada, -64) == sim.state("glass"); }));
    EXPECT_EQ(shown_to(ada), sim.state("brick"));
}

} // namespace
} // namespace farvox
