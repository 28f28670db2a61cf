#include "server/inviting/router.hpp"

#include "common/base/log.hpp"
#include "protocol/net/address.hpp"
#include "protocol/net/ip_range.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <type_traits>
#include <utility>

namespace farvox::server {
namespace {

// A mapping that a killed server leaves behind ends by itself.
constexpr std::chrono::seconds lease{600};
constexpr std::chrono::seconds renewal{240};

// Each is waited for in turn, until one is answered. A router of a later version answers to the first too.
constexpr std::array<const char*, 3> searched_for{"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                                  "upnp:rootdevice", nullptr};
constexpr int search_ms = 2000;
constexpr int search_hops = 2;
constexpr int outside_ports_to_try = 8;

// Errors of the WANIPConnection service.
constexpr int no_such_mapping = 714;
constexpr int port_is_taken = 718;
constexpr int takes_only_endless_leases = 725;
constexpr int port_is_the_routers = 729; // as when it is forwarded by hand

using IpText = std::array<char, 64>;

// Tells whether `urls` and `data` are set. miniupnpc 2.2.8 gave this function two more parameters, and renumbered its
// positive results.
template <typename Find>
bool choose_gateway(Find find, UPNPDev* devices, UPNPUrls& urls, IGDdatas& data, IpText& inside) {
    const auto size = static_cast<int>(inside.size());
    if constexpr (std::is_invocable_v<Find, UPNPDev*, UPNPUrls*, IGDdatas*, char*, int>) {
        return find(devices, &urls, &data, inside.data(), size) > 0;
    } else {
        return find(devices, &urls, &data, inside.data(), size, nullptr, 0) > 0;
    }
}

std::string words_for(int error) {
    const char* name = strupnperror(error);
    return fmt::format("{} ({})", name != nullptr ? name : "error", error);
}

// The router's side of one port. It is taken away when this ends.
class Mapping {
public:
    explicit Mapping(const Address& to) : to_(to) {}
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

    ~Mapping() {
        if (outside_port_) {
            const int error =
                UPNP_DeletePortMapping(urls_.controlURL, service(), std::to_string(*outside_port_).c_str(), "UDP", "");
            if (error == UPNPCOMMAND_SUCCESS || error == no_such_mapping) {
                log::info("the router no longer forwards UDP port {}", *outside_port_);
            } else {
                log::warn("the router may still forward UDP port {}: {}", *outside_port_, words_for(error));
            }
        }
        FreeUPNPUrls(&urls_);
    }

    const Address& to() const { return to_; }

    // Makes it, or renews it.
    RouterReport hold() {
        find_router();
        if (*service() == '\0') {
            return {RouterState::not_found};
        }
        IpText text{};
        const int asked = UPNP_GetExternalIPAddress(urls_.controlURL, service(), text.data());
        const std::optional<Ip> outside = parse_ip(text.data());
        const std::optional<Ip> inside = parse_ip(inside_);
        if (asked == UPNPCOMMAND_HTTP_ERROR) {
            return {RouterState::not_found};
        }
        if (asked > UPNPCOMMAND_SUCCESS) { // The router's own errors are positive. One with no address may omit it.
            return {.state = RouterState::refused, .inside = inside, .problem = words_for(asked)};
        }
        if (!outside || !is_public(*outside)) {
            return {.state = RouterState::behind_another, .inside = inside};
        }
        if (const int error = map_some_port(); error != UPNPCOMMAND_SUCCESS) {
            return {RouterState::refused, Address{*outside, to_.port}, inside, words_for(error)};
        }
        return {RouterState::forwards, Address{*outside, outside_port_.value_or(0)}, inside};
    }

private:
    const char* service() const { return data_.first.servicetype; }

    // Before each renewal too: a router that has restarted answers at another port, and may have given this machine
    // another address. If none answers, the last one is kept.
    void find_router() {
        const bool is_everywhere = to_.ip == any_ip || to_.ip == any_ipv4;
        if (!is_everywhere && (!to_.ip.is_v4() || is_loopback(to_.ip))) {
            return;
        }
        const std::string bound = format_ip(to_.ip);
        int error = 0;
        const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices(
            upnpDiscoverDevices(searched_for.data(), search_ms, is_everywhere ? nullptr : bound.c_str(), "",
                                UPNP_LOCAL_PORT_ANY, 0, search_hops, &error, 0),
            freeUPNPDevlist);
        UPNPUrls urls{};
        IGDdatas data{};
        IpText source{}; // the address that the system chose to reach the router from, at which nothing need listen
        if (choose_gateway(UPNP_GetValidIGD, devices.get(), urls, data, source) && *data.first.servicetype != '\0') {
            std::swap(urls_, urls);
            data_ = data;
            inside_ = is_everywhere ? source.data() : bound;
        }
        FreeUPNPUrls(&urls);
    }

    // Another machine of the house may have ours.
    int map_some_port() {
        const int first = outside_port_.value_or(to_.port);
        const int last = std::min<int>(first + outside_ports_to_try - 1, UINT16_MAX);
        for (int port = first;; ++port) {
            int error = map(port, lease);
            error = error == takes_only_endless_leases ? map(port, {}) : error;
            if (error == UPNPCOMMAND_SUCCESS) {
                outside_port_ = static_cast<uint16_t>(port);
            }
            if (error != port_is_taken && error != port_is_the_routers) {
                return error;
            }
            outside_port_.reset();
            if (port == last) {
                return error;
            }
        }
    }

    int map(int outside_port, std::chrono::seconds time) const {
        return UPNP_AddPortMapping(urls_.controlURL, service(), std::to_string(outside_port).c_str(),
                                   std::to_string(to_.port).c_str(), inside_.c_str(), "Farvox", "UDP", "",
                                   std::to_string(time.count()).c_str());
    }

    Address to_;
    UPNPUrls urls_{};
    IGDdatas data_{};
    std::string inside_;
    std::optional<uint16_t> outside_port_;
};

} // namespace

void Router::forward(const std::optional<Address>& to) {
    const std::scoped_lock lock(mutex_);
    if (to == wanted_ && (!to || report_.state == RouterState::forwards || report_.state == RouterState::asking)) {
        return;
    }
    wanted_ = to;
    has_new_wish_ = true;
    report_ = {to ? RouterState::asking : RouterState::not_asked};
    changed_.notify_one();
    if (!thread_.joinable()) {
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }
}

RouterReport Router::report() const {
    const std::scoped_lock lock(mutex_);
    return report_;
}

void Router::run(const std::stop_token& stop) {
    std::unique_ptr<Mapping> mapping;
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        const std::optional<Address> wanted = wanted_;
        has_new_wish_ = false;
        lock.unlock();

        if (mapping && mapping->to() != wanted) {
            mapping.reset();
        }
        if (wanted && !mapping) {
            mapping = std::make_unique<Mapping>(*wanted);
        }
        const RouterReport report = mapping ? mapping->hold() : RouterReport();

        lock.lock();
        if (!has_new_wish_) {
            report_ = report;
            wake_();
        }
        changed_.wait_for(lock, stop, renewal, [this] { return has_new_wish_; });
    }
}

} // namespace farvox::server
