// The way into a world: a child server if it is local, the host's lookup, and then the session.
#pragma once

#include "client/core/session.hpp"
#include "client/lobby/local_server.hpp"

#include <future>

namespace farvox::client {

struct Destination {
    std::string name; // of a local world, or "HOST[:PORT]", or an invitation

    // Only of a local world.
    WorldFiles files;
    std::optional<std::string> seed;

    bool is_local() const { return !files.folder.empty(); }

    // For logs and screens.
    std::string label() const { return is_local() ? name : without_secret(name); }
};

class Connection {
public:
    static Result<std::unique_ptr<Connection>> open(const Destination& destination, ClientOptions player,
                                                    const Path& profile, std::shared_ptr<IoThread> io,
                                                    Persistence persistence = Persistence::none);

    // Takes the next step, without waiting. Fails with the reason once the world is out of reach.
    Result<> update();

    // Null until the server has let the player in.
    Session* joined_session() { return joined_ ? session_.get() : nullptr; }

    // Whether a failure was for want of the right password.
    bool lacks_password() const;

    // Why the server has gone, while the session waits for it to come back.
    const std::optional<Closure>& interruption() const { return interruption_; }

    // What it waits for, in words.
    std::string stage() const;

private:
    Connection(SessionOptions options, std::shared_ptr<IoThread> io);

    SessionOptions options_;
    std::shared_ptr<IoThread> io_;
    std::unique_ptr<LocalServer> server_; // outlives the session, which says goodbye to it
    std::future<Result<std::unique_ptr<Session>>> lookup_;
    std::unique_ptr<Session> session_;
    bool joined_ = false;
    std::optional<Closure> interruption_;
};

} // namespace farvox::client
