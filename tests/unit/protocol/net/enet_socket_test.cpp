#include "common/platform/sockets.hpp"
#include "common/platform/waiter.hpp"
#include "protocol/net/enet_socket.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <vector>

namespace farvox {
namespace {

using namespace std::chrono_literals;

constexpr uint8_t has_time = ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8U;

struct End {
    void send(const Address& to, Bytes bytes) {
        ENetBuffer part{}; // the order of its fields depends on the system
        part.data = bytes.data();
        part.dataLength = bytes.size();
        socket.send(socket.remember({{to}}), {&part, 1});
    }

    // Until there are so many, and then those that came with them.
    std::vector<Bytes> receive(size_t count) {
        std::optional<Waiter> waiter = Waiter::create();
        EXPECT_TRUE(waiter && waiter->watch(socket.socket().get(), 0));
        std::vector<Bytes> all;
        while (waiter && all.size() < count && !waiter->wait(5s).empty()) {
            socket.look_again();
            for (ByteView datagram; !(datagram = socket.receive()).empty();) {
                all.emplace_back(datagram.begin(), datagram.end());
            }
        }
        return all;
    }

    EnetSocket socket{open_udp_socket({loopback_ip, 0})};
    Address address = local_address_of(socket.socket());
};

TEST(EnetSocket, SeveralBatchesArriveInOrderThoughOneDatagramCannotBeSent) {
    End from;
    End to;
    std::vector<Bytes> sent;
    for (size_t n = 0; n < 2 * datagrams_per_call + 1; ++n) {
        from.send(to.address, sent.emplace_back(Bytes{has_time, 0, 0, 0, static_cast<uint8_t>(n)}));
        if (n == 3) {
            from.send({loopback_ip, 0}, {has_time, 0, 0, 0});
        }
    }
    from.socket.flush();
    EXPECT_EQ(to.receive(sent.size()), sent);
    EXPECT_EQ(to.socket.last_route(to.socket.last_sender()).ends.remote, from.address);
}

TEST(EnetSocket, AnAcknowledgementJoinsTheReplyToTheSamePeer) {
    End from;
    End to;
    End other;
    from.send(to.address, {0, 7, 'a'});
    from.send(other.address, {0, 7, 'o'});
    from.send(to.address, {has_time, 7, 1, 2, 'r'});
    from.send(to.address, {0, 7, 'b'});
    from.send(to.address, {0, 8, 'c'}); // a new peer on that port
    from.socket.flush();
    EXPECT_EQ(to.receive(3), (std::vector<Bytes>{{has_time, 7, 1, 2, 'a', 'r'}, {0, 7, 'b'}, {0, 8, 'c'}}));
    EXPECT_EQ(other.receive(1), (std::vector<Bytes>{{0, 7, 'o'}}));
}

TEST(EnetSocket, WhatIsJoinedFitsTheSmallestDatagramThatAPeerMayAskFor) {
    End from;
    End to;
    from.send(to.address, {0, 0, 'a'});
    from.send(to.address, Bytes(ENET_PROTOCOL_MINIMUM_MTU));
    from.socket.flush();
    EXPECT_EQ(to.receive(2).size(), 2U);
}

} // namespace
} // namespace farvox
