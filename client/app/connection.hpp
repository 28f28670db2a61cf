// The way into a world: a child server if it is local, the host's lookup, and then the session.
#pragma once

#include "client/app/local_server.hpp"
#include "client/app/profile.hpp"
#include "client/core/session.hpp"

#include <future>

namespace farvox {

struct Destination {
    bool is_local = true;
    std::string name;                // of the world, or "HOST[:PORT]"
    std::optional<std::string> seed; // of a new local world
};

ViewSettings view_of(const Settings& settings);

class Connection {
public:
    static Result<std::unique_ptr<Connection>> open(const Destination& destination, Profile& profile,
                                                    std::shared_ptr<IoThread> io);

    // Takes the next step, without waiting. Fails with the reason once the world is out of reach.
    Result<> update();

    // Null until the server has let the player in.
    Session* joined_session() { return joined_ ? session_.get() : nullptr; }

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
};

} // namespace farvox
