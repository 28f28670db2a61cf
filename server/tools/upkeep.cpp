#include "server/tools/upkeep.hpp"

#include "common/base/files.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/store/backup/backup.hpp"
#include "server/store/terrain/terrain_store.hpp"
#include "server/store/world/world_store.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr int64_t rows_pruned_at_once = 100'000;

std::string world_file_in(const std::string& folder) {
    return Path(folder) / "world.db";
}

Result<> check_has_world(const std::string& folder) {
    if (std::error_code error; !std::filesystem::exists(world_file_in(folder), error)) {
        return error ? fail("cannot read {}: {}", folder, error.message())
                     : fail("there is no world in {}; name its folder with --data", folder);
    }
    return {};
}

double mib_of_databases(const std::string& folder) {
    uintmax_t bytes = 0;
    for (const char* name : {"world.db", "world.db-wal", "terrain.db", "terrain.db-wal"}) {
        std::error_code missing;
        const uintmax_t size = std::filesystem::file_size(Path(folder) / name, missing);
        bytes += missing ? 0 : size;
    }
    return static_cast<double>(bytes) / limits::mib;
}

void print_damage(std::FILE* stream, const CheckReport& report) {
    for (const auto& [key, cause] : report.damaged_chunks) {
        const BlockPos first = key.block();
        fmt::print(stream, "the chunk at {} {} {} is damaged: {}\n", first.x, first.y, first.z, cause);
    }
    for (const std::string& damage : report.other_damage) {
        fmt::print(stream, "{}\n", escape_controls(damage));
    }
}

void print_json(const CheckReport& report) {
    std::vector<std::string> corners;
    for (const DamagedChunk& chunk : report.damaged_chunks) {
        corners.push_back(fmt::format("[{},{},{}]", chunk.key.block().x, chunk.key.block().y, chunk.key.block().z));
    }
    fmt::print(R"({{"sound":{},"chunks":{},"history_rows":{},"damaged_chunks":[{}],"other_damage":{}}}{})",
               report.is_sound(), report.chunks, report.history_rows, fmt::join(corners, ","),
               report.other_damage.size(), '\n');
}

} // namespace

Result<> run_check(const CheckOptions& options) {
    if (options.file.empty()) {
        FARVOX_TRY(check_has_world(options.folder));
    }
    const std::string file = options.file.empty() ? world_file_in(options.folder) : options.file;
    const Result<CheckReport> report = check_world(file);
    FARVOX_TRY(report);

    print_damage(options.json ? stderr : stdout, *report);
    if (options.json) {
        print_json(*report);
    } else if (report->is_sound()) {
        fmt::print("{} is sound: {} edited chunks, {} rows of history\n", file, report->chunks, report->history_rows);
    }

    if (report->is_sound()) {
        return {};
    }
    if (!options.file.empty() || !report->other_damage.empty()) {
        return fail("{} is damaged; restore a sound backup", file);
    }
    return fail(
        "{} of {} edited chunks in {} are damaged; with the server running, `ctl restorechunk X Y Z` rebuilds one",
        report->damaged_chunks.size(), report->chunks, file);
}

Result<> run_restore(const RestoreOptions& options) {
    const Result<CheckReport> report = check_world(options.file);
    FARVOX_TRY(report);
    print_damage(stderr, *report);
    if (!report->other_damage.empty()) {
        return fail("{} is damaged, so nothing was changed; choose another backup", options.file);
    }
    if (!report->is_sound() && !options.allow_damaged_chunks) {
        return fail(
            "{} has damaged chunks, so nothing was changed; choose another backup, or add --allow-damaged-chunks",
            options.file);
    }

    const Result<std::optional<std::string>> kept_in = install_backup(options.folder, options.file);
    FARVOX_TRY(kept_in);
    fmt::print("restored {} edited chunks from {} into {}\n", report->chunks, options.file, options.folder);
    if (*kept_in) {
        fmt::print("what it replaced is kept in {}\n", **kept_in);
    }
    return {};
}

Result<> run_prune(const PruneOptions& options) {
    FARVOX_TRY(check_has_world(options.folder));
    const double mib_before = mib_of_databases(options.folder);
    int64_t rows = 0;
    {
        const Result<std::unique_ptr<WorldStore>> store = WorldStore::open(options.folder, {});
        FARVOX_TRY(store);
        if (!options.keep_terrain) {
            TerrainStore::remove(options.folder); // first, since on a full disk the rest needs the room
        }
        for (int64_t last_rows = rows_pruned_at_once; last_rows == rows_pruned_at_once; rows += last_rows) {
            const Result<int64_t> removed = (*store)->prune_history(options.history_cutoff, rows_pruned_at_once);
            FARVOX_TRY(removed);
            last_rows = *removed;
        }
        if (const Result<> compacted = (*store)->compact(); !compacted) {
            log::warn("world.db keeps its size, and will use its free pages again: {}", compacted.error().message);
        }
    }
    fmt::print("removed {} rows of history from before {}{}; {:.1f} MiB became {:.1f} MiB\n", rows,
               readable_time(options.history_cutoff), options.keep_terrain ? "" : ", and the terrain cache", mib_before,
               mib_of_databases(options.folder));
    return {};
}

} // namespace farvox::server
