#include "common/base/limits.hpp"
#include "common/platform/sockets.hpp"
#include "common/platform/waiter.hpp"
#include "protocol/net/bundle.hpp"
#include "protocol/net/client_link.hpp"
#include "protocol/net/control_messages.hpp"
#include "protocol/net/enet_transport.hpp"
#include "protocol/net/server_link.hpp"
#include "tests/allocations/allocation_count.hpp"
#include "tests/support/relay.hpp"

#include <enet/enet.h>
#include <gmock/gmock.h>

#include <future>
#include <list>
#include <random>
#include <thread>

namespace farvox {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr size_t max_players = 2;

// What one end has been told.
struct Heard {
    std::vector<LinkEvent> connected;
    std::vector<std::string> messages;
    std::vector<LinkEvent> closed;

    void take(const LinkEvent& event) {
        if (event.kind == LinkEvent::Kind::message) {
            EXPECT_EQ(reinterpret_cast<uintptr_t>(event.bytes.data()) % 8, 0U);
            messages.emplace_back(text_of(event.bytes));
        } else {
            (event.kind == LinkEvent::Kind::connected ? connected : closed).push_back(event);
        }
    }
};

struct TestClient {
    TestClient(const Address& server, const std::optional<PublicKey>& expected_key, uint32_t version)
        : TestClient(*connect_enet(server), expected_key, version) {}
    TestClient(std::unique_ptr<Transport> owned, const std::optional<PublicKey>& expected_key, uint32_t version)
        : transport(owned.get()), link(std::move(owned), identity, expected_key, version) {}

    Identity identity = Identity::generate();
    Transport* transport;
    ClientLink link;
    Heard heard;
    PeerId peer_on_server = 0;
    bool stalled = false;
};

class Link : public testing::Test {
protected:
    TestClient& start_client(const Address& to, const std::optional<PublicKey>& expected_key = {},
                             uint32_t version = protocol_version) {
        return clients.emplace_back(to, expected_key, version);
    }

    TestClient& join(const Address& to) {
        const size_t before = heard.connected.size();
        TestClient& client = start_client(to, identity.public_key());
        EXPECT_TRUE(run_until([&] { return heard.connected.size() > before; }));
        client.peer_on_server = heard.connected.back().peer;
        return client;
    }

    TestClient& join() { return join(server.local_address()); }

    // The links' clock stands still unless a test moves it, so that a loaded machine cannot make them time out.
    bool run_until(const std::function<bool()>& done) {
        for (const TimePoint deadline = clock_now() + 60s; clock_now() < deadline; std::this_thread::sleep_for(1ms)) {
            while (const std::optional<LinkEvent> event = server.poll(now)) {
                heard.take(*event);
            }
            for (TestClient& client : clients) {
                while (const std::optional<LinkEvent> event = client.stalled ? std::nullopt : client.link.poll(now)) {
                    client.heard.take(*event);
                }
            }
            if (done()) {
                return true;
            }
        }
        return false;
    }

    LinkEvent closing_of(const Heard& end) {
        return run_until([&] { return !end.closed.empty(); }) ? end.closed.back() : LinkEvent{};
    }

    void expect_served(TestClient& client) {
        server.send(client.peer_on_server, Channel::chat, bytes_of("still here"));
        ASSERT_TRUE(run_until([&] { return !client.heard.messages.empty(); }));
        EXPECT_TRUE(client.heard.closed.empty());
    }

