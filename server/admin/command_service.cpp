#include "server/admin/command_service.hpp"

#include "common/platform/user.hpp"
#include "server/game/game.hpp"

#include <cstdlib>

namespace farvox::server {

CommandService::CommandService(Game& game, BackupScheduler& backups, std::string audit_log,
                               std::function<void()> stop_server)
    : game_(game), parts_{.registry = registry_,
                          .blocks = game.registry(),
                          .items = game.items(),
                          .world = game,
                          .players = game,
                          .moderation = game,
                          .saving = game,
                          .editor = game.editor(),
                          .tools = game.tools(),
                          .land = game.land(),
                          .staff = game.staff(),
                          .play = game.play(),
                          .mods = game.mods(),
                          .backups = backups,
                          .now = [&game] { return game.now(); },
                          .stats = [&game] { return game.stats(); },
                          .stop_server = std::move(stop_server)},
      audit_log_(std::move(audit_log)), dispatcher_(registry_, game, audit_log_) {
    for (CommandFamily* family : command_families()) {
        for (Command& command : family(parts_)) {
            const Result<> added = registry_.add(std::move(command));
            FARVOX_ASSERT(added);
        }
    }
    game_.set_command_handler(this);
    registry_.on_change([this] { game_.tell_commands(); });
}

CommandService::~CommandService() {
    game_.set_command_handler(nullptr);
}

void CommandService::retry_audit_log() {
    if (parts_.saving.save_error().empty()) {
        static_cast<void>(audit_log_.flush()); // its lines are in the log already
    }
}

void CommandService::run_for(const OnlinePlayer& player, const std::string& line, const Reply& reply) {
    dispatcher_.run({player.name, player.role, format_key(player.key), player.is_bot, player.feet}, line, reply);
}

void CommandService::run_for_console(const CommandRequest& request, const CommandReply& reply) {
    const Caller caller{.working_folder = std::string(request.working_folder),
                        .home_folder = home_folder().value_or("").string()};
    dispatcher_.run(caller, request.line, reply);
}

} // namespace farvox::server
