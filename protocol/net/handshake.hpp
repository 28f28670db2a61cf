// One side of the SIGMA-I key exchange: three messages, after which each side knows the other's key.
#pragma once

#include "protocol/net/cipher.hpp"
#include "protocol/net/control_messages.hpp"

namespace farvox {

enum class LinkRole : uint8_t { client, server };

struct HandshakeOptions {
    LinkRole role = LinkRole::server;
    uint32_t version = protocol_version;
    std::optional<PublicKey> expected_peer_key{};
};

// Turns packets into packets, and knows no transport. Any refusal ends it.
class Handshake {
public:
    struct Step {
        Bytes reply{}; // To be sent unless empty, also with a refusal.
        std::optional<control::Close> refusal{};
        std::optional<Cipher> cipher{}; // Set when the handshake is complete.
    };

    // `ephemeral_secret` must be fresh random bytes.
    Handshake(const Identity& identity, const HandshakeOptions& options, const control::EphemeralKey& ephemeral_secret);
    Handshake(const Handshake&) = delete;
    Handshake& operator=(const Handshake&) = delete;
    ~Handshake();

    // The client's first packet.
    Bytes hello() const;

    Step receive(ByteView packet);

    // Known once the other side's proof has been checked.
    const PublicKey& peer_key() const { return peer_key_; }
    bool peer_reads_bundles() const { return peer_reads_bundles_; }

private:
    Step receive_hello(ByteView packet);
    Step refuse_version(uint32_t peer_version) const;
    std::optional<Cipher> derive_cipher() const;
    Bytes transcript(LinkRole signer) const;
    Bytes seal_proof(Cipher& cipher) const;
    bool accept_proof(Cipher& cipher, ByteView sealed);

    const Identity& identity_;
    HandshakeOptions options_;
    control::EphemeralKey own_secret_;
    control::EphemeralKey own_ephemeral_{};
    control::EphemeralKey peer_ephemeral_{};
    PublicKey peer_key_{};
    bool peer_reads_bundles_ = false;
    std::optional<Cipher> cipher_; // The server's, while it waits for the client's proof.
};

} // namespace farvox
