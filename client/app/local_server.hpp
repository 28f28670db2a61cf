// The real server, run as a child process on loopback for a local world.
#pragma once

#include "common/base/files.hpp"

#include <sys/types.h>

#include <memory>
#include <optional>

namespace farvox {

struct LocalServerSetup {
    Path world_folder;
    Path log_file;
    std::string owner_key; // becomes an admin
    std::optional<std::string> seed;
};

// The server saves and stops when this object ends, and when the thread that started it dies in any way.
class LocalServer {
public:
    static Result<std::unique_ptr<LocalServer>> start(const LocalServerSetup& setup);
    ~LocalServer();

    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;

    // "ADDRESS:PORT", once it listens.
    std::optional<std::string> address() const;

    // Fails with the server's last words once it has ended.
    Result<> check_running();

private:
    LocalServer(pid_t pid, Path log_file) : pid_(pid), log_file_(std::move(log_file)) {}

    bool has_ended();
    std::string read_log() const;

    pid_t pid_;
    Path log_file_;
    std::optional<int> end_status_;
};

} // namespace farvox
