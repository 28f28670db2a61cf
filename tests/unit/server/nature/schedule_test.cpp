#include "server/content/blocks.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/nature/limits.hpp"
#include "server/nature/schedule.hpp"

#include <gtest/gtest.h>

namespace farvox::server {
namespace {

class SharedSchedule : public testing::Test {
protected:
    bool add(const std::shared_ptr<const Cause>& cause, int32_t number, uint64_t due) {
        return schedule.add({{number % 1024, cause == ada ? 0 : 1, number / 1024}, rules->find("fall"), due, cause});
    }

    // Among the next `count` updates.
    int turns_of_ada(uint64_t tick, int count) {
        int turns = 0;
        for (; count > 0; --count) {
            turns += schedule.take_due(tick).value().cause == ada ? 1 : 0;
        }
        return turns;
    }

    Content content = *load_content({.loaded = {*read_base_mod()}});
    NatureRulesPtr rules = *load_nature_rules(content);
    Schedule schedule{*rules, {}};
    std::shared_ptr<const Cause> ada = std::make_shared<const Cause>(Cause{"ada"});
    std::shared_ptr<const Cause> flooder = std::make_shared<const Cause>(Cause{"flooder"});
};

TEST_F(SharedSchedule, OnePlayersBacklogDelaysNobodyElse) {
    for (int32_t number = 0; number < 10'000; ++number) {
        add(flooder, number, 1);
    }
    for (int32_t number = 0; number < 5; ++number) {
        add(ada, number, 100);
    }
    EXPECT_EQ(turns_of_ada(99, 10), 0);
    EXPECT_EQ(turns_of_ada(100, 10), 5);
}

TEST_F(SharedSchedule, WhoeverFillsItMakesRoomForTheOthers) {
    constexpr auto most = static_cast<int32_t>(limits::pending_updates);
    for (int32_t number = 0; number < most; ++number) {
        add(flooder, number, 1);
    }
    EXPECT_FALSE(add(flooder, most, 1));
    for (int32_t number = 0; number < 100; ++number) {
        add(ada, number, 1);
    }
    EXPECT_EQ(schedule.size(), limits::pending_updates);
    EXPECT_EQ(turns_of_ada(1, 400), 100);
}

} // namespace
} // namespace farvox::server
