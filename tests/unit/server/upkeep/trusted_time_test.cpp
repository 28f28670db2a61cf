#include "server/moderation/limits.hpp"
#include "server/moderation/moderation.hpp"
#include "server/upkeep/trusted_time.hpp"

#include <gtest/gtest.h>

namespace farvox::server {
namespace {

constexpr int64_t hour = 3600;
constexpr int64_t year = 365 * seconds_per_day;
constexpr int64_t lifetime = 30 * seconds_per_day;
constexpr UnixTime today = 50 * year;

TEST(TrustedTime, FollowsAClockThroughAShortStop) {
    EXPECT_EQ(advance({today}, {.date = today + 20 * hour}, lifetime).date, today + 20 * hour);
}

TEST(TrustedTime, NothingExpiresEarlyHoweverLongTheClockIsWrong) {
    for (const int64_t error : {year, -year, 2 * seconds_per_day}) {
        TrustedTime trusted{today};
        for (int64_t ran = hour; ran < lifetime; ran += hour) {
            trusted = advance(trusted, {today + ran + error, hour, true}, lifetime);
            ASSERT_LE(expiry_by(trusted, today + ran + error, lifetime).before, today + ran - lifetime);
        }
        EXPECT_EQ(advance(trusted, {today + lifetime, hour}, lifetime).doubted_s, 0) << "once it is right again";
    }
}

TEST(TrustedTime, ALongStopIsCountedOnceTheClockHasRunSteadilyForALifetime) {
    const TrustedTime doubting{today, lifetime - hour};
    EXPECT_EQ(advance(doubting, {today + year, hour, false}, lifetime).date, today + hour);
    EXPECT_EQ(advance(doubting, {today + year, hour, true}, lifetime).date, today + year);
}

TEST(Sanctions, ThatHaveRunOutGoOnlyWhenTheirRoomIsNeededAndTheOldestFirst) {
    ModerationRecords records;
    records.bans["early"].until = today - hour;
    records.mutes["late"].until = today;
    while (records.allowed.size() < limits::moderation_records - 3) {
        records.allowed.insert(std::to_string(records.allowed.size()));
    }
    Moderation moderation(records, {}, {});
    const auto ban = [&](const char* who) {
        return moderation.change(today, [&](ModerationRecords& changed) -> Result<> {
            changed.bans[who] = {};
            return {};
        });
    };

    ASSERT_TRUE(ban("a"));
    EXPECT_TRUE(moderation.records().bans.contains("early"));
    ASSERT_TRUE(ban("b"));
    EXPECT_FALSE(moderation.records().bans.contains("early"));
    EXPECT_TRUE(moderation.records().mutes.contains("late"));
    ASSERT_TRUE(ban("c"));
    EXPECT_FALSE(ban("d"));
}

} // namespace
} // namespace farvox::server
