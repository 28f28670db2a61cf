// The commands that look up changes and take them back.

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/admin/task_command.hpp"
#include "server/admin/tool_command.hpp"
#include "server/editing/limits.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/editing/revert_tasks.hpp"

namespace farvox::server {
namespace {

constexpr int64_t usual_history_lines = 10;

Result<AnswersLater> undo_last(Toolbox& tools, const Call& call) {
    return use_tool(tools, call, order::Undo());
}

Result<AnswersLater> redo_last(Toolbox& tools, const Call& call) {
    return use_tool(tools, call, order::Redo());
}

// Written with or without its prefix. It need not be installed any more.
Argument<std::string> mod_argument() {
    return {"MOD", ArgumentKind::word, [](ParseContext& context) -> Result<std::string> {
                const std::string word = fold_case(context.words.take());
                return mod_of_actor(word).empty() ? mod_actor(word) : word;
            }};
}

Result<AnswersLater> undo_for_mod(Editor& editor, const Call& call, const std::string& actor) {
    if (call.caller.role < Role::moderator) {
        return fail(ErrorCode::not_allowed, "only the server's moderators may undo what a mod did");
    }
    return submit(editor, call, undo_task({.actor = actor}));
}

Result<AnswersLater> show_history(Editor& editor, const Call& call, BlockPos pos, int64_t lines) {
    return submit(editor, call, history_task(pos, static_cast<size_t>(lines)));
}

Result<AnswersLater> roll_back(Editor& editor, const PlayerControl& players, const Moderation& moderation,
                               const ModSet& mods, const Call& call, const std::string& who, int64_t seconds,
                               bool confirmed) {
    const std::string folded = fold_case(who);
    const bool is_bare_mod = mods.find(folded) && !players.key_of(who); // a player of that name comes first
    if (const std::string actor = is_bare_mod ? mod_actor(folded) : folded; !mod_of_actor(actor).empty()) {
        return submit(editor, call,
                      rollback_task({.label = actor, .names = {actor}, .seconds = seconds, .confirmed = confirmed}));
    }
    const Subject subject = FARVOX_TRY(find_subject(players, who));
    FARVOX_TRY(check_not_superior(moderation, call.caller, subject));
    std::vector<std::string> names = FARVOX_TRY(players.names_of(subject.key));
    if (names.empty()) {
        return fail(ErrorCode::not_found, "nobody has ever joined this server with the key {}", subject.hex());
    }
    return submit(
        editor, call,
        rollback_task(
            {.label = subject.label(), .names = std::move(names), .seconds = seconds, .confirmed = confirmed}));
}

} // namespace

std::vector<Command> history_commands(const CommandParts& parts) {
    using enum Effect;
    const auto rollback = given(roll_back, parts.editor, parts.players, parts.moderation.moderation(), parts.mods);
    const auto preview = [rollback](const Call& call, const std::string& who, int64_t seconds) {
        return rollback(call, who, seconds, false);
    };
    return {
        {"history",
         Role::moderator,
         {form("List who changed a block and when, newest first", reads, given(show_history, parts.editor),
               arg::position(), arg::integer("LINES", 1, limits::history_lines).optional(usual_history_lines))}},
        {"rollback",
         Role::moderator,
         {form("Say what taking back the edits of a player, or of mod:NAME, of the last 10m or 2h would do", acts,
               preview, arg::name_or_key(), arg::duration()),
          form("Take them back, under all of that player's names", stores, rollback, arg::name_or_key(),
               arg::duration(), arg::keyword("confirm"))}},
        {"undo",
         Role::builder,
         {form("Take back your last command that changed blocks or, in creative, edit", stores,
               given(undo_last, parts.tools)),
          form("Take back the last tick in which a mod changed blocks", stores, given(undo_for_mod, parts.editor),
               mod_argument())}},
        {"redo", Role::builder, {form("Repeat what undo last took back", stores, given(redo_last, parts.tools))}},
    };
}

} // namespace farvox::server
