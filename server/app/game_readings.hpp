// The figures that /metrics serves.
#pragma once

#include "common/base/text.hpp"
#include "common/platform/process.hpp"
#include "server/game/game.hpp"
#include "server/scripting/script_host.hpp"
#include "server/upkeep/backup_scheduler.hpp"
#include "server/web/readings.hpp"

#include <limits>

namespace farvox::server {

inline Readings take_readings(const Game& game, const LinkTotals& traffic, const BackupStatus& backups, TimePoint now) {
    const GameStats stats = game.stats();
    const auto number = [](auto count) { return static_cast<double>(count); };
    return {now,
            stats.save_error,
            {
                {"farvox_players", "Players online", number(stats.players)},
                {"farvox_tick_p50_seconds", "Median work of a tick, over the last 30 s", stats.tick_ms_p50 / 1000},
                {"farvox_tick_p99_seconds", "99th percentile of the same", stats.tick_ms_p99 / 1000},
                {"farvox_save_delay_seconds", "From a commit to its being on the disk", stats.save_delay_ms / 1000},
                {"farvox_backup_age_seconds", "Age of the newest sound backup, or NaN if there is none",
                 backups.age_s ? number(*backups.age_s) : std::numeric_limits<double>::quiet_NaN()},
                {"farvox_backup_failing", "1 while scheduled backups fail", number(!backups.error.empty())},
                {"farvox_queued_jobs", "Jobs that wait for a worker or are running", number(stats.jobs)},
                {"farvox_resident_columns", "Columns of chunks in memory", number(stats.resident_columns)},
                {"farvox_cached_piece_bytes", "Encoded terrain in memory", number(stats.cached_piece_bytes)},
                {"farvox_sent_bytes_total", "Messages sent, without headers and resends", number(traffic.bytes_sent)},
                {"farvox_received_bytes_total", "Messages received", number(traffic.bytes_received)},
                {"farvox_refused_connections_total", "Refused by the limits on handshakes and addresses",
                 number(traffic.refused_connections)},
                {"process_resident_memory_bytes", "Memory of the process", number(resident_bytes())},
                {"process_cpu_seconds_total", "Processor time of the process", to_seconds(process_cpu_time())},
            }};
}

inline void add_mod_readings(Readings& readings, const std::vector<ModStatus>& mods) {
    const auto add = [&](const char* name, const char* help, auto figure) {
        for (const ModStatus& mod : mods) {
            readings.values.push_back(
                {name, help, static_cast<double>(std::invoke(figure, mod)), escape_controls(mod.name)});
        }
    };
    add("farvox_mod_running", "1 while the mod's code runs",
        [](const ModStatus& mod) { return mod.state == ModStatus::State::running; });
    add("farvox_mod_seconds_total", "Time in the mod's code, since it was loaded", &ModStatus::seconds);
    add("farvox_mod_memory_bytes", "Memory of the mod's Lua state", &ModStatus::memory_bytes);
    add("farvox_mod_errors_total", "Calls that ended with an error", &ModStatus::errors);
    add("farvox_mod_overruns_total", "Calls that met their budget", &ModStatus::overruns);
}

} // namespace farvox::server
