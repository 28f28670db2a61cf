// The commands that write a backup, and that restore an area or a damaged chunk from one.

#include "common/base/text.hpp"
#include "common/platform/file_system.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/task_command.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/editing/mend_task.hpp"
#include "server/editing/restore_task.hpp"
#include "server/game/staff_tools.hpp"
#include "server/upkeep/backup_scheduler.hpp"

#include <fmt/format.h>

#include <filesystem>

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

// One word, and empty where it is left out.
Argument<std::string> backup_argument() {
    const auto read = [](ParseContext& context) {
        const bool is_left_out = fold_case(context.words.peek()) == "confirm" || context.words.peek() == "--confirm";
        return std::string(is_left_out ? "" : context.words.take());
    };
    return Argument<std::string>("FILE", ArgumentKind::word, read).optional();
}

// The console may name a file in the backup folder as the game does.
Result<std::string> find_backup(const BackupScheduler& backups, const Caller& caller, const std::string& name) {
    const std::vector<std::string> known = backups.backups();
    const std::string named = FARVOX_TRY(path_of_backup(backups, caller, name));
    const std::filesystem::path in_folder = std::filesystem::path(backups.backup_folder()) / name;
    std::error_code ignored;
    if (name.empty() && !known.empty()) {
        return known.front();
    }
    if (std::filesystem::is_regular_file(named, ignored)) {
        return named;
    }
    if (std::filesystem::is_regular_file(in_folder, ignored)) {
        return in_folder.string();
    }
    constexpr size_t listed_backups = 8;
    std::vector<std::string> names;
    for (const std::string& file : std::span(known).first(std::min(known.size(), listed_backups))) {
        names.push_back(std::filesystem::path(file).filename().string());
    }
    return fail(ErrorCode::not_found, "there is no backup{}; the backup folder has {}", name.empty() ? "" : " " + name,
                names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
}

Result<AnswersLater> restore_area(const CommandParts& parts, const Call& call, BlockPos corner, BlockPos other_corner,
                                  const std::string& name, bool confirmed) {
    const Cuboid box = FARVOX_TRY(Cuboid::between(corner, other_corner));
    const std::string file = FARVOX_TRY(find_backup(parts.backups, call.caller, name));
    return submit(parts.editor, call,
                  restore_task({box, file, std::filesystem::path(file).filename().string(), confirmed,
                                parts.staff.preview_for(call.caller.name, "Preview of the restore")}));
}

Command restore_area_command(const CommandParts& parts) {
    const auto restore = given(restore_area, parts);
    const auto preview = [restore](const Call& call, BlockPos corner, BlockPos other_corner, const std::string& name) {
        return restore(call, corner, other_corner, name, false);
    };
    return {"restorearea",
            Role::admin,
            {form("Show what putting a box back as a backup has it would do; by default the newest", Effect::acts,
                  preview, arg::position(), arg::position(), backup_argument()),
             form("Put back its blocks, containers and signs", Effect::stores, restore, arg::position(),
                  arg::position(), backup_argument(), arg::keyword("confirm"))}};
}

} // namespace

std::vector<Command> backup_commands(const CommandParts& parts) {
    return {
        {"backup",
         Role::admin,
         {form("Copy the world and the server's key into one file, while play goes on", Effect::acts,
               given(back_up, parts.backups, parts.editor), file_argument(parts.backups))}},
        restore_area_command(parts),
        {"restorechunk",
         Role::admin,
         {form("Rebuild the damaged chunk around a block from a backup and the history", Effect::stores,
               given(restore_chunk, parts.backups, parts.editor), arg::position(), file_argument(parts.backups))}},
    };
}

} // namespace farvox::server
