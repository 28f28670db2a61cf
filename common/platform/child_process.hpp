// Another program, which is asked to stop when this one dies in any way. Start it from a thread that lasts.
#pragma once

#include "common/platform/file_handle.hpp"

#include <memory>
#include <string>
#include <vector>

namespace farvox {

class ChildProcess {
public:
    // `words` are the program's path and its arguments. It reads nothing, and its standard error goes to `log`.
    // It inherits the environment, but for the variable that `withheld` names.
    static std::optional<ChildProcess> start(std::vector<std::string> words, const FileHandle& log,
                                             const std::string& withheld);
    ChildProcess(ChildProcess&&) = default;
    ChildProcess& operator=(ChildProcess&&) = default;

    // What it has printed on its standard output since the last call, without waiting. A child that prints more than
    // a pipe holds between two calls has to wait.
    std::string take_output();

    bool has_ended();

    // Returns once it has ended, and gives whether its exit code was 0.
    bool wait();

    // The name of the signal or the fault that ended it, if one did.
    std::optional<std::string> fatal_signal() const;

    void ask_to_stop();

    // Returns once it has ended.
    void kill();

private:
    struct System;

    explicit ChildProcess(std::shared_ptr<System> system) : system_(std::move(system)) {}

    std::shared_ptr<System> system_;
};

} // namespace farvox
