#include "server/tools/upkeep.hpp"

#include "common/base/files.hpp"
#include "common/base/json_line.hpp"
#include "common/base/log.hpp"
#include "common/base/system_failure.hpp"
#include "common/base/text.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/store/terrain/terrain_store.hpp"
#include "server/store/world/world_check.hpp"
#include "server/store/world/world_file.hpp"
#include "server/store/world/world_store.hpp"
#include "server/upkeep/trusted_time.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr int64_t rows_pruned_at_once = 100'000;

std::string world_file_in(const std::string& folder) {
    return (Path(folder) / "world.db").string();
}

Result<> check_has_world(const std::string& folder) {
    if (std::error_code error; !std::filesystem::exists(world_file_in(folder), error)) {
        return error ? system_failure("read", folder, error)
                     : fail(ErrorCode::not_found, "there is no world in {}; name its folder with --data", folder);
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
    for (const std::string& damage : report.damaged_imports) {
        fmt::print(stream, "{}\n", escape_controls(damage));
    }
    for (const std::string& damage : report.other_damage) {
        fmt::print(stream, "{}\n", escape_controls(damage));
    }
}

void print_json(const CheckReport& report) {
    Json corners = Json::array();
    for (const DamagedChunk& chunk : report.damaged_chunks) {
        const BlockPos first = chunk.key.block();
        corners.push_back({first.x, first.y, first.z});
    }
    Json mods = Json::array();
    for (const InstalledMod& mod : report.mods) {
        mods.push_back({{"name", mod.name}, {"version", mod.version}, {"needed", mod.is_running}});
    }
    fmt::print("{}\n", json_line({{"sound", report.is_sound()},
                                  {"chunks", report.chunks},
                                  {"history_rows", report.history_rows},
                                  {"damaged_chunks", corners},
                                  {"other_damage", report.other_damage.size() + report.damaged_imports.size()},
                                  {"mods", mods}}));
}

// A sentence with a place for the kinds of record.
std::string fate_of(const CarriedRecords& records, const std::string& folder) {
    if (records.source.empty()) {
        return records.is_other_world ? "took the backup's {0}, since the folder held another world"
                                      : "took the backup's {0}, since no newer ones can be read";
    }
    if (records.source != world_file_in(folder)) {
        return "took the {0} from the newer backup {1}, since the present ones cannot be read";
    }
    return records.is_other_world ? "kept the present {0}, though the backup is of another world"
                                  : "kept the present {0}; --with-moderation takes the backup's instead";
}

// One line for all the kinds that fared alike.
void print_carried(std::vector<CarriedRecords> carried, const std::string& folder) {
    while (!carried.empty()) {
        const CarriedRecords first = carried.front();
        std::vector<std::string_view> kinds;
        std::erase_if(carried, [&](const CarriedRecords& other) {
            const bool is_alike = other.source == first.source && other.is_other_world == first.is_other_world;
            if (is_alike) {
                kinds.push_back(other.what);
            }
            return is_alike;
        });
        fmt::print(fmt::runtime(fate_of(first, folder) + '\n'), fmt::to_string(fmt::join(kinds, ", ")), first.source);
    }
}

// A backup holds what mods made, and not the mods.
Result<> print_missing_mods(std::span<const InstalledMod> needed, const std::string& folder) {
    const ModSet found = FARVOX_TRY(find_mods(folder));
    fmt::print("{}\n", describe_needed_mods(needed));
    for (const InstalledMod& mod : needed) {
        const ModPtr here = found.find(mod.name);
        if (mod.is_running && !here) {
            fmt::print(
                "the mod {} {} is missing from {}, switched off or broken; its blocks, items and data wait for it\n",
                mod.name, mod.version, mods_folder(folder).string());
        } else if (mod.is_running && here->version != mod.version) {
            fmt::print("the mod {} is {} here, and was {} in the backup\n", mod.name, here->version, mod.version);
        }
    }
    return {};
}

Result<HistoryExpiry> choose_expiry(WorldStore& store, const PruneOptions& options) {
    const UnixTime now = unix_time_now();
    const TrustedTime stored = FARVOX_TRY(store.load_trusted_time());
    const TrustedTime trusted =
        options.trust_clock ? TrustedTime{.date = now} : advance(stored, {.date = now}, options.history_lifetime_s);
    if (trusted.date < now) {
        log::warn("the clock says {}, but the world has only been served up to {}, so the history's age is counted to "
                  "then. If the clock is right, add --trust-clock",
                  readable_time(now), readable_time(trusted.date));
    }
    return expiry_by(trusted, now, options.history_lifetime_s);
}

} // namespace

