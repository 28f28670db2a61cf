// The commands that write a backup, and that restore one chunk from a backup.

#include "server/admin/task_command.hpp"
#include "server/admin/values.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/editing/mend_task.hpp"
#include "server/upkeep/backup_scheduler.hpp"

namespace farvox::server {
namespace {

// Being an admin of the game gives no say over the machine's other folders.
Result<std::string> file_named(const CommandCall& call, std::string_view name) {
    if (call.caller.is_console()) {
        return std::string(name);
    }
    if (name.find('/') != std::string_view::npos || name.starts_with('.')) {
        return fail("from the game, name a file in the backup folder, such as before-the-party.db; ctl takes any path");
    }
    return fmt::format("{}/{}", call.context.backups.backup_folder(), name);
}

void backup(const CommandCall& call) {
    BackupScheduler& backups = call.context.backups;
    const Result<std::string> file =
        call.arguments.empty() ? backups.new_manual_backup() : file_named(call, call.arguments[0]);
    if (!file) {
        call.reply(file.error());
        return;
    }

    const auto when_saved = [&backups, file = *file, reply = call.reply](const Result<TaskReport>& saving) {
        if (!saving) {
            reply(saving.error());
            return;
        }
        const std::string warning = saving->answer.empty() ? "" : "\nit lacks the last changes: " + saving->answer;
        backups.back_up(file,
                        [reply, warning](const Result<std::string>& done) { reply(done ? *done + warning : done); });
    };
    call.game.editor().submit(order_of(call), saving_task(), when_saved);
}

NewTask restore_chunk(const CommandCall& call) {
    const Result<BlockPos> pos = position_at(call, 0);
    FARVOX_TRY(pos);
    if (call.arguments.size() == 3) {
        return mend_exactly_task(chunk_of(*pos), call.context.backups.backups());
    }
    const Result<std::string> file = file_named(call, call.arguments[3]);
    FARVOX_TRY(file);
    return mend_from_task(chunk_of(*pos), *file);
}

using enum CommandSpec::Audience;

constexpr auto backup_table = std::to_array<CommandSpec>({
    {"backup", "[FILE]", "Copy the world and the server's key into one file, while play goes on", admins, backup},
    {"restorechunk", "X Y Z [FILE]", "Rebuild the damaged chunk around a block from a backup and the history", admins,
     as_task<restore_chunk>},
});

} // namespace

std::span<const CommandSpec> backup_commands() {
    return backup_table;
}

} // namespace farvox::server
