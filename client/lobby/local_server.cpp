#include "client/lobby/local_server.hpp"

#include "client/lobby/server_program.hpp"
#include "common/base/clock.hpp"
#include "common/base/limits.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/voxel/view.hpp"

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

namespace farvox::client {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_to_save = 30s;
constexpr Duration exit_poll_interval = 5ms;
constexpr const char* log_in_folder = "server.log"; // where 1.0 wrote it

std::vector<std::string> serving_words(const LocalServerSetup& setup) {
    std::vector<std::string> words{"--json",
                                   "--name=" + setup.name,
                                   "--bind=127.0.0.1",
                                   "--port=0",
                                   "--log-level=info",
                                   "--owner=" + setup.owner_key,
                                   fmt::format("--max-view={}", limits::max_view_blocks),
                                   fmt::format("--max-far-detail={}", ViewSettings::max_far_detail)};
    if (setup.seed) {
        words.push_back("--seed=" + *setup.seed);
    }
    return words;
}

Result<ChildProcess> run_server_program(std::vector<std::string> words, const WorldFiles& files) {
    words.push_back("--data=" + files.folder.string());
    words.push_back("--key-file=" + files.key_file.string());
    return start_server_program(std::move(words), files.log_file);
}

// Beside the present log, under another name.
Result<> move_log_out(const WorldFiles& files) {
    const Path inside = files.folder / log_in_folder;
    if (!file_exists(inside)) {
        return {};
    }
    const Path outside = Path(files.log_file).concat(".old");
    FARVOX_TRY(new_log(outside));
    remove_file(outside);
    std::error_code error;
    if (!copy_file(inside, outside, error) || !remove(inside, error)) {
        return fail("cannot move {} to {}: {}", inside.string(), outside.string(), error.message());
    }
    return {};
}

} // namespace

Result<> remove_secrets(const WorldFiles& files) {
    const auto is_there = [&](const char* name) { return file_exists(files.folder / name); };
    if (std::ranges::none_of(std::array{"server.key", "invitation.token", "audit.log", log_in_folder}, is_there)) {
        return {};
    }
    FARVOX_TRY(move_log_out(files));
    ChildProcess process = FARVOX_TRY(run_server_program({"remove-secrets"}, files));
    return process.wait() ? Result<>()
                          : fail("{} may still hold your key or a password; {} says why", files.folder.string(),
                                 files.log_file.string());
}

Result<> erase_secrets(const WorldFiles& files) {
    if (file_exists(files.key_file.parent_path() / "world-secrets")) {
        FARVOX_TRY(run_server_tool(
            {"remove-secrets", "--erase", "--data=" + files.folder.string(), "--key-file=" + files.key_file.string()},
            files.log_file));
    }
    return {};
}

// The server takes the other secrets out by itself.
Result<std::unique_ptr<LocalServer>> LocalServer::start(const LocalServerSetup& setup) {
    FARVOX_TRY(move_log_out(setup.files));
    ChildProcess process = FARVOX_TRY(run_server_program(serving_words(setup), setup.files));
    return std::unique_ptr<LocalServer>(new LocalServer(std::move(process), setup));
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

Result<> LocalServer::update() {
    const bool has_ended = process_.has_ended(); // first, so that all that it said is read
    unfinished_line_ += process_.take_output();
    for (size_t end = 0; (end = unfinished_line_.find('\n')) != std::string::npos; unfinished_line_.erase(0, end + 1)) {
        report_ = parse_start_report(std::string_view(unfinished_line_).substr(0, end));
    }
    if (!has_ended) {
        return {};
    }
    const Error cause = report_ ? Error{process_.fatal_signal().value_or("it gave no reason")} : report_.error();
    return fail(cause.code, "the world's server stopped: {}\nIts log is {}", cause.message, log_file_.string());
}

} // namespace farvox::client
