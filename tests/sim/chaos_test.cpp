#include "tests/sim/chaos.hpp"
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class ChaosSeeds : public testing::TestWithParam<uint32_t> {};

TEST_P(ChaosSeeds, ClientsConvergeNoSavedEditIsLostAndItemsAreConserved) {
    const ChaosReport report = run_chaos(GetParam());
    ASSERT_EQ(report.fault, "");
    EXPECT_GT(report.confirmed_saved, 0);

    RecordProperty("accepted", report.accepted);
    RecordProperty("confirmed_saved", report.confirmed_saved);
    RecordProperty("disconnections", report.disconnections);
    RecordProperty("crashes", report.crashes);
    RecordProperty("power_cuts", report.power_cuts);
    RecordProperty("disk_faults", report.disk_faults);
    for (const auto& [deed, count] : report.mod_deeds) {
        RecordProperty(deed, count);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, ChaosSeeds, testing::Range(0U, seed_count(4)));

TEST(ChaosReplay, ASeedGivesTheSameRunAgainAndAnotherSeedDoesNot) {
    const ChaosReport first = run_chaos(100);
    EXPECT_GT(first.crashes + first.power_cuts, 0);
    EXPECT_EQ(run_chaos(100).trace, first.trace);

    const ChaosReport other = run_chaos(101);
    EXPECT_NE(other.trace, first.trace);
    for (const auto& [deed, count] : first.mod_deeds) {
        EXPECT_GT(count + other.mod_deeds.at(deed), 0) << deed;
    }
}

} // namespace
} // namespace farvox
