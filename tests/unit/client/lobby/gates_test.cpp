#include "client/core/dialling.hpp"
#include "common/base/temporary_folder.hpp"
#include "protocol/net/known_servers.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

using testing::HasSubstr;

TEST(Gate, LeadsNoCloserToThePlayerThanItsServerIs) {
    const auto may = [](const char* server, const char* target) {
        return may_send_on(*parse_ip(server), *parse_ip(target));
    };
    EXPECT_TRUE(may("203.0.113.5", "198.51.100.6"));
    EXPECT_TRUE(may("192.168.1.5", "192.168.1.6"));
    EXPECT_TRUE(may("127.0.0.1", "127.0.0.2"));
    for (const char* own : {"127.0.0.1", "::1", "0.0.0.0", "::"}) {
        EXPECT_FALSE(may("192.168.1.5", own)) << own;
    }
    for (const char* near : {"127.0.0.1", "192.168.1.1", "fe80::1", "255.255.255.255"}) {
        EXPECT_FALSE(may("203.0.113.5", near)) << near;
    }
}

TEST(Gate, NeedsAKeyAndCannotOverruleAPinnedOne) {
    const TemporaryFolder profile;
    const HostPort server{"127.0.0.2", 1};
    ASSERT_TRUE(pin_key(profile.file("known_servers"), server, PublicKey{1}));
    const auto refusal = [&](std::optional<PublicKey> key, const Ip& sent_by) {
        const Result<Dialled> dialled = Dialled::dial({{server, key}, profile.path(), {}, sent_by});
        return dialled ? "none" : dialled.error().message;
    };
    EXPECT_THAT(refusal(std::nullopt, loopback_ip), HasSubstr("does not give"));
    EXPECT_THAT(refusal(PublicKey{2}, loopback_ip), HasSubstr("another key"));
    EXPECT_THAT(refusal(PublicKey{1}, Ip::v4(203, 0, 113, 5)), HasSubstr("your own computer"));
}

} // namespace
} // namespace farvox::client
