#include "protocol/net/handshake.hpp"

#include <sodium.h>

#include <bit>

namespace farvox {
namespace {

Handshake::Step refuse(CloseReason reason, std::string text) {
    return {.refusal = control::Close{reason, std::move(text)}};
}

Handshake::Step refuse_as_invalid() {
    return refuse(CloseReason::bad_message, "The handshake failed: the other side's part of it is not valid.");
}

} // namespace

Handshake::Handshake(const Identity& identity, const HandshakeOptions& options,
                     const control::EphemeralKey& ephemeral_secret)
    : identity_(identity), options_(options), own_secret_(ephemeral_secret) {
    crypto_scalarmult_base(own_ephemeral_.data(), own_secret_.data());
}

Handshake::~Handshake() {
    sodium_memzero(own_secret_.data(), own_secret_.size());
}

Bytes Handshake::hello() const {
    return encode(control::Hello{.version = options_.version, .ephemeral_key = own_ephemeral_});
}

Handshake::Step Handshake::receive(ByteView packet) {
    if (!cipher_) {
        return receive_hello(packet);
    }
    return accept_proof(*cipher_, packet) ? Step{.cipher = std::move(cipher_)} : refuse_as_invalid();
}

Handshake::Step Handshake::receive_hello(ByteView packet) {
    const std::optional<control::Hello> theirs = control::decode_hello(packet);
    if (theirs && theirs->version != options_.version) {
        return refuse_version(theirs->version);
    }
    if (!theirs || !theirs->ephemeral_key) {
        return refuse_as_invalid();
    }
    peer_ephemeral_ = *theirs->ephemeral_key;
    std::optional<Cipher> cipher = derive_cipher();
    if (!cipher) {
        return refuse_as_invalid();
    }

    if (options_.role == LinkRole::server) {
        const control::Hello ours{options_.version, own_ephemeral_, seal_proof(*cipher)};
        cipher_ = std::move(cipher);
        return {.reply = encode(ours)};
    }

    if (!accept_proof(*cipher, theirs->sealed_proof)) {
        return refuse_as_invalid();
    }
    if (options_.expected_peer_key && *options_.expected_peer_key != peer_key_) {
        return refuse(CloseReason::changed_server_key,
                      "The server's key has changed to " + format_key(peer_key_) +
                          ". Either its world was replaced, or someone is posing as it. If you trust the new key, "
                          "delete the server's line from known_servers in your profile.");
    }
    Bytes proof = seal_proof(*cipher);
    return {.reply = std::move(proof), .cipher = std::move(cipher)};
}

Handshake::Step Handshake::refuse_version(uint32_t peer_version) const {
    Step step = refuse(CloseReason::wrong_version,
                       "The other side speaks protocol " + std::to_string(peer_version) + " and this program speaks " +
                           std::to_string(options_.version) + ". Update " +
                           (peer_version > options_.version ? "this program." : "the other side."));
    if (options_.role == LinkRole::server) {
        step.reply = encode(control::Hello{.version = options_.version});
    }
    return step;
}

std::optional<Cipher> Handshake::derive_cipher() const {
    const auto derive =
        options_.role == LinkRole::client ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
    Cipher::Key receive_key{};
    Cipher::Key send_key{};
    std::optional<Cipher> cipher;
    if (derive(receive_key.data(), send_key.data(), own_ephemeral_.data(), own_secret_.data(),
               peer_ephemeral_.data()) == 0) {
        cipher.emplace(send_key, receive_key);
    }
    sodium_memzero(receive_key.data(), receive_key.size());
    sodium_memzero(send_key.data(), send_key.size());
    return cipher;
}

// The role keeps a signature from being reflected to its maker. Both sides' versions are equal by now.
Bytes Handshake::transcript(LinkRole signer) const {
    const std::string_view label = signer == LinkRole::client ? "farvox handshake client" : "farvox handshake server";
    const auto version = std::bit_cast<std::array<uint8_t, sizeof(options_.version)>>(options_.version);
    const bool is_client = options_.role == LinkRole::client;

    Bytes bytes(label.begin(), label.end());
    const auto append = [&](const auto& part) { std::copy(part.begin(), part.end(), std::back_inserter(bytes)); };
    append(version);
    append(version);
    append(is_client ? own_ephemeral_ : peer_ephemeral_);
    append(is_client ? peer_ephemeral_ : own_ephemeral_);
    return bytes;
}

Bytes Handshake::seal_proof(Cipher& cipher) const {
    const control::Proof proof{identity_.public_key(), identity_.sign(transcript(options_.role)),
                               options_.role == LinkRole::client};
    const ByteView sealed = cipher.seal(control_lane, encode(proof));
    return {sealed.begin(), sealed.end()};
}

bool Handshake::accept_proof(Cipher& cipher, ByteView sealed) {
    const std::optional<control::Control> message = control::decode_control(cipher.open(control_lane, sealed).bytes);
    const auto* proof = message ? std::get_if<control::Proof>(&*message) : nullptr;
    const LinkRole peer_role = options_.role == LinkRole::client ? LinkRole::server : LinkRole::client;
    if (proof == nullptr || !is_signed_by(proof->identity_key, transcript(peer_role), proof->signature)) {
        return false;
    }
    peer_key_ = proof->identity_key;
    peer_reads_bundles_ = proof->reads_bundles;
    return true;
}

} // namespace farvox
