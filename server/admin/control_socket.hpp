// The Unix socket in the data folder through which `farvox-server ctl` reaches the running server.
#pragma once

#include "common/platform/file_handle.hpp"
#include "common/platform/waiter.hpp"
#include "server/admin/command_runner.hpp"

#include <list>
#include <memory>

namespace farvox::server {

// A caller sends a line and then its working folder, in one write. It gets "ok" or "error" on a line, then the text,
// and the connection closes. An answer that may take several writes has its length after the "ok", so that half of one
// is never taken for the whole. Only the server's own user may connect. Nothing here blocks.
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

    struct Unsent {
        FileHandle socket;
        std::string text;
        size_t sent = 0;

        // True once nothing more is to be sent.
        bool send_more();
    };

    bool read_request(Peer& peer, const CommandRunner& run);
    void answer(FileHandle socket, const Result<std::string>& outcome);

    std::string file_;
    FileHandle listener_;
    Waiter& waiter_;
    uint64_t token_;
    std::list<Peer> peers_;    // Those whose line is not complete, oldest first.
    std::list<Unsent> unsent_; // Answers that are longer than their socket holds, oldest first.
};

bool is_served(const std::string& folder);

// Runs one command on the server that serves `folder`, and blocks until it is answered. Files are named from the
// present working folder.
Result<std::string> call_server(const std::string& folder, std::string_view line);

} // namespace farvox::server
