#include "server/store/world/installed_mods.hpp"

#include "common/base/text.hpp"
#include "server/store/world/world_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {

Result<std::vector<InstalledMod>> read_installed_mods(sql::Database& database) {
    std::vector<InstalledMod> mods;
    const int64_t format = FARVOX_TRY(check_format(database, world_file_format()));
    if (format > 1) {
        FARVOX_TRY(database.run("SELECT name, version, running FROM mods ORDER BY name", {}, [&](const sql::Row& row) {
            mods.push_back({escape_controls(row.text(0)), escape_controls(row.text(1)), row.int64(2) != 0});
        }));
    }
    return mods;
}

// It writes nothing where nothing has changed, so that a server starts on a full disk.
Result<> write_running_mods(sql::Database& database, std::span<const InstalledMod> running) {
    const std::vector<InstalledMod> before = FARVOX_TRY(read_installed_mods(database));
    for (const InstalledMod& mod : before) {
        if (mod.is_running && std::ranges::count(running, mod.name, &InstalledMod::name) == 0) {
            FARVOX_TRY(database.run("UPDATE mods SET running = 0 WHERE name = ?", {mod.name}));
        }
    }
    for (const InstalledMod& mod : running) {
        if (std::ranges::count(before, mod) == 0) {
            FARVOX_TRY(database.run("INSERT OR REPLACE INTO mods VALUES (?, ?, 1)", {mod.name, mod.version}));
        }
    }
    return {};
}

std::string describe_needed_mods(std::span<const InstalledMod> mods) {
    std::vector<std::string> sentences;
    for (const bool is_running : {true, false}) {
        std::vector<std::string> names;
        for (const InstalledMod& mod : mods) {
            if (mod.is_running == is_running) {
                names.push_back(fmt::format("{} {}", mod.name, mod.version));
            }
        }
        if (!names.empty()) {
            sentences.push_back(fmt::format("it {} the mod{} {}", is_running ? "needs" : "was once played with",
                                            names.size() == 1 ? "" : "s", fmt::join(names, ", ")));
        }
    }
    return fmt::to_string(fmt::join(sentences, "; "));
}

} // namespace farvox::server
