// The messages of handshake.fbs as plain structs. Decoding verifies and bounds them, and gives nothing for bad bytes.
#pragma once

#include "protocol/net/link.hpp"
#include "protocol/net/status.hpp"

#include <optional>
#include <variant>
#include <vector>

namespace farvox::control {

using EphemeralKey = std::array<uint8_t, 32>;

struct Hello {
    uint32_t version = 0;
    std::optional<EphemeralKey> ephemeral_key{};
    Bytes sealed_proof{};
};

struct Proof {
    PublicKey identity_key{};
    Signature signature{};
    bool reads_bundles = false;
};

struct Close {
    CloseReason reason = CloseReason::unknown;
    std::string text;
};

// A type that a later version added is std::monostate.
using Control = std::variant<std::monostate, Proof, Close>;

Bytes encode(const Hello& hello);
Bytes encode(const Proof& proof);
Bytes encode(const Close& close);
Bytes encode(const ServerStatus& status);

std::optional<Hello> decode_hello(ByteView bytes);
std::optional<Control> decode_control(ByteView bytes);
std::optional<ServerStatus> decode_status(ByteView bytes);

CloseReason to_close_reason(uint32_t code);

} // namespace farvox::control
