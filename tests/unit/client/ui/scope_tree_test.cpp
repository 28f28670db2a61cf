#include "client/ui/debug/scope_tree.hpp"

#include <gtest/gtest.h>

namespace farvox::client::ui {
namespace {

using namespace std::chrono_literals;

profiler::Sample sample(const char* name, Duration start, Duration duration, int depth) {
    return {name, TimePoint() + start, duration, depth};
}

TEST(ScopeTree, SumsEachPathOfScopesApart) {
    const ScopeTree root =
        sum_scopes({sample("mesh", 0ms, 2ms, 1), sample("frame", 0ms, 10ms, 0), sample("mesh", 11ms, 5ms, 1),
                    sample("frame", 10ms, 10ms, 0), sample("mesh", 30ms, 1ms, 0)});
    ASSERT_EQ(root.children.size(), 2U);
    const ScopeTree& frame = root.children[0];
    EXPECT_EQ(frame.total, 20ms);
    ASSERT_EQ(frame.children.size(), 1U);
    EXPECT_EQ(frame.children[0].calls, 2U);
    EXPECT_EQ(frame.children[0].total, 7ms);
    EXPECT_EQ(frame.children[0].longest, 5ms);
    EXPECT_EQ(root.children[1].total, 1ms);
}

TEST(ScopeTree, LeavesOutWhatIsInsideAScopeThatHasNotEnded) {
    const ScopeTree root = sum_scopes({sample("frame", 0ms, 10ms, 0), sample("mesh", 12ms, 2ms, 1)});
    ASSERT_EQ(root.children.size(), 1U);
    EXPECT_TRUE(root.children[0].children.empty());
}

} // namespace
} // namespace farvox::client::ui
