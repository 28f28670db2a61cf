// Encrypts and authenticates one connection's packets, with a key per direction and a counter per lane.
#pragma once

#include "protocol/net/link.hpp"

#include <array>
#include <vector>

namespace farvox {

constexpr uint8_t control_lane = 0;

constexpr Delivery delivery_of(uint8_t lane) {
    return lane == static_cast<uint8_t>(Channel::motion) ? Delivery::unreliable : Delivery::reliable;
}

// ChaCha20-Poly1305, with the lane and its counter as the nonce. On a reliable lane both sides count for themselves,
// so a packet that is repeated, skipped or moved fails to open. On the unreliable lane the counter leads the packet.
class Cipher {
public:
    using Key = std::array<uint8_t, 32>;

    enum class Verdict : uint8_t { genuine, stale, forged };

    struct Opened {
        Verdict verdict = Verdict::forged;
        ByteView bytes{}; // 8-aligned, and valid until the next open.
    };

    Cipher(const Key& send_key, const Key& receive_key) : keys_{send_key, receive_key} {}

    // The packet is valid until the next seal.
    ByteView seal(uint8_t lane, ByteView message);
    Opened open(uint8_t lane, ByteView packet);

private:
    // Wiped at the end, so that a later look at this memory opens no recorded traffic.
    struct Keys {
        Key send;
        Key receive;

        ~Keys();
    };

    Keys keys_;
    std::array<uint64_t, lane_count> next_to_send_{};
    std::array<uint64_t, lane_count> next_to_receive_{};
    Bytes sealed_;
    Bytes opened_;
};

} // namespace farvox
