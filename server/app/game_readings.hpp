// The figures that /metrics serves.
#pragma once

#include "common/platform/process.hpp"
#include "server/game/game.hpp"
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

} // namespace farvox::server