Result<> run_check(const CheckOptions& options) {
    if (options.file.empty()) {
        FARVOX_TRY(check_has_world(options.folder));
    }
    const std::string file = options.file.empty() ? world_file_in(options.folder) : options.file;
    const CheckReport report = FARVOX_TRY(check_world(file));

    print_damage(options.json ? stderr : stdout, report);
    if (options.json) {
        print_json(report);
    } else if (report.is_sound()) {
        fmt::print("{} is sound: {} edited chunks, {} rows of history\n", file, report.chunks, report.history_rows);
    }
    if (!options.json && !report.mods.empty()) {
        fmt::print("{}\n", describe_needed_mods(report.mods));
    }

    if (report.is_sound()) {
        return {};
    }
    if (!options.file.empty() || !report.other_damage.empty() || !report.damaged_imports.empty()) {
        return fail(ErrorCode::damaged, "{} is damaged", file);
    }
    return fail(ErrorCode::damaged,
                "{} of {} edited chunks in {} are damaged; with the server running, `ctl restorechunk X Y Z` rebuilds "
                "one and loses nothing",
                report.damaged_chunks.size(), report.chunks, file);
}

Result<> print_seeds(std::span<const std::string> folders) {
    const auto seed_in = [](const std::string& folder) -> Result<int64_t> {
        FARVOX_TRY(check_has_world(folder));
        sql::Database world = FARVOX_TRY(open_world_snapshot(world_file_in(folder)));
        const WorldOrigin origin = FARVOX_TRY(read_world_origin(world));
        return static_cast<int64_t>(origin.seed);
    };
    size_t unread = 0;
    for (const std::string& folder : folders) {
        const Result<int64_t> seed = seed_in(folder);
        if (!seed && ++unread == folders.size()) {
            return seed.error();
        }
        if (!seed) {
            log::warn("{}", seed.error().message);
        }
        fmt::print("{}\n", seed ? std::to_string(*seed) : "");
    }
    return {};
}

Result<> run_restore(const RestoreOptions& options) {
    const RestoreOrder& order = options.order;
    const CheckReport report = FARVOX_TRY(check_world(order.file));
    print_damage(stderr, report);
    if (!report.other_damage.empty()) {
        return fail(ErrorCode::damaged, "{} is damaged, so nothing was changed; choose another backup", order.file);
    }
    if (!report.is_sound() && !options.allow_damaged_chunks) {
        return fail(ErrorCode::damaged,
                    "{} has damaged chunks, so nothing was changed; choose another backup, or add "
                    "--allow-damaged-chunks",
                    order.file);
    }

    const RestoreReport done = FARVOX_TRY(install_backup(order));
    fmt::print("restored {} edited chunks from {} into {}\n", report.chunks, order.file, order.folder);
    if (order.with_moderation) {
        fmt::print("took the backup's bans and mutes, roles, allow list, names and regions\n");
    }
    print_carried(done.carried, order.folder);
    if (done.replaced) {
        fmt::print("what it replaced is kept in {}\n", *done.replaced);
    }
    if (const Result<> told = report.mods.empty() ? Result<>() : print_missing_mods(report.mods, order.folder); !told) {
        log::warn("the backup's mods cannot be compared with the folder's: {}", told.error().message);
    }
    return {};
}

Result<> run_prune(const PruneOptions& options) {
    FARVOX_TRY(check_has_world(options.folder));
    const double mib_before = mib_of_databases(options.folder);
    int64_t rows = 0;
    HistoryExpiry expiry;
    {
        const std::unique_ptr<WorldStore> store = FARVOX_TRY(WorldStore::open(options.folder, {}));
        if (!options.keep_terrain) {
            TerrainStore::remove(options.folder); // first, since on a full disk the rest needs the room
        }
        expiry = FARVOX_TRY(choose_expiry(*store, options));
        for (int64_t removed = rows_pruned_at_once; removed >= rows_pruned_at_once; rows += removed) {
            removed = FARVOX_TRY(store->prune_history(expiry, rows_pruned_at_once));
        }
        if (const Result<> compacted = store->compact(); !compacted) {
            log::warn("world.db keeps its size, and will use its free pages again: {}", compacted.error().message);
        }
    }
    fmt::print("removed {} rows of history from before {}{}; {:.1f} MiB became {:.1f} MiB\n", rows,
               readable_time(expiry.before), options.keep_terrain ? "" : ", and the terrain cache", mib_before,
               mib_of_databases(options.folder));
    return {};
}

} // namespace farvox::server
