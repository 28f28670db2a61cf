#include "tests/bench/bench_server.hpp"

#include "common/base/clock.hpp"
#include "common/base/limits.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace farvox {
namespace {

using namespace std::chrono_literals;

constexpr Duration start_timeout = 30s;
constexpr std::string_view ready_line = "listening on ";
constexpr std::string_view log_name = "server.log";

} // namespace

Result<std::unique_ptr<BenchServer>> BenchServer::start(uint64_t seed, std::vector<std::string> flags,
                                                        const std::function<Result<>(const std::string&)>& prepare) {
    auto server = std::make_unique<BenchServer>();
    if (prepare) {
        FARVOX_TRY(prepare(server->folder_.file("world")));
    }
    flags.insert(flags.begin(), {program_folder() / "farvox-server", "--data", server->folder_.file("world"), "--bind",
                                 "127.0.0.1", "--port", "0", "--seed", std::to_string(seed), "--max-view",
                                 std::to_string(limits::max_view_blocks)});
    FARVOX_TRY(server->spawn(std::move(flags)));

    server->address_ = FARVOX_TRY(server->wait_until_listening());
    Result<std::unique_ptr<Relay>> relay = Relay::start(server->address_, ordinary_link);
    FARVOX_TRY(relay);
    server->relay_ = std::move(*relay);
    return server;
}

BenchServer::~BenchServer() {
    if (process_ > 0) {
        kill(process_, SIGTERM);
        waitpid(process_, nullptr, 0);
    }
}

Result<> BenchServer::spawn(std::vector<std::string> arguments) {
    if (access(arguments[0].c_str(), X_OK) != 0) {
        return fail("there is no server at {}; build it with ./run build", arguments[0]);
    }

    std::vector<char*> pointers;
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);
    const std::string log = folder_.file(log_name);

    process_ = fork();
    if (process_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(open(log.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR), STDOUT_FILENO);
        dup2(STDOUT_FILENO, STDERR_FILENO);
        execv(pointers[0], pointers.data());
        _exit(EXIT_FAILURE);
    }
    if (process_ < 0) {
        return fail("cannot start {}: the system refused a new process", arguments[0]);
    }
    return {};
}

Result<Address> BenchServer::wait_until_listening() {
    for (const TimePoint deadline = clock_now() + start_timeout; clock_now() < deadline;) {
        const bool ended = waitpid(process_, nullptr, WNOHANG) == process_;
        const std::string log = this->log();
        if (ended) {
            process_ = 0;
            return fail("the server did not start: {}", log);
        }

        const size_t line = log.find(ready_line);
        if (line != std::string::npos && log.find('\n', line) != std::string::npos) {
            const size_t first = line + ready_line.size();
            const Result<HostPort> host = parse_host_port(log.substr(first, log.find_first_of(" ,\n", first) - first));
            FARVOX_TRY(host);
            return Address{loopback_ip, host->port};
        }
        std::this_thread::sleep_for(10ms);
    }
    return fail("the server was not listening after {} s", to_seconds(start_timeout));
}

std::string BenchServer::log() const {
    const Result<std::string> read = read_file(folder_.file(log_name), limits::mib);
    return read ? *read : "";
}

Result<nlohmann::json> BenchServer::ask(const std::string& command) const {
    return json_output_of(fmt::format("'{}' ctl --data '{}' {}", (program_folder() / "farvox-server").string(),
                                      folder_.file("world"), command));
}

Result<double> BenchServer::cpu_seconds() const {
    clockid_t clock = 0;
    timespec time{};
    if (clock_getcpuclockid(process_, &clock) != 0 || clock_gettime(clock, &time) != 0) {
        return fail("cannot read the CPU time of the server, process {}", process_);
    }
    return to_seconds(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec));
}

Result<size_t> BenchServer::resident_bytes() const {
    size_t pages = 0;
    size_t resident_pages = 0;
    if (!(std::ifstream(fmt::format("/proc/{}/statm", process_)) >> pages >> resident_pages)) {
        return fail("cannot read the memory of the server, process {}", process_);
    }
    return resident_pages * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

} // namespace farvox
