#include "server/moderation/voucher.hpp"

#include <gtest/gtest.h>

namespace farvox::server {
namespace {

struct Voucher : testing::Test {
    static PublicKey key(uint8_t number) { return Identity({number}).public_key(); }

    static constexpr UnixTime now = 1'800'000'000;
    const Passage passage{key(2), key(3)};
    const std::vector<PublicKey> trusted{key(9), key(1)};
    const Bytes voucher = write_voucher(Identity({1}), passage, now);
};

TEST_F(Voucher, IsGoodForOnePlayerAtOneServerThatTrustsItsIssuerForADay) {
    EXPECT_TRUE(check_voucher(voucher, passage, trusted, now + seconds_per_day - 1));
    EXPECT_FALSE(check_voucher(voucher, passage, trusted, now + seconds_per_day));
    EXPECT_FALSE(check_voucher(voucher, {key(4), key(3)}, trusted, now));
    EXPECT_FALSE(check_voucher(voucher, {key(2), key(4)}, trusted, now));
    EXPECT_FALSE(check_voucher(voucher, passage, std::span(trusted).first(1), now));
}

TEST_F(Voucher, IsNoGoodWithAnyByteChangedMissingOrAdded) {
    for (size_t index = 0; index < voucher.size(); ++index) {
        Bytes changed = voucher;
        changed[index] ^= 1U;
        EXPECT_FALSE(check_voucher(changed, passage, trusted, now)) << index;
        EXPECT_FALSE(check_voucher(ByteView(voucher).first(index), passage, trusted, now)) << index;
    }
    Bytes longer = voucher;
    longer.push_back(0);
    EXPECT_FALSE(check_voucher(longer, passage, trusted, now));
}

} // namespace
} // namespace farvox::server
