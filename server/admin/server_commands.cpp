// The commands about the server itself.

#include "common/base/json_line.hpp"
#include "common/platform/process.hpp"
#include "server/admin/commands.hpp"
#include "server/game/game.hpp"
#include "server/upkeep/backup_scheduler.hpp"

namespace farvox::server {
namespace {

Result<std::string> stats(const CommandCall& call) {
    const GameStats game = call.game.stats();
    const BackupStatus backups = call.context.backups.status();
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

Result<std::string> stop(const CommandCall& call) {
    call.context.stop_server();
    return "saving and stopping";
}

using enum CommandSpec::Audience;

constexpr auto server_table = std::to_array<CommandSpec>({
    {"stats", "", "Print the server's load as JSON", admins, at_once<stats>, CommandSpec::Effect::reads},
    {"stop", "", "Save everything and stop the server", admins, at_once<stop>},
});

} // namespace

std::span<const CommandSpec> server_commands() {
    return server_table;
}

} // namespace farvox::server
