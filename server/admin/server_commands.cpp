// The commands about the server itself.

#include "common/base/json.hpp"
#include "common/platform/process.hpp"
#include "server/admin/commands.hpp"
#include "server/game/game.hpp"

namespace farvox {
namespace {

Result<std::string> stats(const CommandCall& call) {
    const GameStats game = call.game.stats();
    return fmt::format(
        R"({{"players":{},"tick_ms_p50":{:.3f},"tick_ms_p99":{:.3f},"rss_bytes":{},"cpu_s":{:.3f},)"
        R"("resident_columns":{},"cached_piece_bytes":{},"jobs":{},"save_delay_ms":{:.1f},"save_error":{}}})",
        game.players, game.tick_ms_p50, game.tick_ms_p99, resident_bytes(), to_seconds(process_cpu_time()),
        game.resident_columns, game.cached_piece_bytes, game.jobs, game.save_delay_ms,
        game.save_error.empty() ? "null" : json_string(game.save_error));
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

} // namespace farvox
