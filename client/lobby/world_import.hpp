// Has the server's program import another game's world, or a build, into a local world.
//
// A note in the world's folder names the source until the import is complete, so one that was stopped in any way can be
// resumed.
#pragma once

#include "client/lobby/local_server.hpp"

namespace farvox::client {

// Empty unless the world's import is unfinished.
Path unfinished_import_of(const Path& world_folder);

class WorldImport {
public:
    enum class State : uint8_t { running, stopping, stopped, failed, done };

    // The folder has its server.toml. If the import ends before there is a world in it, the folder goes.
    static Result<std::unique_ptr<WorldImport>> start(WorldFiles files, const Path& source);

    WorldImport(const WorldImport&) = delete;
    WorldImport& operator=(const WorldImport&) = delete;
    ~WorldImport();

    // Once a frame. It never waits.
    State update();
    void stop();

    double progress() const { return progress_; } // from 0 to 1

    // The report once it is done, or why it failed.
    const std::string& text() const { return text_; }

private:
    WorldImport(ChildProcess process, WorldFiles files) : process_(std::move(process)), files_(std::move(files)) {}

    void read_line(std::string_view line);
    void conclude();

    ChildProcess process_;
    WorldFiles files_;
    State state_ = State::running;
    std::string unfinished_line_;
    double progress_ = 0;
    std::string text_;
};

} // namespace farvox::client
