// A game's commands: the built-in ones and any that are added, for its players, the console and ctl.
#pragma once

#include "server/admin/command_dispatcher.hpp"
#include "server/admin/command_parts.hpp"

namespace farvox::server {

class Game;

class CommandService final : private CommandHandler {
public:
    // It is the game's command handler for as long as it lives. `audit_log` is a path.
    CommandService(Game& game, BackupScheduler& backups, std::string audit_log, std::function<void()> stop_server);
    CommandService(const CommandService&) = delete;
    CommandService& operator=(const CommandService&) = delete;
    ~CommandService();

    // Players are told of each change to it.
    CommandRegistry& registry() { return registry_; }

    void run_for(const OnlinePlayer& player, const std::string& line, const Reply& reply) override;
    void run_for_console(const CommandRequest& request, const CommandReply& reply);

    // Call now and then, for the lines that a full disk refused.
    void retry_audit_log();

private:
    std::vector<CommandSyntax> syntax_for(Role role) const override { return registry_.syntax_for(role); }

    Game& game_;
    CommandRegistry registry_;
    CommandParts parts_;
    AuditLog audit_log_;
    CommandDispatcher dispatcher_;
};

} // namespace farvox::server
