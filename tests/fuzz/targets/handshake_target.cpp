// A ServerLink and a ClientLink, each facing a peer that sends anything before, during and after the handshake.

#include "common/base/text.hpp"
#include "protocol/net/client_link.hpp"
#include "protocol/net/enet_screen.hpp"
#include "protocol/net/handshake.hpp"
#include "protocol/net/server_link.hpp"
#include "tests/fuzz/rig/pipe.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {
namespace {

// For the two kinds of packet, the first byte is the lane.
enum class LinkVerb : uint8_t { honest_step, raw_packet, sealed_packet, datagram, wait, disconnect, count };

constexpr size_t max_link_steps = 32;

// The peer, which plays one side of a link by the script.
class ScriptedPeer {
public:
    ScriptedPeer(Pipe& pipe, Pipe::Side side, const Identity& identity)
        : pipe_(pipe), end_(pipe.end(side)), peer_(pipe.connect()), greets_(side == Pipe::client),
          handshake_(identity, {.role = greets_ ? LinkRole::client : LinkRole::server}, {1}) {}

    void take(const Step<LinkVerb>& step, TimePoint& now) {
        const uint8_t first = step.bytes.empty() ? 0 : step.bytes[0];
        const auto lane = static_cast<uint8_t>(first % lane_count);
        const ByteView rest = ByteView(step.bytes).subspan(step.bytes.empty() ? 0 : 1);
        if (step.verb == LinkVerb::honest_step) {
            shake();
        } else if (step.verb == LinkVerb::raw_packet) {
            send(lane, rest);
        } else if (step.verb == LinkVerb::sealed_packet && cipher_) {
            send(lane, cipher_->seal(lane, rest));
        } else if (step.verb == LinkVerb::datagram && is_status_query(step.bytes)) {
            pipe_.deliver(Pipe::server, {.kind = TransportEvent::Kind::datagram, .bytes = step.bytes});
        } else if (step.verb == LinkVerb::wait) {
            now += first * std::chrono::milliseconds(100);
        } else if (step.verb == LinkVerb::disconnect) {
            end_->drop(peer_, first);
        }
    }

private:
    void send(uint8_t lane, ByteView packet) { end_->send(peer_, lane, delivery_of(lane), packet); }

    void shake() {
        if (std::exchange(greets_, false)) {
            send(control_lane, handshake_.hello());
        }
        while (const std::optional<TransportEvent> event = end_->poll()) {
            if (event->kind == TransportEvent::Kind::packet && !cipher_) {
                Handshake::Step step = handshake_.receive(event->bytes);
                cipher_ = std::move(step.cipher);
                if (!step.reply.empty()) {
                    send(control_lane, step.reply);
                }
            }
        }
    }

    Pipe& pipe_;
    std::unique_ptr<Transport> end_;
    PeerId peer_;
    bool greets_;
    Handshake handshake_;
    std::optional<Cipher> cipher_;
};

// What a link promises its owner.
struct LinkWitness {
    bool connected = false;
    bool closed = false;

    void see(const LinkEvent& event) {
        FARVOX_ASSERT(!closed);
        if (event.kind == LinkEvent::Kind::connected) {
            FARVOX_ASSERT(!std::exchange(connected, true));
        } else if (event.kind == LinkEvent::Kind::message) {
            FARVOX_ASSERT(connected && event.channel >= Channel::world && event.channel <= Channel::motion);
        } else {
            FARVOX_ASSERT(!event.text.empty() && is_plain_text(event.text));
            closed = true;
        }
    }
};

// These see bytes that are not encrypted, or that anyone who has a key of their own can encrypt.
void parse_alone(ByteView bytes) {
    if (screen_datagram(bytes) == Screening::connect_request) {
        Bytes request(bytes.begin(), bytes.end());
        name_last_session(request, 0);
    }
    control::decode_control(bytes);
    if (const std::optional<ServerStatus> status = control::decode_status(bytes)) {
        FARVOX_ASSERT(is_plain_text(status->name) && is_plain_text(status->version) && is_plain_text(status->motd));
        answer_status_query(Bytes(512), *status);
    }
}

class HandshakeTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        using enum LinkVerb;
        const auto on_lane = [](uint8_t lane, Bytes bytes) {
            bytes.insert(bytes.begin(), lane);
            return bytes;
        };
        Bytes query = copy_of("\xFF\xFF"
                              "FARVOX");
        query.resize(512);
        const Bytes hello = control::encode(control::Hello{protocol_version, control::EphemeralKey{9}, Bytes(40)});
        const Bytes goodbye = control::encode(control::Close{CloseReason::kicked, "Goodbye"});
        const Bytes status = control::encode(ServerStatus{"A server", "1.0.0", 1, 2, 3, "Welcome", true, 4});
        const Bytes enet_fragment{0x80, 1, 0, 0, 0x88, 1, 0, 1, 0, 1, 0, 2, 0, 0, 0,
                                  2,    0, 0, 0, 0,    0, 0, 8, 0, 0, 0, 0, 0, 7, 7};

        const std::vector<std::vector<Step<LinkVerb>>> endings{
            {{sealed_packet, {1, 2, 3}}, {sealed_packet, {4, 5}}, {sealed_packet, on_lane(0, goodbye)}, {wait, {30}}},
            {{sealed_packet, on_lane(0, control::encode(control::Proof()))}},
            {{datagram, query}, {datagram, status}, {datagram, enet_fragment}, {disconnect, {3}}},
            {{raw_packet, on_lane(0, hello)}, {datagram, control::encode(control::Proof())}, {datagram, goodbye}},
        };
        std::vector<Bytes> scripts;
        for (std::vector<Step<LinkVerb>> steps : endings) {
            steps.insert(steps.begin(), 2, {honest_step});
            scripts.push_back(write_script(steps));
        }
        return scripts;
    }

    bool run(ByteView input) override {
        const std::vector<Step<LinkVerb>> steps = read_script<LinkVerb>(input, max_link_steps);
        for (const Step<LinkVerb>& step : steps) {
            parse_alone(step.bytes);
        }

        Pipe to_server;
        ServerLink server(to_server.end(Pipe::server), own_, 1);
        const bool server_connected = face(server, ScriptedPeer(to_server, Pipe::client, other_), steps);

        Pipe to_client;
        ClientLink client(to_client.end(Pipe::client), own_, other_.public_key());
        return face(client, ScriptedPeer(to_client, Pipe::server, other_), steps) && server_connected;
    }

private:
    static bool face(auto& link, ScriptedPeer&& peer, const std::vector<Step<LinkVerb>>& steps) {
        LinkWitness witness;
        TimePoint now;
        const auto poll = [&] {
            while (const std::optional<LinkEvent> event = link.poll(now)) {
                witness.see(*event);
            }
        };
        poll();
        for (const Step<LinkVerb>& step : steps) {
            peer.take(step, now);
            poll();
        }
        return witness.connected;
    }

    Identity own_{Identity::Seed{1}};
    Identity other_{Identity::Seed{2}};
};

} // namespace

std::unique_ptr<Target> make_handshake_target() {
    return std::make_unique<HandshakeTarget>();
}

} // namespace farvox::fuzz
