// The commands about the server itself.

#include "common/base/json_line.hpp"
#include "common/platform/process.hpp"
#include "server/admin/command_parts.hpp"
#include "server/upkeep/backup_scheduler.hpp"

namespace farvox::server {
namespace {

Answer print_stats(const std::function<GameStats()>& take_stats, const BackupScheduler& scheduler,
                   const Call& /*call*/) {
    const GameStats game = take_stats();
    const BackupStatus backups = scheduler.status();
    return json_line({{"players", game.players},
                      {"tick_ms_p50", game.tick_ms_p50},
                      {"tick_ms_p99", game.tick_ms_p99},
                      {"rss_bytes", resident_bytes()},
                      {"cpu_s", to_seconds(process_cpu_time())},
                      {"resident_columns", game.resident_columns},
                      {"cached_piece_bytes", game.cached_piece_bytes},
                      {"jobs", game.jobs},
                      {"save_delay_ms", game.save_delay_ms},
                      {"save_error", text_or_null(game.save_error)},
                      {"backup_age_s", backups.age_s ? Json(*backups.age_s) : Json()},
                      {"backup_error", text_or_null(backups.error)}});
}

Answer stop(const std::function<void()>& stop_server, const SaveControl& saving, const Call& /*call*/) {
    stop_server();
    if (!saving.save_error().empty()) {
        return fail(
            ErrorCode::io,
            "stopping, but the server cannot save: {}. It keeps trying for 30 s, and then the last changes are lost",
            saving.save_error());
    }
    return "saving and stopping";
}

} // namespace

std::vector<Command> server_commands(const CommandParts& parts) {
    return {
        {"stats",
         Role::admin,
         {form("Print the server's load as JSON", Effect::reads, given(print_stats, parts.stats, parts.backups))}},
        {"stop",
         Role::admin,
         {form("Save everything and stop the server", Effect::acts, given(stop, parts.stop_server, parts.saving))}},
    };
}

} // namespace farvox::server
