#include "protocol/net/enet_memory.hpp"
#include "protocol/net/enet_screen.hpp"
#include "protocol/net/limits.hpp"
#include "protocol/net/link_guard.hpp"
#include "protocol/net/send_budget.hpp"

#include <enet/enet.h>
#include <gtest/gtest.h>

#include <cstring>

namespace farvox {
namespace {

// A link as a fluid: what the window holds beyond the pipe waits in the buffer, and what passes that is lost.
struct Bottleneck {
    double base_ms = 0;
    double bytes_per_ms = 0;
    double buffer_ms = 1000;

    double excess_ms(const SendBudget& budget) const {
        return std::max(0.0, static_cast<double>(budget.window_bytes()) / bytes_per_ms - base_ms);
    }

    void stream(SendBudget& budget, int round_trips) {
        for (int trip = 0; trip < round_trips; ++trip) {
            const double lost_ms = std::max(0.0, excess_ms(budget) - buffer_ms);
            const double queue_ms = stats.recent_sends == 0 ? 0 : excess_ms(budget) - lost_ms;
            stats.round_trip_ms = static_cast<uint32_t>(base_ms + queue_ms);
            stats.unacknowledged_bytes = limits::max_send_window_bytes;
            stats.recent_sends += static_cast<uint32_t>(budget.window_bytes() / limits::max_datagram_bytes);
            stats.recent_resends += static_cast<uint32_t>(lost_ms * bytes_per_ms / limits::max_datagram_bytes);
            budget.spend(budget.window_bytes());
            budget.judge(stats, now);
            now += std::chrono::milliseconds(stats.round_trip_ms);
        }
    }

    TransportStats stats{};
    TimePoint now{};
};

TEST(SendBudget, OpensFullyOnAFastLink) {
    SendBudget budget;
    Bottleneck{.base_ms = 100, .bytes_per_ms = 10'000}.stream(budget, 12);
    EXPECT_EQ(budget.window_bytes(), limits::max_send_window_bytes);
}

TEST(SendBudget, SpreadsItsWindowOverTheRoundTrip) {
    SendBudget budget;
    const TimePoint start = clock_now();
    TransportStats stats{.round_trip_ms = 100};
    const auto send_at = [&](int ms) {
        while (budget.judge(stats, start + std::chrono::milliseconds(ms)) == SendBudget::Verdict::send) {
            budget.spend(1000);
            stats.unacknowledged_bytes += 1000;
        }
    };
    send_at(0);
    EXPECT_LT(stats.unacknowledged_bytes, budget.window_bytes() / 4);
    for (int ms = 4; ms < 100; ms += 4) {
        send_at(ms);
    }
    EXPECT_GE(stats.unacknowledged_bytes, budget.window_bytes());
}

TEST(SendBudget, FillsASlowLinkAndKeepsItsQueueShortForMinutes) {
    for (const double bytes_per_ms : {150, 250, 600}) {
        SendBudget budget;
        Bottleneck link{.base_ms = 50, .bytes_per_ms = bytes_per_ms};
        link.stream(budget, 20);
        double total_ms = 0;
        for (int trip = 0; trip < 5000; ++trip) {
            link.stream(budget, 1);
            total_ms += link.excess_ms(budget);
            ASSERT_LT(link.excess_ms(budget), 100) << bytes_per_ms << " B/ms, trip " << trip;
        }
        EXPECT_GT(total_ms / 5000, 10);
    }
}

TEST(SendBudget, BacksOffWhereTheBufferIsTooShortToShowAsDelay) {
    SendBudget budget;
    Bottleneck link{.base_ms = 100, .bytes_per_ms = 400, .buffer_ms = 2};
    link.stream(budget, 500);
    EXPECT_LT(link.stats.recent_resends, link.stats.recent_sends / 5);
}

constexpr Ip one_address = Ip::v4(127, 0, 0, 2);
constexpr Ip another_address = Ip::v4(127, 0, 0, 3);

TEST(LinkGuard, AnAddressIsLimitedInConnectionsAndInHowOftenItConnects) {
    using enum LinkGuard::Verdict;
    LinkGuard guard(100, 2);
    const TimePoint now = clock_now();
    for (PeerId peer = 1; peer < 5; peer += 2) {
        EXPECT_EQ(guard.admit(peer, one_address, now), admitted);
        EXPECT_EQ(guard.admit(peer + 1, one_address, now), admitted);
        EXPECT_EQ(guard.admit(9, one_address, now), address_busy);
        guard.release(peer, now);
        guard.release(peer + 1, now);
    }
    EXPECT_EQ(guard.admit(10, one_address, now), address_busy);
    EXPECT_EQ(guard.admit(11, another_address, now), admitted);
    EXPECT_EQ(guard.admit(12, one_address, now + std::chrono::seconds(1)), admitted);
}

TEST(LinkGuard, OneAddressCannotHoldAllTheHandshakes) {
    LinkGuard guard(100, 100);
    const TimePoint now = clock_now();
    PeerId peer = 1;
    while (guard.admit(peer, one_address, now) == LinkGuard::Verdict::admitted) {
        ++peer;
    }
    EXPECT_EQ(peer - 1, limits::handshakes_per_address);
    guard.establish(1);
    EXPECT_EQ(guard.admit(peer, one_address, now), LinkGuard::Verdict::admitted);
}

TEST(LinkGuard, RejoiningRefillsNoAllowanceOfAnAddress) {
    LinkGuard guard(100, limits::connections_per_address);
    const TimePoint now = clock_now();
    double messages = 0;
    for (PeerId peer = 1; peer < 10; ++peer) {
        guard.admit(peer, one_address, now);
        while (guard.allows_packet(peer, 1, now)) {
            ++messages;
        }
        guard.release(peer, now);
    }
    EXPECT_NEAR(messages, limits::message_burst * limits::clients_at_full_rate, 10);
}

Screening screen_fragment(ENetProtocolCommand kind, uint32_t count, uint32_t total_bytes) {
    ENetProtocolSendFragment fragment{};
    fragment.header.command = kind;
    fragment.fragmentCount = ENET_HOST_TO_NET_32(count);
    fragment.totalLength = ENET_HOST_TO_NET_32(total_bytes);
    Bytes datagram(2 + sizeof(fragment));
    std::memcpy(&datagram[2], &fragment, sizeof(fragment));
    return screen_datagram(datagram);
}

TEST(EnetScreen, DiscardsFragmentsThatCostMoreThanTheyCarry) {
    EXPECT_EQ(screen_fragment(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 2, 600), Screening::pass);
    EXPECT_EQ(screen_fragment(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 2, 549), Screening::pass); // at the least MTU
    EXPECT_EQ(screen_fragment(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1, 0), Screening::discard);
    EXPECT_EQ(screen_fragment(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1'000'000, 600), Screening::discard);
    EXPECT_EQ(screen_fragment(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, 2, 600), Screening::discard);
}

TEST(EnetMemory, APacketsMemoryServesTheNextOne) {
    ASSERT_TRUE(start_enet());
    ENetPacket* first = enet_packet_create(nullptr, 600, 0);
    const auto address = reinterpret_cast<uintptr_t>(first->data);
    enet_packet_destroy(first);

    // Of another size, so that malloc itself would not give the same block.
    ENetPacket* second = enet_packet_create(nullptr, 1100, 0);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(second->data) == address, !FARVOX_SANITIZED);
    enet_packet_destroy(second);
}

} // namespace
} // namespace farvox
