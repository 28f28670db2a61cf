#include "client/lobby/world_import.hpp"

#include "client/lobby/limits.hpp"
#include "client/lobby/server_program.hpp"
#include "common/base/clock.hpp"
#include "common/base/json_line.hpp"
#include "common/platform/disk.hpp"

#include <thread>

namespace farvox::client {
namespace {

constexpr const char* import_note_name = "unfinished-import.txt";
constexpr Duration time_to_stop_import = std::chrono::seconds(5);
constexpr Duration import_poll_interval = std::chrono::milliseconds(5);

// Only what the lobby itself wrote is deleted, so a folder that holds anything else stays.
void remove_unborn_world(const Path& folder) {
    if (!file_exists(folder / "world.db")) {
        remove_file(folder / import_note_name);
        remove_file(folder / "server.toml");
        std::error_code not_empty;
        std::filesystem::remove(folder, not_empty);
    }
}

} // namespace

Path unfinished_import_of(const Path& world_folder) {
    const Result<std::string> note = read_file(world_folder / import_note_name, limits::import_source_bytes);
    return note ? Path(*note) : Path();
}

Result<std::unique_ptr<WorldImport>> WorldImport::start(WorldFiles files, const Path& source) {
    std::error_code ignored; // the import then says that it finds no such file
    const std::string path = std::filesystem::absolute(source, ignored).string();
    const auto launch = [&]() -> Result<ChildProcess> {
        FARVOX_TRY(write_file(files.folder / import_note_name, path));
        return start_server_program({"import", "--json", "--progress", "--data=" + files.folder.string(), "--", path},
                                    files.log_file);
    };
    Result<ChildProcess> process = launch();
    if (!process) {
        remove_unborn_world(files.folder);
        return process.error();
    }
    return std::unique_ptr<WorldImport>(new WorldImport(*std::move(process), std::move(files)));
}

// Killing it loses only the work since its last commit.
WorldImport::~WorldImport() {
    stop();
    for (const TimePoint end = clock_now() + time_to_stop_import; update() == State::stopping;) {
        if (clock_now() > end) {
            process_.kill();
        }
        std::this_thread::sleep_for(import_poll_interval);
    }
}

void WorldImport::stop() {
    if (state_ == State::running) {
        state_ = State::stopping;
        process_.ask_to_stop();
    }
}

WorldImport::State WorldImport::update() {
    if (state_ != State::running && state_ != State::stopping) {
        return state_;
    }
    const bool has_ended = process_.has_ended(); // first, so that all that it said is read
    unfinished_line_ += process_.take_output();
    for (size_t end = 0; (end = unfinished_line_.find('\n')) != std::string::npos; unfinished_line_.erase(0, end + 1)) {
        read_line(std::string_view(unfinished_line_).substr(0, end));
    }
    if (has_ended) {
        conclude();
    }
    return state_;
}

void WorldImport::read_line(std::string_view line) {
    try {
        const Json news = Json::parse(line);
        if (const std::string event = news.value("event", ""); event == "progress") {
            progress_ = news.at("done").get<double>() / std::max(news.at("total").get<double>(), 1.0);
        } else {
            text_ = news.at(event == "failed" ? "error" : "report");
        }
    } catch (const Json::exception& error) {
        text_ = fmt::format("the import's report cannot be read: {}", error.what());
    }
}

void WorldImport::conclude() {
    if (process_.wait()) {
        remove_file(files_.folder / import_note_name);
        state_ = State::done;
        return;
    }
    if (text_.empty()) {
        text_ = fmt::format("the import ended: {}. Its log is {}",
                            process_.fatal_signal().value_or("it gave no reason"), files_.log_file.string());
    }
    state_ = state_ == State::stopping ? State::stopped : State::failed;
    remove_unborn_world(files_.folder);
}

} // namespace farvox::client
