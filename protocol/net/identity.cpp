#include "protocol/net/identity.hpp"

#include "common/base/assert.hpp"
#include "common/base/files.hpp"
#include "common/platform/disk.hpp"
#include "protocol/net/limits.hpp"

#include <sodium.h>

#include <bit>
#include <cstdio>
#include <filesystem>
#include <sstream>

namespace farvox {
namespace {

// A secret key's file starts with this word, so that nobody mistakes it for the public key and hands it out.
constexpr std::string_view secret_label = "farvox-secret-key";

void start_sodium() {
    const int status = sodium_init();
    FARVOX_ASSERT(status >= 0);
}

Result<Identity> read_key_file(const std::string& path) {
    const Result<std::string> text = read_text_file(path, limits::key_file_bytes);
    FARVOX_TRY(text);
    std::string label;
    std::string digits;
    std::istringstream(*text) >> label >> digits;
    const Result<PublicKey> seed = parse_key(digits);
    if (label != secret_label || !seed) {
        return Error{"the key file " + path + " is damaged; restore it from a backup, or delete it to get a new key"};
    }
    return Identity(*seed);
}

// Writes beside the file and moves the result into place, which fails harmlessly if another process got there first.
Result<> create_key_file(const std::string& path) {
    Identity::Seed seed{};
    fill_random(seed);
    const std::string text = std::string(secret_label) + " " + format_key(seed) + "\n";

    std::error_code ignored; // Making the file reports it.
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);

    const std::string draft_path = fmt::format("{}.{:08x}", path, randombytes_random());
    const FileHandle draft = create_new_file(draft_path, Readers::owner);
    const bool done = draft && write_all(draft, text) && sync_to_disk(draft) &&
                      (rename_unless_taken(draft_path, path) || last_system_error_is(std::errc::file_exists));
    const std::string cause = last_system_error();
    remove_file(draft_path);
    if (!done) {
        return Error{"cannot create the key file " + path + ": " + cause};
    }
    return {};
}

} // namespace

std::string format_key(const PublicKey& key) {
    std::array<char, 2 * sizeof(PublicKey) + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), key.data(), key.size());
}

Result<PublicKey> parse_key(std::string_view text) {
    PublicKey key{};
    if (text.size() != 2 * key.size() ||
        sodium_hex2bin(key.data(), key.size(), text.data(), text.size(), nullptr, nullptr, nullptr) != 0) {
        return Error{"\"" + std::string(text) + "\" is not a public key, which has 64 hexadecimal digits"};
    }
    return key;
}

bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature) {
    return crypto_sign_verify_detached(signature.data(), message.data(), message.size(), key.data()) == 0;
}

uint64_t hash_with_key(const PublicKey& key, uint64_t number) {
    const auto message = std::bit_cast<std::array<uint8_t, sizeof(number)>>(number);
    std::array<uint64_t, crypto_generichash_BYTES_MIN / sizeof(uint64_t)> hash{};
    start_sodium();
    crypto_generichash(reinterpret_cast<uint8_t*>(hash.data()), sizeof(hash), message.data(), message.size(),
                       key.data(), key.size());
    return hash[0];
}

void fill_random(std::span<uint8_t> bytes) {
    start_sodium();
    randombytes_buf(bytes.data(), bytes.size());
}

Identity::Identity(const Seed& seed) {
    start_sodium();
    crypto_sign_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

Identity Identity::generate() {
    Seed seed{};
    fill_random(seed);
    return Identity(seed);
}

Result<Identity> Identity::load_or_create(const std::string& path) {
    if (!file_exists(path)) {
        FARVOX_TRY(create_key_file(path));
    }
    return read_key_file(path);
}

Signature Identity::sign(ByteView message) const {
    Signature signature{};
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(), secret_key_.data());
    return signature;
}

} // namespace farvox
