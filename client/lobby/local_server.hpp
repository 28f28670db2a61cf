// The real server, run as a child process on loopback for a local world.
#pragma once

#include "common/base/files.hpp"
#include "common/platform/child_process.hpp"

#include <memory>
#include <optional>

namespace farvox::client {

struct LocalServerSetup {
    std::string name;
    Path world_folder;
    std::string owner_key; // becomes an admin
    std::optional<std::string> seed;

    // "IP" or "IP:PORT", to listen there instead of on loopback. Without a port it takes one that friends' lists
    // search.
    std::optional<std::string> shared_on;

    Path log_file() const { return world_folder / "server.log"; }
};

// The server saves and stops when this object ends, and when the thread that started it dies in any way.
class LocalServer {
public:
    static Result<std::unique_ptr<LocalServer>> start(const LocalServerSetup& setup);
    ~LocalServer();

    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;

    // Both are "ADDRESS:PORT", and empty until it listens. The second is also empty unless it is shared.
    std::string own_address() const;
    std::string address_for_friends() const;

    // Fails with the server's last words once it has ended.
    Result<> check_running();

private:
    LocalServer(ChildProcess process, const LocalServerSetup& setup)
        : process_(process), log_file_(setup.log_file()), is_shared_(setup.shared_on) {}

    std::string address_with(std::string_view ip_for_any) const;
    std::string read_log() const;

    ChildProcess process_;
    Path log_file_;
    bool is_shared_;
};

} // namespace farvox::client
