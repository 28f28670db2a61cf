// The commands that look up changes, and undo and redo.

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/selecting/selection.hpp"
#include "server/admin/task_command.hpp"
#include "server/admin/tool_command.hpp"
#include "server/editing/limits.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/editing/revert_tasks.hpp"
#include "server/editing/search_task.hpp"
#include "server/game/staff_tools.hpp"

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

Result<AnswersLater> search(const CommandParts& parts, const Call& call, const FilterWords& words) {
    const Filters filters = FARVOX_TRY(parse_filters(words, call.caller, parts.moderation.moderation().records()));
    const bool is_brief = !call.caller.is_console() && !call.caller.is_bot;
    const auto start = [&parts, is_brief, request = request_of(call),
                        lines = filters.lines.value_or(usual_history_lines),
                        reply = call.reply](const Result<Selection>& selection) {
        if (!selection) {
            reply(selection.error());
            return;
        }
        SampleTaker show = parts.staff.preview_for(request.player, "Found by the search");
        submit(parts.editor, request,
               search_task({selection->filter(), static_cast<size_t>(lines), is_brief, std::move(show)}), reply);
    };
    resolve_filters(parts, call.caller, filters, Candidates::everyone, start);
    return AnswersLater();
}

} // namespace

std::vector<Command> history_commands(const CommandParts& parts) {
    using enum Effect;
    return {
        {"history",
         Role::moderator,
         {form("List who changed a block and when, newest first", reads, given(show_history, parts.editor),
               arg::position(), arg::integer("LINES", 1, limits::history_lines).optional(usual_history_lines))}},
        {"search",
         Role::moderator,
         {form("List changes by filters such as by:bob since:2h near:20 action:dig,container", reads,
               given(search, parts), arg::leading_filters())},
         {"lookup"}},
        {"undo",
         Role::builder,
         {form("Take back your last command that changed blocks or took land or, in creative, edit", stores,
               given(undo_last, parts.tools)),
          form("Take back the last tick in which a mod changed blocks", stores, given(undo_for_mod, parts.editor),
               mod_argument())}},
        {"redo", Role::builder, {form("Repeat what undo last took back", stores, given(redo_last, parts.tools))}},
    };
}

} // namespace farvox::server
