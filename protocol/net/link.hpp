// What both ends of an encrypted link speak of: channels, messages, and the reasons for closing.
#pragma once

#include "common/base/version.hpp"
#include "protocol/net/identity.hpp"
#include "protocol/net/transport.hpp"

#include <string>
#include <string_view>

namespace farvox {

// Each channel keeps its own order. The values are lanes of the transport; lane 0 is the link's own.
enum class Channel : uint8_t {
    world = 1,
    far = 2,
    chat = 3,
    motion = 4, // Unreliable: a message may be lost, but is never repeated and never follows a newer one.
};

// The values travel on the wire, so new ones go last.
enum class CloseReason : uint8_t {
    connection_lost,
    left,
    wrong_version,
    name_taken,
    server_full,
    bad_message,
    kicked,
    shutting_down,
    replaced, // The same key connected again.
    changed_server_key,
    no_answer,
    too_slow, // The peer did not take what was sent to it, or did not finish joining in time.
    bad_name,
    banned,
    not_allowed, // By the allow list, or by the limit on bots.
    wrong_password,
    too_many_requests,
    restarting,
    not_invited,
    unknown,
};

// The enumerator's name, such as "name_taken".
std::string_view name_of(CloseReason reason);

// A sentence for users, for when the other side gave none.
std::string_view describe(CloseReason reason);

struct LinkEvent {
    enum class Kind : uint8_t { connected, message, closed };

    Kind kind = Kind::message;
    PeerId peer = 0;

    // connected: the key that the other side proved it holds. Also set when closed with changed_server_key.
    PublicKey key{};

    // message: the bytes are 8-aligned, and valid until the next poll.
    Channel channel = Channel::world;
    ByteView bytes{};

    // closed: the text is never empty, and holds no control characters.
    CloseReason reason = CloseReason::connection_lost;
    std::string text{};
};

struct LinkStats {
    uint32_t round_trip_ms = 0;
    uint64_t bytes_sent = 0; // Encrypted packets, without the transport's headers and resends.
    uint64_t bytes_received = 0;
    uint64_t reliable_packets_sent = 0;
    size_t unacknowledged_bytes = 0;
    size_t window_bytes = 0; // How much bulk the send budget now allows to be unacknowledged.
};

} // namespace farvox
