// A Client that an I/O thread keeps alive, so that a slow frame or a sleeping script never stalls the connection.
#pragma once

#include "client/core/successor.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>

namespace farvox::client {

class IoThread;

struct SessionOptions {
    std::string address; // "HOST", "HOST:PORT" or an invitation
    std::string profile; // the folder that holds the key, the pinned server keys and the cache
    bool use_cache = true;
    ClientOptions client; // its cache_folder is set from `profile`
    Persistence persistence = Persistence::none;
};

// $XDG_DATA_HOME/farvox, or ~/.local/share/farvox.
std::string default_profile();

class Session {
public:
    // The client, locked. The network waits meanwhile: copy out what is needed, and let go.
    class Locked {
    public:
        Client* operator->() const { return client_; }
        Client& operator*() const { return *client_; }

    private:
        friend class Session;
        explicit Locked(Session& session) : lock_(session.mutex_), client_(&session.present_.client()) {}

        std::unique_lock<std::mutex> lock_;
        Client* client_;
    };

    // Blocks only to look the host up. Whether the server answers shows later, in the client's phase.
    static Result<std::unique_ptr<Session>> connect(std::shared_ptr<IoThread> io, SessionOptions options);

    // Leaves, and waits a moment for what was sent to arrive.
    ~Session();

    Locked lock();

    // Waits until `done`, which runs under the lock, holds. False if `timeout` passed, the client closed, or its
    // successor became ready first.
    bool wait(const std::function<bool(Client&)>& done, Duration timeout);

    // Puts a successor that is ready in the client's place, and tells whether there was one. The client changes only
    // here, so its owner chooses the moment.
    bool take_successor();

    // Where the client is, as HOST:PORT.
    std::string address();

private:
    friend class IoThread;

    Session(std::shared_ptr<IoThread> io, Dialled dialled, Persistence persistence);

    // True if there is more to read.
    bool service(TimePoint now, bool is_seldom = false);

    std::shared_ptr<IoThread> io_;
    std::mutex mutex_;
    std::condition_variable serviced_;
    Dialled present_;
    Successor successor_;
    std::mutex handover_mutex_; // taken before the I/O thread's, which is taken before mutex_
};

} // namespace farvox::client
