// How a bot reaches its client, and how time passes for it: over a network, or in lockstep with a server.
#pragma once

#include "client/core/client.hpp"

#include <farvox/bot.hpp>

namespace farvox::bot {

// Its end leaves the server.
class Connection {
public:
    virtual ~Connection() = default;

    // Nothing else touches the client while `use` runs.
    virtual void with_client(const std::function<void(client::Client&)>& use) = 0;

    // Until `done`, which runs as `use` does, holds. False if `timeout` passed or the client closed first.
    virtual bool wait(const std::function<bool(client::Client&)>& done, Duration timeout) = 0;

    virtual std::string public_key() const = 0;

    // The server's own assets, if it is in this process. A picture then fetches none, and so takes no time there.
    virtual std::optional<std::span<const Asset>> assets_at_hand() { return std::nullopt; }
};

// What a bot's client is made with. Throws std::invalid_argument for options that are wrong.
client::ClientOptions client_options(const Options& options);

// Starts to connect to a real server.
std::unique_ptr<Connection> connect_over_network(const std::string& address, const Options& options);

} // namespace farvox::bot
