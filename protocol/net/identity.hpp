// The Ed25519 key pairs by which players and servers are known.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

#include <array>
#include <string>
#include <string_view>

namespace farvox {

using PublicKey = std::array<uint8_t, 32>;
using Signature = std::array<uint8_t, 64>;

// A key is written as 64 hexadecimal digits.
std::string format_key(const PublicKey& key);
Result<PublicKey> parse_key(std::string_view text);

bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature);

// A hash of both. Unlike with hash_bytes, nobody can choose a number that makes it equal that of another key.
uint64_t hash_with_key(const PublicKey& key, uint64_t number);

// Fills `bytes` from the system's secure source.
void fill_random(std::span<uint8_t> bytes);

class Identity {
public:
    using Seed = std::array<uint8_t, 32>;

    explicit Identity(const Seed& seed);

    static Identity generate();

    // Reads the key file, or makes it and its folder, readable by its owner alone. A damaged file is an error and is
    // never replaced. Processes that race to create the file all end up with the same key.
    static Result<Identity> load_or_create(const std::string& path);

    const PublicKey& public_key() const { return public_key_; }
    Signature sign(ByteView message) const;

private:
    PublicKey public_key_{};
    std::array<uint8_t, 64> secret_key_{};
};

} // namespace farvox
