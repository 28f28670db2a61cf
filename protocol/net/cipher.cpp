#include "protocol/net/cipher.hpp"

#include "common/base/limits.hpp"

#include <sodium.h>

#include <bit>
#include <cstring>

namespace farvox {
namespace {

constexpr size_t tag_bytes = crypto_aead_chacha20poly1305_IETF_ABYTES;
constexpr size_t counter_bytes = sizeof(uint64_t);

static_assert(std::endian::native == std::endian::little, "counters are copied to the wire as they are");
static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= 8, "FlatBuffers are read in place from a vector");
static_assert(tag_bytes + counter_bytes == limits::message_overhead_bytes);

using Nonce = std::array<uint8_t, crypto_aead_chacha20poly1305_IETF_NPUBBYTES>;

Nonce make_nonce(uint8_t lane, uint64_t counter) {
    Nonce nonce{lane};
    std::memcpy(&nonce[nonce.size() - counter_bytes], &counter, counter_bytes);
    return nonce;
}

size_t header_bytes(uint8_t lane) {
    return delivery_of(lane) == Delivery::unreliable ? counter_bytes : 0;
}

} // namespace

Cipher::Keys::~Keys() {
    sodium_memzero(send.data(), send.size());
    sodium_memzero(receive.data(), receive.size());
}

ByteView Cipher::seal(uint8_t lane, ByteView message) {
    const uint64_t counter = next_to_send_.at(lane)++;
    const size_t header = header_bytes(lane);
    sealed_.resize(header + message.size() + tag_bytes);
    std::memcpy(sealed_.data(), &counter, header);
    crypto_aead_chacha20poly1305_ietf_encrypt(&sealed_[header], nullptr, message.data(), message.size(), nullptr, 0,
                                              nullptr, make_nonce(lane, counter).data(), keys_.send.data());
    return sealed_;
}

Cipher::Opened Cipher::open(uint8_t lane, ByteView packet) {
    const size_t header = header_bytes(lane);
    if (lane >= lane_count || packet.size() < header + tag_bytes) {
        return {Verdict::forged};
    }
    uint64_t counter = next_to_receive_[lane];
    std::memcpy(&counter, packet.data(), header);

    const ByteView body = packet.subspan(header);
    opened_.resize(body.size());
    if (crypto_aead_chacha20poly1305_ietf_decrypt(opened_.data(), nullptr, nullptr, body.data(), body.size(), nullptr,
                                                  0, make_nonce(lane, counter).data(), keys_.receive.data()) != 0) {
        return {Verdict::forged};
    }
    if (counter < next_to_receive_[lane]) {
        return {Verdict::stale};
    }
    next_to_receive_[lane] = counter + 1;
    return {Verdict::genuine, std::span(opened_).first(body.size() - tag_bytes)};
}

} // namespace farvox
