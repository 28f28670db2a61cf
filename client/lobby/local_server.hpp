// The real server, run as a child process on loopback for a local world.
#pragma once

#include "common/base/files.hpp"
#include "common/base/start_report.hpp"
#include "common/platform/child_process.hpp"

#include <memory>
#include <optional>

namespace farvox::client {

// A world's folder may be given away, so whatever is secret or tells of this machine lies outside it.
struct WorldFiles {
    Path folder;
    Path key_file; // friends pin one key for an address, so all of a profile's worlds have the same
    Path log_file; // of the last run
};

// Takes out of the folder what another run has left there: the key, also from backups, a password, and the logs. None
// of it is lost. It is quick where there is nothing to do, and fails while a server has the world open.
Result<> remove_secrets(const WorldFiles& files);

// Deletes what lies outside a world that is about to be deleted: its audit log, its password and a key of its own.
Result<> erase_secrets(const WorldFiles& files);

struct LocalServerSetup {
    std::string name;
    WorldFiles files;
    std::string owner_key; // is an admin, and may pause
    std::optional<std::string> seed;
};

// The server saves and stops when this object ends, and when the thread that started it dies in any way.
class LocalServer {
public:
    static Result<std::unique_ptr<LocalServer>> start(const LocalServerSetup& setup);
    ~LocalServer();

    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;

    // "ADDRESS:PORT", and empty until update() has heard it listen.
    std::string own_address() const { return report_ ? report_->address : ""; }

    // Reads what the server has reported. Fails with the cause once it has ended.
    Result<> update();

private:
    LocalServer(ChildProcess process, const LocalServerSetup& setup)
        : process_(std::move(process)), log_file_(setup.files.log_file) {}

    ChildProcess process_;
    std::string unfinished_line_;
    Result<Listening> report_ = Listening();
    Path log_file_;
};

} // namespace farvox::client
