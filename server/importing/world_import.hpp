// Brings a world of Minecraft or Luanti into a world's folder, as its terrain. See docs/players/importing-worlds.md.
#pragma once

#include "common/base/files.hpp"
#include "common/translation/import_report.hpp"
#include "common/voxel/coords.hpp"
#include "server/store/backup/backup_files.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace farvox::server {

// What lies where the source has nothing.
enum class Around : uint8_t { empty, sea };

struct WorldImportOptions {
    Path source;
    std::string folder;

    // Where the source's x = 0 and z = 0 go, at the surface of its sea. X and Z are multiples of 16.
    BlockPos at;

    // By default the sea, if the source has one and the world is new.
    std::optional<Around> around;

    // Discards what players have changed wherever the source reaches, and takes its spawn.
    bool overwrite = false;

    int workers = 0; // as for make_worker_pool

    // For the backup of a world that holds something already, as for upgrade_world.
    std::string backup_folder = "backups";
    Redactor redact;

    // Called once the source is accepted, before the folder is made or opened.
    std::function<Result<>()> before_writing;

    // Called on the caller's thread, about five times a second. Returning false stops the import, which then fails
    // and can be resumed.
    std::function<bool(int64_t done, int64_t total)> on_progress;
};

struct WorldImportReport {
    uint64_t read = 0; // the source's cells that are not air
    uint64_t placed = 0;
    uint64_t same_shape = 0;
    uint64_t kept = 0; // cells that stay as players made them
    BlockPos from;     // the corners of the box around all that was read
    BlockPos to;
    BlockPos spawn;
    Around around = Around::empty;
    std::string backup; // of the world as it was before, if this run made one

    uint64_t damaged_count = 0;       // of the source's chunks that were skipped as damaged
    std::vector<std::string> damaged; // the first of them, each with its place and the cause

    ImportReport mapping; // what stood in for what, and what was left out
    std::string text;     // all of this and the mapping's report, for a person
};

// Whether `source` is for import_world, which also explains what is wrong with it: any folder, and a file that by its
// name or its first bytes is a zip, a region or a SQLite database.
bool looks_like_world(const Path& source);

// Makes a void world if the folder has none, and refuses one with generated terrain. A source that is refused changes
// nothing. An import that was stopped or killed goes on where it was when it is run again.
Result<WorldImportReport> import_world(const WorldImportOptions& options);

} // namespace farvox::server
