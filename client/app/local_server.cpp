#include "client/app/local_server.hpp"

#include "common/base/clock.hpp"
#include "common/base/file_handle.hpp"
#include "common/base/limits.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "protocol/net/status.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>
#include <vector>

namespace farvox {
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
        const FileHandle probe(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
        const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
        if (bind(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0) {
            return std::to_string(port);
        }
    }
    return "0";
}

std::string local_network_ip() {
    ifaddrs* first = nullptr;
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(getifaddrs(&first) == 0 ? first : nullptr,
                                                                 freeifaddrs);
    constexpr unsigned wanted = IFF_RUNNING | IFF_BROADCAST;
    for (const ifaddrs* link = owner.get(); link != nullptr; link = link->ifa_next) {
        if (link->ifa_addr != nullptr && link->ifa_addr->sa_family == AF_INET && (link->ifa_flags & wanted) == wanted) {
            return inet_ntoa(reinterpret_cast<const sockaddr_in*>(link->ifa_addr)->sin_addr);
        }
    }
    return std::string(loopback);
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

// Runs between fork and exec in a process with other threads, so it may only make system calls.
[[noreturn]] void become_server(char* const* arguments, int log_descriptor, pid_t game) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() == game) { // otherwise the game died before the line above
        setpgid(0, 0);       // Ctrl-C goes to the game alone, which leaves the world first
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(log_descriptor, STDOUT_FILENO);
        dup2(log_descriptor, STDERR_FILENO);
        execv(arguments[0], arguments);
    }
    _exit(EXIT_FAILURE);
}

// The child would inherit the game's handler of SIGTERM until it execs, and so could swallow the signal.
pid_t fork_with_default_sigterm() {
    sigset_t sigterm;
    sigemptyset(&sigterm);
    sigaddset(&sigterm, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &sigterm, nullptr);
    const pid_t pid = fork();
    if (pid == 0) {
        std::signal(SIGTERM, SIG_DFL);
    }
    pthread_sigmask(SIG_UNBLOCK, &sigterm, nullptr);
    return pid;
}

} // namespace

Result<std::unique_ptr<LocalServer>> LocalServer::start(const LocalServerSetup& setup) {
    const Path program = program_folder() / "farvox-server";
    if (access(program.c_str(), X_OK) != 0) {
        return fail("cannot run {}: {}. A local world needs it beside the game", program.string(), strerror(errno));
    }

    // A new file, since another game may still have a server that writes to the old one. Unlike a pipe, a file can
    // neither fill up nor break when the game dies.
    FARVOX_TRY(write_file(setup.log_file, "", Durability::cached));
    const int log_descriptor = open(setup.log_file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (log_descriptor < 0) {
        return fail("cannot write {}: {}", setup.log_file.string(), strerror(errno));
    }

    std::vector<std::string> words = command_line(program, setup);
    std::vector<char*> arguments;
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    const pid_t game = getpid();
    const pid_t pid = fork_with_default_sigterm();
    if (pid == 0) {
        become_server(arguments.data(), log_descriptor, game);
    }
    const int fork_error = errno;
    close(log_descriptor);
    if (pid < 0) {
        return fail("cannot start {}: {}", program.string(), strerror(fork_error));
    }
    return std::unique_ptr<LocalServer>(new LocalServer(pid, setup));
}

LocalServer::~LocalServer() {
    if (has_ended()) {
        return;
    }
    kill(pid_, SIGTERM);
    const TimePoint deadline = clock_now() + time_to_save;
    while (!has_ended() && clock_now() < deadline) {
        std::this_thread::sleep_for(exit_poll_interval);
    }
    if (!has_ended()) {
        log::warn("the world's server did not stop and is being killed; see {}", log_file_.string());
        kill(pid_, SIGKILL);
        waitpid(pid_, nullptr, 0);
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
    if (!has_ended()) {
        return {};
    }
    const std::string log = read_log();
    const std::string cause = WIFSIGNALED(*end_status_) ? std::string(strsignal(WTERMSIG(*end_status_)))
                                                        : std::string(split(trim(log), '\n').back());
    return fail("the world's server stopped: {}\nIts log is {}", cause, log_file_.string());
}

bool LocalServer::has_ended() {
    int status = 0;
    if (!end_status_ && waitpid(pid_, &status, WNOHANG) != 0) {
        end_status_ = status;
    }
    return end_status_.has_value();
}

std::string LocalServer::read_log() const {
    const Result<std::string> log = read_file(log_file_, limits::server_log_bytes);
    return log ? *log : log.error().message;
}

} // namespace farvox
