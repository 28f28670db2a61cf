// farvox-server import: tells a world from a build, shows the progress, and prints the report.
#pragma once

#include "server/importing/world_import.hpp"
#include "server/settings/settings.hpp"

namespace farvox::server {

struct ImportCommand {
    WorldImportOptions what; // also of a build
    bool json = false;
    bool progress_lines = false; // as JSON on standard output, for the game
};

// Call it before any thread is started: a signal to stop ends it at a point from which it can go on.
Result<> run_import(const ImportCommand& command, const ServerSettings& settings);

} // namespace farvox::server
