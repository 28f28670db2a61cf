#include "protocol/net/control_messages.hpp"

#include "common/base/text.hpp"
#include "protocol/net/limits.hpp"
#include "protocol/schema/handshake_generated.h"

#include <algorithm>

namespace farvox::control {
namespace {

namespace handshake = farvox_schema::handshake;

using Builder = flatbuffers::FlatBufferBuilder;
using ByteVector = flatbuffers::Vector<uint8_t>;

template <typename Root>
Bytes finish(Builder& builder, flatbuffers::Offset<Root> root) {
    builder.Finish(root);
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

flatbuffers::Offset<ByteVector> add_bytes(Builder& builder, ByteView bytes) {
    return bytes.empty() ? 0 : builder.CreateVector(bytes.data(), bytes.size());
}

// The verifier checks alignment only relative to the start, so the bytes are copied to where that is enough.
template <typename Root>
const Root* verify(ByteView bytes, Bytes& aligned) {
    if (bytes.size() > limits::max_control_message_bytes) {
        return nullptr;
    }
    aligned.assign(bytes.begin(), bytes.end());
    flatbuffers::Verifier verifier(aligned.data(), aligned.size());
    return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(aligned.data()) : nullptr;
}

bool read_exactly(const ByteVector* from, std::span<uint8_t> to) {
    if (from == nullptr || from->size() != to.size()) {
        return false;
    }
    std::copy_n(from->data(), to.size(), to.begin());
    return true;
}

// Cut to length, with anything that could forge a line of a log or a terminal spelt out.
std::string printable(std::string_view text, size_t max_bytes) {
    std::string plain = escape_controls(text).substr(0, max_bytes);
    while (!is_plain_text(plain)) {
        plain.pop_back(); // The cut went through a character.
    }
    return plain;
}

std::string read_text(const flatbuffers::String* text) {
    return text != nullptr ? printable(text->string_view(), limits::max_close_text_bytes) : std::string();
}

} // namespace

Bytes encode(const Hello& hello) {
    Builder builder;
    const auto key = hello.ephemeral_key ? add_bytes(builder, *hello.ephemeral_key) : 0;
    return finish(builder, handshake::CreateHello(builder, hello.version, key, add_bytes(builder, hello.sealed_proof)));
}

Bytes encode(const Proof& proof) {
    Builder builder;
    const auto key = add_bytes(builder, proof.identity_key);
    const auto body = handshake::CreateProof(builder, key, add_bytes(builder, proof.signature), proof.reads_bundles);
    return finish(builder, handshake::CreateControl(builder, handshake::ControlBody::Proof, body.Union()));
}

Bytes encode(const Close& close) {
    Builder builder;
    const auto text = builder.CreateString(printable(close.text, limits::max_close_text_bytes));
    const auto body = handshake::CreateClose(builder, static_cast<uint8_t>(close.reason), text);
    return finish(builder, handshake::CreateControl(builder, handshake::ControlBody::Close, body.Union()));
}

Bytes encode(const ServerStatus& status) {
    Builder builder;
    const auto name = builder.CreateString(printable(status.name, limits::max_status_text_bytes));
    const auto version = builder.CreateString(printable(status.version, limits::version_bytes));
    const auto motd = builder.CreateString(printable(status.motd, limits::motd_bytes));
    return finish(builder,
                  handshake::CreateStatus(builder, name, version, status.protocol, status.players, status.max_players,
                                          motd, status.needs_password, status.run_id, status.needs_invitation));
}

std::optional<Hello> decode_hello(ByteView bytes) {
    Bytes aligned;
    const auto* root = verify<handshake::Hello>(bytes, aligned);
    if (root == nullptr) {
        return std::nullopt;
    }
    Hello hello{.version = root->version()};
    if (EphemeralKey key{}; read_exactly(root->ephemeral_key(), key)) {
        hello.ephemeral_key = key;
    }
    if (const ByteVector* proof = root->sealed_proof()) {
        hello.sealed_proof.assign(proof->data(), proof->data() + proof->size());
    }
    return hello;
}

std::optional<Control> decode_control(ByteView bytes) {
    Bytes aligned;
    const auto* root = verify<handshake::Control>(bytes, aligned);
    if (root == nullptr || root->body() == nullptr) {
        return std::nullopt;
    }
    if (const handshake::Proof* body = root->body_as_Proof()) {
        Proof proof{.reads_bundles = body->reads_bundles()};
        const bool whole =
            read_exactly(body->identity_key(), proof.identity_key) && read_exactly(body->signature(), proof.signature);
        return whole ? std::optional<Control>(proof) : std::nullopt;
    }
    if (const handshake::Close* body = root->body_as_Close()) {
        return Close{to_close_reason(body->reason()), read_text(body->text())};
    }
    return std::monostate();
}

std::optional<ServerStatus> decode_status(ByteView bytes) {
    Bytes aligned;
    const auto* root = verify<handshake::Status>(bytes, aligned);
    if (root == nullptr) {
        return std::nullopt;
    }
    return ServerStatus{.name = read_text(root->name()),
                        .version = read_text(root->version()),
                        .protocol = root->protocol(),
                        .players = root->players(),
                        .max_players = root->max_players(),
                        .motd = read_text(root->motd()),
                        .needs_password = root->needs_password(),
                        .run_id = root->run_id(),
                        .needs_invitation = root->needs_invitation()};
}

CloseReason to_close_reason(uint32_t code) {
    return code < static_cast<uint32_t>(CloseReason::unknown) ? static_cast<CloseReason>(code) : CloseReason::unknown;
}

} // namespace farvox::control
