// One server's signed word to another that a player came through its gate.
#pragma once

#include "protocol/net/identity.hpp"
#include "server/store/unix_time.hpp"

#include <span>

namespace farvox::server {

// A voucher is no secret: it is good for one player's key at one server, and the handshake proves both.
struct Passage {
    PublicKey player{};
    PublicKey destination{};
};

// The issuer's key, the date at which it runs out, and a signature over those and the passage.
Bytes write_voucher(const Identity& issuer, const Passage& passage, UnixTime now);

// Safe on any input.
Result<> check_voucher(ByteView voucher, const Passage& passage, std::span<const PublicKey> trusted, UnixTime now);

} // namespace farvox::server
