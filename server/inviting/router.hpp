// Has a home router forward a UDP port by UPnP, and takes that away again. A router takes seconds to answer, so all of
// it happens on a thread of its own, which starts with the first wish.
#pragma once

#include "common/platform/network.hpp"
#include "protocol/wire/sharing_messages.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace farvox::server {

struct RouterReport {
    RouterState state = RouterState::not_asked;
    std::optional<Address> outside{}; // The router's own address if it is public, and the port there.
    std::optional<Ip> inside{};       // This machine's, as the router knows it.
    std::string problem{};

    bool operator==(const RouterReport&) const = default;
};

class Router {
public:
    // `wake` is called from the other thread whenever the report has changed.
    explicit Router(std::function<void()> wake) : wake_(std::move(wake)) {}

    // To where the server listens, in place of any earlier wish. Nothing takes the mapping away, and so does the
    // destructor, which waits for that.
    void forward(const std::optional<Address>& to);

    RouterReport report() const;

private:
    void run(const std::stop_token& stop);

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Address> wanted_;
    bool has_new_wish_ = false;
    RouterReport report_;
    std::jthread thread_;
};

} // namespace farvox::server
