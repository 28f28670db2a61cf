// The way into a world: a child server if it is local, the host's lookup, and then the session.
#pragma once

#include "client/core/session.hpp"
#include "client/lobby/local_server.hpp"

#include <future>

namespace farvox::client {

struct Destination {
    std::string name; // of a local world, or "HOST[:PORT]"

    // Only of a local world.
    WorldFiles files;
    std::optional<std::string> seed;
    std::optional<std::string> shared_on; // as LocalServerSetup has it

    bool is_local() const { return !files.folder.empty(); }
};

class Connection {
public:
    static Result<std::unique_ptr<Connection>> open(const Destination& destination, ClientOptions player,
                                                    const Path& profile, std::shared_ptr<IoThread> io);

    // Takes the next step, without waiting. Fails with the reason once the world is out of reach.
    Result<> update();

    // Null until the server has let the player in.
    Session* joined_session() { return joined_ ? session_.get() : nullptr; }

    // Whether a failure was for want of the right password.
    bool lacks_password() const;

    // Empty unless this is a local world that is open to friends.
    std::string address_for_friends() const;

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

} // namespace farvox::client
