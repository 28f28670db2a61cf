// Who keeps a character when its client comes back by itself.

#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

TEST(Arrival, AClientThatWasCutOffReplacesItsOwnConnectionAndNoOther) {
    using enum message::Join::Arrival;
    Simulation sim;
    const auto arrive = [&](uint64_t session, message::Join::Arrival arrival) -> Client& {
        Client& client = sim.connect(identity_of("ada"),
                                     {.name = "ada", .view = small_view, .session = session, .arrival = arrival});
        EXPECT_TRUE(sim.run_until([&] { return client.phase() >= Phase::playing; }));
        return client;
    };
    const Client& at_home = arrive(2, chosen);

    EXPECT_EQ(arrive(1, resuming).closure().reason, CloseReason::connection_lost);
    EXPECT_EQ(arrive(1, returning).closure().reason, CloseReason::replaced);
    EXPECT_EQ(at_home.phase(), Phase::playing);

    EXPECT_EQ(arrive(2, resuming).phase(), Phase::playing);
    EXPECT_TRUE(sim.run_until([&] { return at_home.phase() == Phase::closed; }));
}

} // namespace
} // namespace farvox
