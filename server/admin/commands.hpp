// The one table of commands, which serves ctl, standard input and chat.
#pragma once

#include "server/admin/command_runner.hpp"
#include "server/store/world/moderation_records.hpp"

#include <span>
#include <vector>

namespace farvox::server {

class BackupScheduler;
class Game;

// Whoever has the console or ctl is an admin without a name.
struct Caller {
    std::string name;
    Role role = Role::admin;
    std::string key{};

    bool is_console() const { return name.empty(); }
};

struct CommandContext {
    Game& game;
    std::string folder; // The world's.
    std::function<void()> stop_server;
    BackupScheduler& backups;
};

// One use of a command. A command that answers later keeps a copy of `reply` and nothing else.
struct CommandCall {
    const CommandContext& context;
    Game& game;
    const Caller& caller;
    std::vector<std::string_view> arguments;
    const CommandReply& reply;
    std::string_view line; // The whole command.
};

// The block named by three arguments in a row.
Result<BlockPos> position_at(const CommandCall& call, size_t first_argument);

struct CommandSpec {
    enum class Audience : uint8_t { everyone, moderators, admins };
    enum class Effect : bool { changes, reads };

    std::string_view name;
    std::string_view
        arguments; // One word each. Those in brackets may be left out, and a last TEXT or FILE takes the rest.
    std::string_view summary;
    Audience audience = Audience::admins;
    void (*run)(const CommandCall&) = nullptr;
    Effect effect = Effect::changes; // Those that change something go into the audit log.
};

// Adapts a command that answers at once.
template <Result<std::string> (*answer)(const CommandCall&)>
void at_once(const CommandCall& call) {
    call.reply(answer(call));
}

// The families of commands, a file each.
std::span<const CommandSpec> world_commands();
std::span<const CommandSpec> editing_commands();
std::span<const CommandSpec> backup_commands();
std::span<const CommandSpec> player_commands();
std::span<const CommandSpec> sanction_commands();
std::span<const CommandSpec> access_commands();
std::span<const CommandSpec> region_commands();
std::span<const CommandSpec> server_commands();

void run_command(const CommandContext& context, const Caller& caller, std::string_view line, const CommandReply& reply);

} // namespace farvox::server
