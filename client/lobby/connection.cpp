#include "client/lobby/connection.hpp"

#include <thread>

namespace farvox::client {

Result<std::unique_ptr<Connection>> Connection::open(const Destination& destination, ClientOptions player,
                                                     const Path& profile, std::shared_ptr<IoThread> io,
                                                     Persistence persistence) {
    SessionOptions options{.address = destination.is_local() ? "" : destination.name,
                           .profile = profile.string(),
                           .use_cache = !destination.is_local(), // the world is on this disk already
                           .client = std::move(player),
                           .persistence = destination.is_local() ? Persistence::none : persistence};
    options.client.record_changes = true;
    options.client.effect_events = true;
    std::unique_ptr<Connection> connection(new Connection(std::move(options), std::move(io)));

    if (destination.is_local()) {
        const Identity owner = FARVOX_TRY(load_profile_identity(profile.string()));
        connection->server_ = FARVOX_TRY(LocalServer::start({.name = destination.name,
                                                             .files = destination.files,
                                                             .owner_key = format_key(owner.public_key()),
                                                             .seed = destination.seed}));
    }
    return connection;
}

Connection::Connection(SessionOptions options, std::shared_ptr<IoThread> io)
    : options_(std::move(options)), io_(std::move(io)) {}

Result<> Connection::update() {
    if (server_) {
        FARVOX_TRY(server_->update());
    }
    if (options_.address.empty()) {
        options_.address = server_->own_address();
    }
    if (!options_.address.empty() && !session_ && !lookup_.valid()) {
        // Not std::async, whose future would make a player who cancels wait for the resolver.
        std::packaged_task task(Session::connect);
        lookup_ = task.get_future();
        std::thread(std::move(task), io_, options_).detach();
    }
    if (lookup_.valid() && lookup_.wait_for(Duration::zero()) == std::future_status::ready) {
        session_ = FARVOX_TRY(lookup_.get());
    }
    if (session_) {
        const Session::Locked client = session_->lock();
        if (client->phase() == Phase::closed) {
            return Error{client->closure().text};
        }
        joined_ = client->joined();
        const bool waits = client->phase() == Phase::rejoining && client->closure().reason != CloseReason::left;
        interruption_ = waits ? std::optional(client->closure()) : std::nullopt;
    }
    return {};
}

bool Connection::lacks_password() const {
    return session_ && session_->lock()->closure().reason == CloseReason::wrong_password;
}

std::string Connection::stage() const {
    if (server_) {
        return "Opening your world…";
    }
    return fmt::format("{} {}…", session_ ? "Connecting to" : "Looking up", without_secret(options_.address));
}

} // namespace farvox::client
