#include "common/platform/network.hpp"
#include "common/platform/socket_address.hpp"

namespace farvox {

std::optional<Ip> parse_ip(std::string_view text) {
    const std::string whole(text);
    if (text.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    if (in_addr ip{}; inet_pton(AF_INET, whole.c_str(), &ip) == 1) {
        return ip_from(ip);
    }
    in6_addr ip{};
    return inet_pton(AF_INET6, whole.c_str(), &ip) == 1 ? std::optional(ip_from(ip)) : std::nullopt;
}

std::string format_ip(const Ip& ip) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    return inet_ntop(ip.is_v4() ? AF_INET : AF_INET6, &ip.bytes[ip.is_v4() ? Ip::v4_offset : 0], text.data(),
                     text.size());
}

} // namespace farvox
