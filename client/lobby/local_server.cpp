#include "client/lobby/local_server.hpp"

#include "common/base/clock.hpp"
#include "common/base/limits.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/sockets.hpp"
#include "protocol/net/status.hpp"

#include <thread>
#include <vector>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_to_save = 30s;
constexpr Duration exit_poll_interval = 5ms;
constexpr std::string_view listening_words = "listening on ";
constexpr std::string_view loopback = "127.0.0.1";
constexpr std::string_view every_address = "0.0.0.0";

// Port 0, which lets the system choose, if all are taken.
std::string free_search_port() {
    for (uint16_t port = default_port; port < default_port + local_network_ports; ++port) {
        if (open_udp_socket({any_ip, port})) {
            return std::to_string(port);
        }
    }
    return "0";
}

std::string local_network_ip() {
    const std::vector<LocalNetwork> networks = local_networks();
    return format_ip(networks.empty() ? loopback_ip : networks.front().own_ip);
}

std::vector<std::string> command_line(const Path& program, const LocalServerSetup& setup) {
    const std::string wanted = setup.shared_on.value_or("127.0.0.1:0");
    const std::vector<std::string_view> address = split(wanted, ':');
    std::vector<std::string> words{program.string(),
                                   "--data=" + setup.world_folder.string(),
                                   "--name=" + setup.name,
                                   fmt::format("--bind={}", address.front()),
                                   "--port=" + (address.size() > 1 ? std::string(address[1]) : free_search_port()),
                                   "--log-level=info",
                                   "--admins=" + setup.owner_key,
                                   fmt::format("--max-view={}", limits::max_view_blocks)};
    if (setup.seed) {
        words.push_back("--seed=" + *setup.seed);
    }
    return words;
}

} // namespace

Result<std::unique_ptr<LocalServer>> LocalServer::start(const LocalServerSetup& setup) {
    const Path program = program_folder() / "farvox-server";
    if (!may_run(program)) {
        return fail("cannot run {}: {}. A local world needs it beside the game", program.string(), last_system_error());
    }

    // A new file, since another game may still have a server that writes to the old one. Unlike a pipe, a file can
    // neither fill up nor break when the game dies.
    FARVOX_TRY(write_file(setup.log_file(), "", Durability::cached));
    const FileHandle log = open_to_append(setup.log_file(), Readers::anyone);
    if (!log) {
        return fail("cannot write {}: {}", setup.log_file().string(), last_system_error());
    }

    // To the game that variable is another server's password, and this one would ask friends for it.
    const std::optional<ChildProcess> process =
        ChildProcess::start(command_line(program, setup), log, "FARVOX_PASSWORD");
    if (!process) {
        return fail("cannot start {}: {}", program.string(), last_system_error());
    }
    return std::unique_ptr<LocalServer>(new LocalServer(*process, setup));
}

LocalServer::~LocalServer() {
    process_.ask_to_stop();
    const TimePoint deadline = clock_now() + time_to_save;
    while (!process_.has_ended() && clock_now() < deadline) {
        std::this_thread::sleep_for(exit_poll_interval);
    }
    if (!process_.has_ended()) {
        log::warn("the world's server did not stop and is being killed; see {}", log_file_.string());
        process_.kill();
    }
}

std::string LocalServer::own_address() const {
    return address_with(loopback);
}

std::string LocalServer::address_for_friends() const {
    return is_shared_ ? address_with(local_network_ip()) : "";
}

std::string LocalServer::address_with(std::string_view ip_for_any) const {
    const std::string log = read_log();
    const size_t words_at = log.rfind(listening_words);
    const size_t start = words_at + listening_words.size();
    const size_t end = log.find_first_not_of("0123456789.:", start);
    if (words_at == std::string::npos || end == std::string::npos) {
        return "";
    }
    std::string address = log.substr(start, end - start);
    return address.starts_with(every_address) ? address.replace(0, every_address.size(), ip_for_any) : address;
}

Result<> LocalServer::check_running() {
    if (!process_.has_ended()) {
        return {};
    }
    std::string log = read_log();
    log.resize(std::min(log.size(), log.rfind("\nRun with --help"))); // it follows the cause of a wrong setting
    const std::string cause = process_.fatal_signal().value_or(std::string(split(trim(log), '\n').back()));
    return fail("the world's server stopped: {}\nIts log is {}", cause, log_file_.string());
}

std::string LocalServer::read_log() const {
    const Result<std::string> log = read_file(log_file_, limits::server_log_bytes);
    return log ? *log : log.error().message;
}

} // namespace farvox::client
