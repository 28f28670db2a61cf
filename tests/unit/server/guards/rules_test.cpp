#include "common/base/temporary_folder.hpp"
#include "server/moderation/limits.hpp"
#include "server/moderation/moderation.hpp"
#include "server/store/world/world_store.hpp"
#include "server/web/readings.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using testing::HasSubstr;

constexpr PublicKey owner{1};
constexpr PublicKey guest{2};
constexpr Ip home = Ip::v4(127, 0, 0, 2);
constexpr Ip elsewhere = Ip::v4(127, 0, 0, 3);

class Rules : public testing::Test {
protected:
    Moderation load(const ModerationSettings& settings) { return {*store->load_moderation(), settings, {owner}}; }

    TemporaryFolder folder;
    std::unique_ptr<WorldStore> store = *WorldStore::open(folder.path(), {});
    TimePoint now = clock_now();
};

TEST_F(Rules, APasswordCannotBeGuessedQuicklyAndStaffNeedNone) {
    Moderation moderation = load({.password = "sesame"});
    const auto attempt = [&](std::string_view password, const Ip& ip, const PublicKey& key = guest) {
        const std::optional<Refusal> refusal = moderation.check_join({"name", key, ip, password}, now, 0);
        return refusal ? name_of(refusal->reason) : "in";
    };
    EXPECT_EQ(attempt("sesame", home), "in");
    for (const char* wrong : {"", "sesam", "sesamesesame", "Sesame", "s", "sesame "}) {
        EXPECT_EQ(attempt(wrong, home), "wrong_password");
    }
    EXPECT_EQ(attempt("sesame", home), "too_many_requests");
    EXPECT_EQ(attempt("sesame", elsewhere), "in");
    EXPECT_EQ(attempt("", home, owner), "in");
    now += 11s;
    EXPECT_EQ(attempt("sesame", home), "in");
}

TEST_F(Rules, TimedSanctionsEndByThemselvesAlsoAfterARestart) {
    const Result<ModerationPtr> changed = load({}).change(0, [](ModerationRecords& records) -> Result<> {
        records.bans[format_ip(home)] = {.until = 7200, .reason = "spam"};
        records.mutes[format_key(guest)] = {.until = 60};
        return {};
    });
    store->submit({.sequence = 1, .moderation = *changed});
    ASSERT_TRUE(store->wait_until_saved(60s));
    const Moderation moderation = load({});
    EXPECT_THAT(moderation.check_ban(guest, home, 0)->text, HasSubstr("for 2 more hours: spam"));
    EXPECT_FALSE(moderation.check_ban(owner, home, 0));
    EXPECT_FALSE(moderation.check_ban(guest, elsewhere, 0));
    EXPECT_FALSE(moderation.check_ban(guest, home, 7200));
    EXPECT_FALSE(moderation.check_speech(guest, 59));
    EXPECT_TRUE(moderation.check_speech(guest, 60));
}

TEST_F(Rules, ABannedRangeHoldsItsOwnAddressesAlone) {
    Moderation moderation = load({});
    ASSERT_TRUE(moderation.change(0, [](ModerationRecords& records) -> Result<> {
        records.bans = {{"192.0.2.128/25", {}}, {"2001:db8:1::/48", {}}, {"2001:db8:1:2::/64", {.until = 0}}};
        return {};
    }));
    for (const char* inside : {"192.0.2.128", "192.0.2.255", "::ffff:192.0.2.200", "2001:db8:1:2::3"}) {
        EXPECT_TRUE(moderation.check_ban(guest, *parse_ip(inside), 1)) << inside;
    }
    for (const char* outside : {"192.0.2.127", "192.0.3.128", "2001:db8:2::"}) {
        EXPECT_FALSE(moderation.check_ban(guest, *parse_ip(outside), 1)) << outside;
    }
}

TEST_F(Rules, AnOpenWorldAsksForItsInvitationAlsoOfStaffThatCameWithIt) {
    Moderation moderation = load({});
    ASSERT_TRUE(moderation.change(0, [](ModerationRecords& records) -> Result<> {
        records.roles[format_key(guest)] = {.role = Role::admin};
        return {};
    }));
    const Ip afar = Ip::v4(203, 0, 113, 5);
    const auto is_admitted = [&](const PublicKey& key, const Ip& ip, std::string_view token) {
        return !moderation.check_join({.name = "name", .key = key, .ip = ip, .token = token}, now, 0);
    };
    moderation.set_door({Door::Asks::those_from_afar});
    EXPECT_TRUE(is_admitted(guest, Ip::v4(192, 168, 1, 5), ""));
    EXPECT_FALSE(is_admitted(guest, afar, ""));

    moderation.set_door({Door::Asks::everybody, "token"});
    EXPECT_FALSE(is_admitted(guest, home, ""));
    EXPECT_FALSE(is_admitted(guest, afar, "toke"));
    EXPECT_TRUE(is_admitted(guest, afar, "token"));
    EXPECT_TRUE(is_admitted(owner, home, ""));
}

TEST_F(Rules, AChangePastTheLimitTakesNoEffect) {
    Moderation moderation = load({});
    EXPECT_FALSE(moderation.change(0, [](ModerationRecords& records) -> Result<> {
        for (size_t index = 0; index <= limits::regions; ++index) {
            records.regions[std::to_string(index)] = {};
        }
        return {};
    }));
    EXPECT_EQ(moderation.check_edit(guest, {}), Outcome::accepted);
    EXPECT_TRUE(moderation.records().regions.empty());
}

TEST_F(Rules, ThePlayersOfAnAddressShareItsRates) {
    Moderation moderation = load({});
    int edits = 0;
    int lines = 0;
    for (int attempt = 0; attempt < 10'000; ++attempt) {
        edits += moderation.take_edit(home, now) ? 1 : 0;
        lines += moderation.take_line(home, now) ? 1 : 0;
    }
    EXPECT_NEAR(edits, limits::edit_burst * limits::clients_at_full_rate, 1);
    EXPECT_NEAR(lines, limits::chat_burst * limits::clients_at_full_rate, 1);
    EXPECT_TRUE(moderation.take_edit(elsewhere, now));
}

TEST(Health, FailsWhenTheTickIsStuck) {
    const Readings readings{.taken_at = clock_now()};
    EXPECT_TRUE(check_health(readings, readings.taken_at + 2s));
    EXPECT_THAT(check_health(readings, readings.taken_at + 9s).error().message, HasSubstr("stuck for 9 s"));
}

} // namespace
} // namespace farvox::server
