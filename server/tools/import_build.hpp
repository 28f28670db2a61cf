// farvox-server import, for a build: puts it into a world that no server has open.
#pragma once

#include "common/formats/foreign_build.hpp"
#include "server/editing/import_task.hpp"

namespace farvox::server {

struct BuildImportOptions {
    std::string name; // of its file, for the report and the history
    std::string folder;
    BlockPos at; // the lowest corner
    bool overwrite = false;

    // Called after each chunk. Returning false stops the import, which then fails. Running it again completes it.
    std::function<bool(int64_t done, int64_t total)> on_progress;
};

struct BuildImportReport {
    ImportTask::Summary summary;
    BlockPos spawn;
    std::string text;
};

// Makes a void world if the folder has none. In an empty void world, the spawn moves to where the build is in view.
Result<BuildImportReport> import_build(ForeignBuild build, const BuildImportOptions& options);

} // namespace farvox::server
