// The commands that write a backup, and that restore one chunk from a backup.

#include "common/platform/file_system.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/task_command.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/editing/mend_task.hpp"
#include "server/upkeep/backup_scheduler.hpp"

namespace farvox::server {
namespace {

// Being an admin of the game gives no say over the machine's other folders.
Result<std::string> path_of_backup(const BackupScheduler& backups, const Caller& caller, std::string_view name) {
    if (name.empty()) {
        return std::string();
    }
    if (caller.is_console()) {
        return caller.path_of(name).string();
    }
    if (flaw_of_file_name(name) || name.starts_with('.')) {
        return fail("from the game, name a file in the backup folder, such as before-the-party.db; ctl takes any path");
    }
    return fmt::format("{}/{}", backups.backup_folder(), name);
}

// Empty where it is left out.
Argument<std::string> file_argument(const BackupScheduler& backups) {
    const auto read = [&backups](ParseContext& context) {
        return path_of_backup(backups, context.caller, context.words.take_rest());
    };
    return Argument<std::string>("FILE", ArgumentKind::text, read).optional();
}

Result<AnswersLater> back_up(BackupScheduler& backups, Editor& editor, const Call& call, const std::string& named) {
    const std::string file = named.empty() ? backups.new_manual_backup() : named;
    editor.submit(
        request_of(call), saving_task(), [&backups, file, reply = call.reply](const Result<TaskReport>& saving) {
            if (!saving) {
                reply(saving.error());
                return;
            }
            const std::string warning = saving->answer.empty() ? "" : "\nit lacks the last changes: " + saving->answer;
            backups.back_up(file, [reply, warning](const Answer& done) { reply(done ? *done + warning : done); });
        });
    return AnswersLater();
}

Result<AnswersLater> restore_chunk(const BackupScheduler& backups, Editor& editor, const Call& call, BlockPos pos,
                                   const std::string& file) {
    return submit(editor, call,
                  file.empty() ? mend_exactly_task(chunk_of(pos), backups.backups())
                               : mend_from_task(chunk_of(pos), file));
}

} // namespace

std::vector<Command> backup_commands(const CommandParts& parts) {
    return {
        {"backup",
         Role::admin,
         {form("Copy the world and the server's key into one file, while play goes on", Effect::acts,
               given(back_up, parts.backups, parts.editor), file_argument(parts.backups))}},
        {"restorechunk",
         Role::admin,
         {form("Rebuild the damaged chunk around a block from a backup and the history", Effect::stores,
               given(restore_chunk, parts.backups, parts.editor), arg::position(), file_argument(parts.backups))}},
    };
}

} // namespace farvox::server
