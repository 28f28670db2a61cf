// The Unix socket in the data folder through which `farvox-server ctl` reaches the running server.
#pragma once

#include "common/platform/file_handle.hpp"
#include "common/platform/waiter.hpp"
#include "server/admin/command_runner.hpp"

#include <list>
#include <memory>

namespace farvox::server {

// A caller sends one line. It gets "ok" or "error" on a line, then the text, and the connection closes. Only the
// server's own user may connect. Nothing here blocks.
class ControlSocket {
public:
    // The caller holds the folder's lock, so a socket that is already there is a dead server's.
    static Result<std::unique_ptr<ControlSocket>> listen(const std::string& folder, Waiter& waiter, uint64_t token);

    ControlSocket(std::string file, FileHandle listener, Waiter& waiter, uint64_t token);
    ControlSocket(const ControlSocket&) = delete;
    ControlSocket& operator=(const ControlSocket&) = delete;
    ~ControlSocket();

    // Call when the waiter gives the token.
    void service(const CommandRunner& run);

private:
    struct Peer {
        FileHandle socket;
        std::string line;
    };

    bool read_request(Peer& peer, const CommandRunner& run);

    std::string file_;
    FileHandle listener_;
    Waiter& waiter_;
    uint64_t token_;
    std::list<Peer> peers_; // Those whose line is not complete, oldest first.
};

// Runs one command on the server that serves `folder`, and blocks until it is answered.
Result<std::string> call_server(const std::string& folder, std::string_view line);

} // namespace farvox::server
