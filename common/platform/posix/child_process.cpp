#include "common/platform/child_process.hpp"

#include "common/platform/posix/descriptor.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>

namespace farvox {
namespace {

// Runs between fork and exec in a process with other threads, so it may only make system calls.
[[noreturn]] void become(char* const* arguments, char* const* variables, int output, int log, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() == parent) { // otherwise the parent died before the line above
        setpgid(0, 0);         // Ctrl-C goes to the parent alone, which decides when the child stops
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        execve(arguments[0], arguments, variables);
    }
    _exit(EXIT_FAILURE);
}

// The child would inherit the parent's handler of SIGTERM until it execs, and so could swallow the signal.
pid_t fork_with_default_sigterm() {
    sigset_t sigterm;
    sigemptyset(&sigterm);
    sigaddset(&sigterm, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &sigterm, nullptr);
    const pid_t id = fork();
    if (id == 0) {
        std::signal(SIGTERM, SIG_DFL);
    }
    pthread_sigmask(SIG_UNBLOCK, &sigterm, nullptr);
    return id;
}

} // namespace

struct ChildProcess::System {
    pid_t id = 0;
    FileHandle output;
    std::optional<int> end_status;
};

std::optional<ChildProcess> ChildProcess::start(std::vector<std::string> words, const FileHandle& log,
                                                const std::string& withheld) {
    std::vector<char*> arguments;
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    std::vector<char*> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with(withheld + '=')) {
            variables.push_back(*variable);
        }
    }
    variables.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return std::nullopt;
    }
    FileHandle output = owning(ends[0]);
    const FileHandle childs_end = owning(ends[1]);
    fcntl(descriptor_of(output), F_SETFL, O_NONBLOCK);

    const pid_t parent = getpid();
    const pid_t id = fork_with_default_sigterm();
    if (id == 0) {
        become(arguments.data(), variables.data(), descriptor_of(childs_end), descriptor_of(log), parent);
    }
    return id < 0 ? std::nullopt : std::optional(ChildProcess(std::make_shared<System>(System{id, std::move(output)})));
}

std::string ChildProcess::take_output() {
    std::string text;
    std::array<char, PIPE_BUF> room{};
    for (size_t count = room.size(); count == room.size();) {
        count = read_some(system_->output.get(), room).value_or(0);
        text.append(room.data(), count);
    }
    return text;
}

bool ChildProcess::has_ended() {
    int status = 0;
    if (!system_->end_status && waitpid(system_->id, &status, WNOHANG) != 0) {
        system_->end_status = status;
    }
    return system_->end_status.has_value();
}

bool ChildProcess::wait() {
    if (!system_->end_status) {
        TEMP_FAILURE_RETRY(waitpid(system_->id, &system_->end_status.emplace(), 0));
    }
    return system_->end_status == 0;
}

std::optional<std::string> ChildProcess::fatal_signal() const {
    if (!system_->end_status || !WIFSIGNALED(*system_->end_status)) {
        return std::nullopt;
    }
    return strsignal(WTERMSIG(*system_->end_status));
}

// Once it has ended, its number may be another process's.
void ChildProcess::ask_to_stop() {
    if (!has_ended()) {
        ::kill(system_->id, SIGTERM);
    }
}

void ChildProcess::kill() {
    if (!has_ended()) {
        ::kill(system_->id, SIGKILL);
        wait();
    }
}

} // namespace farvox
