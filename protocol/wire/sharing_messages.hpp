// The messages that open a local world to friends, and that lead to another server.
#pragma once

#include "common/base/bytes.hpp"

#include <string>

namespace farvox {

namespace limits {
constexpr size_t voucher_bytes = 1024;
constexpr size_t link_bytes = 512;
} // namespace limits

// Who can get to a local world.
enum class Reach : uint8_t { closed, local_network, internet };

enum class RouterState : uint8_t {
    not_asked,
    asking,
    forwards,
    not_found,
    refused,
    behind_another, // its own address is not on the internet
};

namespace message {

struct Share {
    Reach reach = Reach::closed;
    std::string address{};
    bool revokes = false;
};

struct Sharing {
    Reach reach = Reach::closed;
    RouterState router = RouterState::not_asked;
    std::string nearby_link{};
    std::string public_link{};
    std::string ipv6_link{};
    std::string problem{};

    bool operator==(const Sharing&) const = default;
};

struct Transfer {
    std::string invitation;
    Bytes voucher{};
    std::string label{};
};

} // namespace message
} // namespace farvox
