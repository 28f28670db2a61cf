#include "client/lobby/server_program.hpp"

#include "common/base/limits.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/user.hpp"

#include <thread>

namespace farvox::client {

Result<FileHandle> new_log(const Path& file) {
    std::error_code told_below;
    std::filesystem::create_directories(file.parent_path(), told_below);
    remove_file(file);
    FileHandle log = open_to_append(file, Readers::owner);
    if (!log) {
        return fail("cannot write {}: {}", file.string(), last_system_error());
    }
    return log;
}

Result<ChildProcess> start_server_program(std::vector<std::string> arguments, const Path& log_file) {
    const Path program = (program_folder() / "farvox-server").concat(program_suffix);
    if (!may_run(program)) {
        return fail("cannot run {}: {}. A local world needs it beside the game", program.string(), last_system_error());
    }
    const FileHandle log = FARVOX_TRY(new_log(log_file));
    arguments.insert(arguments.begin(), program.string());

    // To the game that variable is another server's password, and this one would ask friends for it.
    std::optional<ChildProcess> process = ChildProcess::start(std::move(arguments), log, "FARVOX_PASSWORD");
    if (!process) {
        return fail("cannot start {}: {}", program.string(), last_system_error());
    }
    return std::move(*process);
}

Result<std::string> run_server_tool(std::vector<std::string> arguments, const Path& log_file) {
    constexpr std::chrono::milliseconds poll_interval(2);
    ChildProcess process = FARVOX_TRY(start_server_program(std::move(arguments), log_file));
    std::string output;
    while (!process.has_ended()) {
        output += process.take_output();
        std::this_thread::sleep_for(poll_interval);
    }
    if (process.wait()) {
        return output + process.take_output();
    }
    const std::string log = FARVOX_TRY(read_file(log_file, limits::settings_file_bytes));
    return fail("{}", process.fatal_signal().value_or(std::string(trim(log))));
}

} // namespace farvox::client
