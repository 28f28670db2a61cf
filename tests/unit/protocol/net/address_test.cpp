#include "protocol/net/invitation.hpp"
#include "protocol/net/ip_range.hpp"

#include <gmock/gmock.h>

#include <random>

namespace farvox {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string key(64, 'a');

TEST(Address, IsReadAsAUserTypesIt) {
    for (const auto& [typed, meant] : {std::pair("LocalHost", "localhost:27450"),
                                       {"[2001:DB8:0::1]:5", "[2001:db8::1]:5"},
                                       {"[::1]", "[::1]:27450"},
                                       {"2001:db8::1:5", "[2001:db8::1:5]:27450"},
                                       {"[fe80::1%eth0]:5", "[fe80::1%eth0]:5"},
                                       {"[::ffff:192.0.2.7]:5", "192.0.2.7:5"}}) {
        EXPECT_EQ(to_string(*parse_host_port(typed)), meant);
    }
    EXPECT_EQ(to_string(*resolve(*parse_host_port("127.0.0.1:80"))), "127.0.0.1:80");
    EXPECT_EQ(*resolve(*parse_host_port("[::1]:80")), (Address{loopback_ipv6, 80}));
    for (const char* text : {"", ":1", "a:", "a:0", "a:65536", "a:1x", "a:-1", "a b", "http://a", "[::1", "[::1]5",
                             "[]", "[a]:5", "[1.2.3.4]", "[::1%]", "[::1%a b]", "::1]:5", "1:2:3"}) {
        EXPECT_FALSE(parse_host_port(text)) << text;
    }
}

TEST(IpRange, HasOneSpellingAndAnAddressStandsForItsSubscriber) {
    for (const auto& [typed, meant] : {std::pair("192.0.2.7", "192.0.2.7"),
                                       {"192.0.2.7:5", "192.0.2.7"},
                                       {"192.0.2.7/32", "192.0.2.7"},
                                       {"192.0.3.7/23", "192.0.2.0/23"},
                                       {"[2001:db8:1:2:3::4]:5", "2001:db8:1:2::/64"},
                                       {"2001:DB8:ffff::/33", "2001:db8:8000::/33"},
                                       {"::1", "::1/128"}}) {
        EXPECT_EQ(to_string(*parse_ip_range(typed)), meant);
    }
    for (const char* text :
         {"a.b", "192.0.2", "192.0.2.0/", "192.0.2.0/33", "192.0.2.0/-1", "::/129", "/8", "::/8/8"}) {
        EXPECT_FALSE(parse_ip_range(text)) << text;
    }
    EXPECT_FALSE(parse_ip_range("::/16")->contains(loopback_ip));
}

TEST(IpRange, HoldsJustWhatLiesBetweenItsEnds) {
    std::mt19937 random(1);
    for (int bits = 1; bits <= IpRange::all_bits; ++bits) {
        Ip ip;
        std::ranges::generate(ip.bytes, [&] { return static_cast<uint8_t>(random()); });
        const IpRange range(ip, bits);
        Ip outside = ip;
        outside.bytes[(bits - 1) / 8] ^= 0x80 >> ((bits - 1) % 8);
        EXPECT_TRUE(range.contains(range.first()) && range.contains(range.last()) && !range.contains(outside)) << bits;
        EXPECT_TRUE(range.first() <= ip && ip <= range.last() && (outside < range.first() || outside > range.last()));
    }
}

TEST(IpRange, TellsWhatTheInternetRoutes) {
    for (const char* text : {"203.0.113.5", "172.32.0.1", "100.128.0.1", "2001:db8::1", "64:ff9b::203.0.113.5"}) {
        EXPECT_TRUE(is_public(*parse_ip(text))) << text;
    }
    for (const char* text :
         {"0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.2", "169.254.1.1", "172.31.0.1", "192.168.1.1", "239.1.1.1",
          "255.255.255.255", "::", "::1", "fd00::1", "fe80::1", "ff02::1", "::ffff:10.0.0.1", "64:ff9b::10.0.0.1"}) {
        EXPECT_FALSE(is_public(*parse_ip(text))) << text;
    }
}

TEST(Invitation, IsReadBackAlsoAsAChatProgramPassesItOn) {
    const Invitation invitation{{"2001:db8::1", 5}, *parse_key(key), new_token()};
    const std::string link = to_string(invitation);
    EXPECT_EQ(link, "farvox://[2001:db8::1]:5/" + key + "/" + invitation.token);
    for (const std::string& text :
         {link, " " + link + "\n", "<" + link + ">", link + "/", link + ".", "FARVOX" + link.substr(6),
          "farvox:" + link.substr(8), "farvox://" + link.substr(8)}) {
        EXPECT_EQ(*parse_invitation(text), invitation) << text;
        EXPECT_EQ(without_secret(text), "[2001:db8::1]:5");
    }
    EXPECT_EQ(to_string(*parse_invitation("farvox://a/" + key)), "farvox://a:27450/" + key);
    EXPECT_FALSE(parse_invitation("a:5")->key);
}

TEST(Invitation, AHostNamedLikeTheSchemeIsAHost) {
    EXPECT_EQ(to_string(*parse_invitation("farvox:27451")), "farvox:27451");
}

TEST(Invitation, ADamagedOneIsRefusedWithoutItsToken) {
    for (const std::string& text :
         std::vector<std::string>{"farvox://", "farvox:/", "farvox://a:5", "farvox://a:5//hush",
                                  "farvox://a:5/" + key.substr(1) + "/hush", "farvox://a:0/" + key + "/hush",
                                  "farvox://a:5/" + key + "/hush/more", "farvox://a:5/" + key + "/hush hush",
                                  "a:5/" + key + "/hush", "farvox://a:5/" + key + "/hush" + std::string(600, 'h')}) {
        const Result<Invitation> read = parse_invitation(text);
        ASSERT_FALSE(read) << text;
        EXPECT_THAT(read.error().message + without_secret(text), Not(HasSubstr("hush")));
    }
}

} // namespace
} // namespace farvox