    TimePoint now = clock_now();
    Identity identity = Identity::generate();
    ServerLink server{*listen_enet({loopback_ip, 0}, max_players), identity, max_players};
    Heard heard;
    std::list<TestClient> clients;
};

TEST_F(Link, BothEndsLearnTheKeysAndEveryChannelCarriesMessages) {
    TestClient& client = join();
    EXPECT_EQ(heard.connected.at(0).key, client.identity.public_key());
    EXPECT_EQ(client.heard.connected.at(0).key, identity.public_key());

    for (const Channel channel : {Channel::world, Channel::far, Channel::chat, Channel::motion}) {
        client.link.send(channel, bytes_of("up"));
        server.send(client.peer_on_server, channel, bytes_of(""));
    }
    EXPECT_TRUE(run_until([&] { return heard.messages.size() == 4 && client.heard.messages.size() == 4; }));
    EXPECT_EQ(server.stats(client.peer_on_server).bytes_sent, client.link.stats().bytes_received);
}

TEST_F(Link, HeldMessagesShareOnePacketWithTheNextAndKeepTheirOrder) {
    TestClient& client = join();
    const uint64_t before = server.stats(client.peer_on_server).reliable_packets_sent;
    std::vector<std::string> sent;
    for (size_t size = 0; size < 100; ++size) {
        server.send_with_next(client.peer_on_server, bytes_of(sent.emplace_back(size, 'a')));
    }
    server.send(client.peer_on_server, Channel::world, bytes_of(sent.emplace_back("last")));

    ASSERT_TRUE(run_until([&] { return client.heard.messages.size() >= sent.size(); }));
    EXPECT_EQ(client.heard.messages, sent);
    EXPECT_EQ(server.stats(client.peer_on_server).reliable_packets_sent, before + 1);
}

TEST_F(Link, ABundleThatIsCutShortClosesTheLink) {
    TestClient& client = join();
    BundleWriter bundle;
    bundle.add(bytes_of("whole"));
    bundle.add(bytes_of("cut"));
    server.send(client.peer_on_server, Channel::world, bundle.bytes().first(bundle.bytes().size() - 1));

    EXPECT_EQ(closing_of(client.heard).reason, CloseReason::bad_message);
    EXPECT_THAT(client.heard.messages, ElementsAre("whole"));
}

TEST_F(Link, MessagesCrossABadLinkInOrderInSmallDatagrams) {
    const auto relay = *Relay::start(server.local_address(), {.round_trip_ms = 20, .jitter_ms = 10, .loss = 0.03});
    TestClient& client = join(relay->address());

    std::mt19937 random(1);
    std::vector<std::string> sent;
    ASSERT_TRUE(run_until([&] {
        now = clock_now();
        while (sent.size() < 100 && server.may_send_bulk(client.peer_on_server)) {
            sent.emplace_back(random() % 10'000, static_cast<char>(sent.size()));
            server.send(client.peer_on_server, Channel::far, bytes_of(sent.back()));
            client.link.send(Channel::world, bytes_of(sent.back()));
            client.link.send(Channel::motion, Bytes(limits::max_motion_message_bytes, 0xFF));
        }
        EXPECT_LT(server.stats(client.peer_on_server).unacknowledged_bytes, limits::max_send_window_bytes + 11'000);
        std::erase_if(heard.messages, [](const std::string& text) { return text.starts_with('\xFF'); });
        return client.heard.messages.size() == 100 && heard.messages.size() == 100;
    }));
    EXPECT_TRUE(client.heard.messages == sent && heard.messages == sent);
    EXPECT_GT(relay->totals().datagrams_dropped, 0U);
    EXPECT_LE(relay->totals().largest_datagram, 1200U);
}

TEST_F(Link, ALostPacketIsTakenEvenWhenAllThatTheServerHoldsIsWaitingForIt) {
    const auto relay = *Relay::start(server.local_address(), {});
    TestClient& client = join(relay->address());
    relay->set_conditions({.loss = 1});
    client.link.send(Channel::world, Bytes(100));
    client.link.flush();
    while (relay->totals().datagrams_dropped == 0) {
        std::this_thread::yield();
    }
    relay->set_conditions({});

    constexpr size_t size = 30'000;
    constexpr size_t count = limits::max_waiting_bytes_on_server / size + 4;
    for (size_t n = 0; n < count; ++n) {
        client.link.send(Channel::world, Bytes(size));
    }
    ASSERT_TRUE(run_until([&] { return heard.messages.size() == count + 1 || !client.heard.closed.empty(); }));
    EXPECT_EQ(heard.messages.size(), count + 1);
}

TEST_F(Link, SteadyTrafficAllocatesNothing) {
    TestClient& client = join();
    const Bytes message(500);
    size_t received = 0;
    const auto exchange = [&] {
        client.link.send(Channel::motion, message);
        server.send(client.peer_on_server, Channel::world, message);
        for (const size_t wanted = received + 2; received < wanted && !client.link.idle();) {
            received += (client.link.poll(now) ? 1 : 0) + (server.poll(now) ? 1 : 0);
        }
    };
    exchange();
    const uint64_t before = allocations_so_far();
    for (int round = 0; round < 100; ++round) {
        exchange();
    }
    EXPECT_EQ(allocations_so_far(), before);
    EXPECT_EQ(received, 202U);
}

TEST_F(Link, TheLargestMessagesArriveAndALargerOneClosesTheLinkWithTheCause) {
    TestClient& client = join();
    server.send(client.peer_on_server, Channel::world, Bytes(limits::max_server_message_bytes));
    client.link.send(Channel::world, Bytes(limits::max_client_message_bytes));
    ASSERT_TRUE(run_until([&] { return !heard.messages.empty() && !client.heard.messages.empty(); }));

    client.link.send(Channel::world, Bytes(2 * limits::max_client_message_bytes));
    EXPECT_THAT(closing_of(heard).text, HasSubstr("too large"));
}

TEST_F(Link, TheReasonForClosingFollowsTheLastMessages) {
    TestClient& client = join();
    server.send(client.peer_on_server, Channel::world, bytes_of("last"));
    server.close(client.peer_on_server, CloseReason::name_taken, "Taken.\x1b[0m");
    server.close(client.peer_on_server, CloseReason::kicked);
    server.send(client.peer_on_server, Channel::world, bytes_of("too late"));

    const LinkEvent closed = closing_of(client.heard);
    EXPECT_EQ(closed.reason, CloseReason::name_taken);
    EXPECT_THAT(closed.text, testing::StrCaseEq("Taken.\\x1b[0m"));
    EXPECT_THAT(client.heard.messages, ElementsAre("last"));
    EXPECT_TRUE(run_until([&] { return server.idle(); }));
    EXPECT_EQ(heard.closed.size(), 1U);
    EXPECT_EQ(client.heard.closed.size(), 1U);
}

TEST_F(Link, AClientThatLeavesIsHeardOut) {
    TestClient& client = join();
    client.link.send(Channel::chat, bytes_of("bye"));
    client.link.close();
    EXPECT_EQ(closing_of(heard).reason, CloseReason::left);
    EXPECT_THAT(heard.messages, ElementsAre("bye"));
    EXPECT_TRUE(run_until([&] { return client.link.idle(); }));
}

TEST_F(Link, ShuttingDownTellsThoseWhoAreThereAndThoseWhoCome) {
    const TestClient& client = join();
    server.shut_down();
    EXPECT_EQ(closing_of(client.heard).reason, CloseReason::shutting_down);
    EXPECT_EQ(closing_of(start_client(server.local_address()).heard).reason, CloseReason::shutting_down);
}

TEST_F(Link, AnotherVersionIsToldBothVersions) {
    const LinkEvent closed = closing_of(start_client(server.local_address(), {}, 99).heard);
    EXPECT_EQ(closed.reason, CloseReason::wrong_version);
    EXPECT_THAT(closed.text, HasSubstr(fmt::format("protocol {} and this program speaks 99", protocol_version)));
    EXPECT_TRUE(heard.connected.empty() && heard.closed.empty());
}

TEST_F(Link, AChangedServerKeyIsReported) {
    const LinkEvent closed = closing_of(start_client(server.local_address(), Identity::generate().public_key()).heard);
    EXPECT_EQ(closed.reason, CloseReason::changed_server_key);
    EXPECT_EQ(closed.key, identity.public_key());
    EXPECT_TRUE(run_until([&] { return server.idle(); }));
    EXPECT_TRUE(heard.connected.empty());
}

TEST_F(Link, ASilentServerIsReportedAsNoAnswer) {
    const auto relay = *Relay::start(server.local_address(), {.loss = 1});
    const TestClient& client = start_client(relay->address());
    EXPECT_TRUE(run_until([&] {
        now += 1s;
        return !client.heard.closed.empty();
    }));
    EXPECT_EQ(client.heard.closed.at(0).reason, CloseReason::no_answer);
}

TEST_F(Link, ADamagedPacketDropsOnlyItsSender) {
    TestClient& honest = join();
    const TestClient& faulty = join();
    faulty.transport->send(faulty.heard.connected.at(0).peer, 1, Delivery::reliable, Bytes(40, 7));

    EXPECT_EQ(closing_of(faulty.heard).reason, CloseReason::bad_message);
    EXPECT_EQ(closing_of(heard).peer, faulty.peer_on_server);
    expect_served(honest);
}

TEST_F(Link, StrayDatagramsOfAnySizeHarmNobody) {
    TestClient& client = join();
    const FileHandle stray = open_udp_socket({loopback_ip, 0});
    std::mt19937 random(2);
    for (const size_t size : {0, 1, 5, 48, 512, 1200, 5000, 60'000}) {
        Bytes bytes(size);
        std::ranges::generate(bytes, std::ref(random));
        ASSERT_TRUE(send_datagram(stray, server.local_address(), bytes));
    }
    expect_served(client);
}

TEST_F(Link, AClientThatSendsTooMuchIsToldSoAndNobodyElseNotices) {
    TestClient& honest = join();
    for (const auto& [count, size] : {std::pair(7000, 1), std::pair(140, 32'000)}) {
        TestClient& hasty = join();
        int sent = 0;
        ASSERT_TRUE(run_until([&, count = count, size = size] {
            for (; sent < count && hasty.link.stats().unacknowledged_bytes < 10'000; ++sent) {
                hasty.link.send(Channel::world, Bytes(size));
            }
            return !hasty.heard.closed.empty();
        }));
        EXPECT_EQ(hasty.heard.closed.at(0).reason, CloseReason::too_many_requests);
    }
    expect_served(honest);
}

TEST_F(Link, AStalledClientIsDroppedAtTheBacklogLimitAndSlowsNobody) {
    TestClient& honest = join();
    TestClient& stalled = join();
    stalled.stalled = true;
    for (size_t sent = 0; sent < 2 * limits::max_backlog_bytes; sent += 100'000) {
        server.send(stalled.peer_on_server, Channel::world, Bytes(100'000));
        EXPECT_FALSE(server.may_send_bulk(stalled.peer_on_server));
        EXPECT_LT(server.stats(stalled.peer_on_server).unacknowledged_bytes, limits::max_backlog_bytes + 101'000);
    }
    EXPECT_EQ(closing_of(heard).reason, CloseReason::too_slow);
    expect_served(honest);
}

TEST_F(Link, UnfinishedHandshakesAreLimitedInCountAndTime) {
    std::vector<std::unique_ptr<Transport>> silent;
    std::vector<CloseReason> reasons;
    const auto wait_for_reasons = [&](size_t count, Duration step) {
        return run_until([&] {
            now += step;
            for (const std::unique_ptr<Transport>& transport : silent) {
                const std::optional<TransportEvent> event = transport->poll();
                if (event && event->kind == TransportEvent::Kind::disconnected) {
                    reasons.push_back(control::to_close_reason(event->code));
                }
            }
            return reasons.size() == count;
        });
    };
    while (silent.size() <= max_handshakes_for(max_players)) {
        silent.push_back(*connect_enet(server.local_address()));
    }

    ASSERT_TRUE(wait_for_reasons(1, 0s));
    EXPECT_EQ(reasons.back(), CloseReason::server_full);
    ASSERT_TRUE(wait_for_reasons(silent.size(), 1s));
    EXPECT_EQ(reasons.back(), CloseReason::too_slow);
    expect_served(join());
}

TEST_F(Link, RequestsThatNeverAnswerGiveUpTheirSlots) {
    std::vector<std::unique_ptr<Transport>> gone;
    while (gone.size() < 100) {
        gone.push_back(*connect_enet(server.local_address()));
        gone.back()->flush();
    }
    expect_served(join());
}

TEST(Transport, AClientOnThePortOfOneThatCrashedGetsNothingThatWasMeantForThatOne) {
    const std::unique_ptr<Transport> server = *listen_enet({loopback_ip, 0}, max_players);
    const ENetAddress to{ENET_HOST_TO_NET_32(0x7F000001), server->local_address().port};
    ENetAddress from{to.host, 0};
    std::vector<PeerId> peers;
    std::vector<std::string> received;

    for (size_t visit = 1; visit <= 2; ++visit) {
        const std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> client(
            enet_host_create(&from, 1, lane_count, 0, 0), enet_host_destroy);
        from = client->address;
        client->randomSeed = visit; // ENet's comes from the clock's second, and an equal one makes a repeated request
        enet_host_connect(client.get(), &to, lane_count, 0);
        for (const TimePoint deadline = clock_now() + 60s; received.size() < visit && clock_now() < deadline;) {
            if (const auto event = server->poll(); event && event->kind == TransportEvent::Kind::connected) {
                peers.push_back(event->peer);
                for (size_t index = 0; index < peers.size(); ++index) {
                    // The first connection's first packet on this lane has the number that the second one awaits.
                    server->send(peers[index], visit, Delivery::reliable,
                                 bytes_of(fmt::format("for client number {}", index + 1)));
                    server->flush();
                }
            }
            if (ENetEvent event{}; enet_host_service(client.get(), &event, 1) > 0 && event.packet != nullptr) {
                received.emplace_back(text_of({event.packet->data, event.packet->dataLength}));
                enet_packet_destroy(event.packet);
            }
        }
    }
    EXPECT_THAT(received, ElementsAre("for client number 1", "for client number 2"));
}

TEST_F(Link, StatusIsAnsweredInLessThanItsQuery) {
    server.set_status(
        {std::string(1000, 'n'), "1.2.3-" + std::string(1000, 'v'), 7, 2, 2, std::string(1000, 'm'), true, 9});
    const auto relay = *Relay::start(server.local_address(), {});
    auto asked = std::async(std::launch::async, [&] { return query_status(relay->address(), 60s); });
    ASSERT_TRUE(run_until([&] { return asked.wait_for(0s) == std::future_status::ready; }));

    const ServerStatus status = *asked.get();
    EXPECT_EQ(status.motd, std::string(limits::motd_bytes, 'm'));
    EXPECT_EQ(status.players, 2U);
    EXPECT_LT(relay->totals().bytes_to_clients, relay->totals().bytes_to_server);
}

TEST_F(Link, AHostsNextAddressIsTriedWhenTheFirstIsSilent) {
    const FileHandle silent = open_udp_socket({loopback_ip, 0});
    const std::array addresses{local_address_of(silent), server.local_address()};
    TestClient& client = clients.emplace_back(*connect_enet(addresses), identity.public_key(), protocol_version);
    ASSERT_TRUE(run_until([&] { return !client.heard.connected.empty(); }));
    EXPECT_EQ(client.link.server_address(), server.local_address());
}

TEST_F(Link, AnEntranceOpensAndClosesWhileTheFirstClientStays) {
    TestClient& owner = join();
    const Entrance entrance = *server.open_entrance({loopback_ip, 0});
    TestClient& guest = join(entrance.address);
    expect_served(guest);

    server.close_entrance("closed for today");
    EXPECT_EQ(closing_of(guest.heard).reason, CloseReason::kicked);
    EXPECT_EQ(closing_of(heard).peer, guest.peer_on_server);
    EXPECT_TRUE(open_udp_socket(entrance.address));
    expect_served(owner);
}

TEST_F(Link, APortInUseIsNamed) {
    EXPECT_THAT(
        listen_enet(server.local_address(), 1).error().message,
        testing::AllOf(HasSubstr(to_string(server.local_address())), HasSubstr("stop the program that uses it")));
}

TEST_F(Link, AWaitEndsOnDataOrWhenAnotherThreadWakesIt) {
    Waiter waiter = *Waiter::create();
    ASSERT_TRUE(waiter.watch(server.wait_handle(), 5));
    {
        const std::jthread waker([&] { waiter.wake(); });
        EXPECT_TRUE(waiter.wait(1h).empty());
    }
    start_client(server.local_address()).link.flush();
    const std::span<const uint64_t> ready = waiter.wait(60s);
    EXPECT_THAT(std::vector(ready.begin(), ready.end()), ElementsAre(5));
}

} // namespace
} // namespace farvox
