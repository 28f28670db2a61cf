#include "server/scripting/types/seal.hpp"

#include "common/base/bytes.hpp"

#include <sodium.h>

#include <array>

namespace farvox::server {
namespace {

constexpr int seal_alphabet = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr size_t seal_overhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;

const uint8_t* unsigned_bytes(std::string_view text) {
    return reinterpret_cast<const uint8_t*>(text.data());
}

std::array<uint8_t, crypto_secretbox_KEYBYTES> seal_key(std::string_view secret) {
    std::array<uint8_t, crypto_secretbox_KEYBYTES> key{};
    crypto_generichash(key.data(), key.size(), unsigned_bytes(secret), secret.size(), nullptr, 0);
    return key;
}

} // namespace

// A secret box whose nonce, which leads it, is a keyed hash of the text.
std::string seal(std::string_view text, std::string_view secret) {
    const auto key = seal_key(secret);
    Bytes box(seal_overhead + text.size());
    crypto_generichash(box.data(), crypto_secretbox_NONCEBYTES, unsigned_bytes(text), text.size(), key.data(),
                       key.size());
    crypto_secretbox_easy(box.data() + crypto_secretbox_NONCEBYTES, unsigned_bytes(text), text.size(), box.data(),
                          key.data());

    std::string sealed(sodium_base64_ENCODED_LEN(box.size(), seal_alphabet), '\0');
    sodium_bin2base64(sealed.data(), sealed.size(), box.data(), box.size(), seal_alphabet);
    sealed.pop_back();
    return sealed;
}

std::optional<std::string> unseal(std::string_view sealed, std::string_view secret) {
    Bytes box(sealed.size() + 1);
    size_t size = 0;
    if (sodium_base642bin(box.data(), box.size(), sealed.data(), sealed.size(), nullptr, &size, nullptr,
                          seal_alphabet) != 0 ||
        size < seal_overhead) {
        return std::nullopt;
    }
    std::string text(size - seal_overhead, '\0');
    const int failed =
        crypto_secretbox_open_easy(reinterpret_cast<uint8_t*>(text.data()), box.data() + crypto_secretbox_NONCEBYTES,
                                   size - crypto_secretbox_NONCEBYTES, box.data(), seal_key(secret).data());
    return failed == 0 ? std::optional(text) : std::nullopt;
}

} // namespace farvox::server
