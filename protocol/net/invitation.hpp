// The link that leads into a world: farvox://HOST:PORT/KEY[/TOKEN].
#pragma once

#include "protocol/net/address.hpp"
#include "protocol/net/identity.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace farvox {

constexpr std::string_view invitation_scheme = "farvox://";

struct Invitation {
    HostPort server;
    std::optional<PublicKey> key{}; // Nothing where it is only an address.
    std::string token{};            // A secret, which goes to nobody but the holder of `key`. Empty for none.

    bool operator==(const Invitation&) const = default;
};

// Whether the text is meant as a link, however wrong the rest of it is.
bool is_link(std::string_view text);

// Takes a link, or whatever parse_host_port does. An error never repeats the token.
Result<Invitation> parse_invitation(std::string_view text);

// The link, or HOST:PORT without a key.
std::string to_string(const Invitation& invitation);

// For logs and screens: of a link only HOST:PORT, and any other text as it is.
std::string without_secret(std::string_view text);

// 128 random bits, in hexadecimal.
std::string new_token();
bool is_token(std::string_view text);

} // namespace farvox
