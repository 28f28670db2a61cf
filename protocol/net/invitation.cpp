#include "protocol/net/invitation.hpp"

#include "common/base/text.hpp"
#include "protocol/net/limits.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace farvox {
namespace {

constexpr size_t token_random_bytes = 16;

// A chat program may have put marks around a link, and a browser a slash after it.
std::string_view unwrap(std::string_view text) {
    text = trim(text);
    text.remove_prefix(std::min(text.find_first_not_of("<\"'(`"), text.size()));
    return text.substr(0, text.find_last_not_of(">\"')`.,/") + 1);
}

std::vector<std::string_view> parts_of(std::string_view link) {
    link = unwrap(link);
    link.remove_prefix(std::min(link.find_first_not_of('/', link.find(':') + 1), link.size())); // however many slashes
    return split(link, '/');
}

} // namespace

bool is_link(std::string_view text) {
    const std::string_view word = invitation_scheme.substr(0, invitation_scheme.size() - 1); // "farvox:1" is a host
    const size_t start = std::min(text.find_first_not_of(" \t\r\n<\"'(`"), text.size());
    return std::ranges::equal(text.substr(start, word.size()), word, {},
                              [](unsigned char letter) { return std::tolower(letter); });
}

Result<Invitation> parse_invitation(std::string_view text) {
    if (!is_link(text)) {
        if (text.find('/') != std::string_view::npos) {
            return fail(
                "that is neither an address, such as example.org:27450, nor an invitation, which starts with {}",
                invitation_scheme);
        }
        const HostPort server = FARVOX_TRY(parse_host_port(text));
        return Invitation{server};
    }
    constexpr std::string_view advice = "copy the whole link again";
    const std::vector<std::string_view> parts =
        text.size() <= limits::invitation_bytes ? parts_of(text) : std::vector<std::string_view>();
    if (parts.size() < 2 || parts.size() > 3) {
        return fail("an invitation is {}HOST:PORT/KEY, or that and /TOKEN; {}", invitation_scheme, advice);
    }
    const HostPort server = FARVOX_TRY(parse_host_port(parts[0]));
    const Result<PublicKey> key = parse_key(parts[1]);
    if (!key) {
        return fail("the key in the invitation is not 64 hexadecimal digits; {}", advice);
    }
    if (parts.size() == 3 && !is_token(parts[2])) {
        return fail("the last part of the invitation is damaged; {}", advice);
    }
    return Invitation{server, *key, parts.size() == 3 ? std::string(parts[2]) : ""};
}

std::string to_string(const Invitation& invitation) {
    if (!invitation.key) {
        return to_string(invitation.server);
    }
    return fmt::format("{}{}/{}{}{}", invitation_scheme, to_string(invitation.server), format_key(*invitation.key),
                       invitation.token.empty() ? "" : "/", invitation.token);
}

std::string without_secret(std::string_view text) {
    return std::string(is_link(text) ? parts_of(text).front() : text.substr(0, text.find('/')));
}

std::string new_token() {
    std::array<uint8_t, token_random_bytes> bytes{};
    fill_random(bytes);
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

bool is_token(std::string_view text) {
    const auto is_allowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    };
    return !text.empty() && text.size() <= limits::token_bytes && std::ranges::all_of(text, is_allowed);
}

} // namespace farvox
