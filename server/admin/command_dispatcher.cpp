#include "server/admin/command_dispatcher.hpp"

#include "common/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

// Without what an editor or a habit puts around a command: a byte-order mark, slashes, and tabs for spaces.
std::string bare_line(std::string_view typed) {
    constexpr std::string_view byte_order_mark = "\ufeff";
    typed = trim(typed.substr(typed.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
    std::string line(trim(typed.substr(std::min(typed.find_first_not_of('/'), typed.size()))));
    std::ranges::replace(line, '\t', ' ');
    return line;
}

std::string on_one_line(std::string_view lines) {
    return fmt::to_string(fmt::join(split(lines, '\n'), "; "));
}

std::string usage_of_forms(const Command& command) {
    std::vector<std::string> usages;
    for (const CommandForm& form : command.forms) {
        usages.push_back(usage_of(command.syntax_of(form)));
    }
    return fmt::format("usage: {}", fmt::join(usages, ", or "));
}

Result<std::vector<std::any>> read_arguments(const Command& command, const CommandForm& form, ParseContext& context) {
    std::vector<std::any> values;
    for (const AnyArgument& argument : form.arguments) {
        if (Words after = context.words; !argument.filler.empty() && after.take_if(argument.filler) && !after.empty()) {
            context.words = after;
        }
        if (context.words.empty()) {
            if (!argument.fallback.has_value()) {
                return fail("{} is missing; {}", argument.label, usage_of_forms(command));
            }
            values.push_back(argument.fallback);
            continue;
        }
        Result<AnyValue> value = argument.read(context);
        if (!value) {
            const bool ran_out = argument.kind == ArgumentKind::position && value.error().code == ErrorCode::not_found;
            return ran_out ? fail("{}; {}", value.error().message, usage_of_forms(command)) : value.error();
        }
        values.push_back(std::move(value->value));
    }
    if (!context.words.empty()) {
        return fail("\"{}\" is more than {} takes; {}", context.words.rest(), command.name, usage_of_forms(command));
    }
    return values;
}

struct MatchedForm {
    const CommandForm* form = nullptr;
    std::vector<std::any> values;
};

// The first form that fits. If none does, the one that read furthest is most likely what was meant.
Result<MatchedForm> match_form(const Command& command, const Caller& caller, Words words) {
    Error error;
    size_t least_unread = SIZE_MAX;
    for (const CommandForm& form : command.forms) {
        ParseContext context{caller, words, {caller.feet, caller.home_folder}};
        Result<std::vector<std::any>> values = read_arguments(command, form, context);
        if (values) {
            return MatchedForm{&form, *std::move(values)};
        }
        if (context.words.rest().size() < least_unread) {
            least_unread = context.words.rest().size();
            error = values.error();
        }
    }
    return Error{error.message, ErrorCode::bad_input};
}

} // namespace

void CommandDispatcher::run(const Caller& caller, std::string_view typed, const CommandReply& reply) const {
    const std::string line = bare_line(typed);
    if (!is_plain_text(line)) {
        reply(fail("a command is UTF-8 text with no control characters, not \"{}\"", escape_controls(line)));
        return;
    }
    Words words(line);
    const Result<CommandPtr> found = find_usable(caller, words.take());
    if (!found) {
        reply(found.error());
        return;
    }

    const Command& command = **found;
    const Result<MatchedForm> match = match_form(command, caller, words);
    const auto only_reads = [](const CommandForm& form) { return form.effect == Effect::reads; };
    const bool is_audited = match ? !only_reads(*match->form) : !std::ranges::all_of(command.forms, only_reads);
    const CommandReply answer =
        is_audited ? audited(caller, command.redact ? command.redact(line) : line, reply) : reply;
    if (!match) {
        answer(match.error());
    } else if (match->form->effect == Effect::stores && !saving_.save_error().empty()) {
        answer(fail(ErrorCode::io, "nothing was changed, since the server cannot save: {}", saving_.save_error()));
    } else {
        const bool awaits_disk = match->form->effect == Effect::stores || match->form->effect == Effect::enforces;
        match->form->run({caller, command.name, line, awaits_disk ? once_saved(answer) : answer}, match->values);
    }
}

Result<CommandPtr> CommandDispatcher::find_usable(const Caller& caller, std::string_view name) const {
    if (name.empty()) {
        return fail("no command was given; help lists them");
    }
    CommandPtr command = FARVOX_TRY(registry_.find(name));
    if (caller.role < command->role) {
        return fail(ErrorCode::not_allowed, "only the server's {}s may use {}", name_of(command->role), command->name);
    }
    return command;
}

CommandReply CommandDispatcher::audited(const Caller& caller, std::string_view line, CommandReply reply) const {
    return [&audit_log = audit_log_, entry = AuditEntry{caller.name, caller.key, std::string(line)},
            reply = std::move(reply)](const Answer& outcome) {
        audit_log.write(entry, outcome);
        reply(outcome);
    };
}

// A change cannot be taken back once players have seen it, so one that fails to save is reported as it stands.
CommandReply CommandDispatcher::once_saved(CommandReply reply) const {
    return [&saving = saving_, reply = std::move(reply)](const Answer& outcome) {
        if (!outcome) {
            reply(Error{on_one_line(outcome.error().message), outcome.error().code});
            return;
        }
        saving.when_saved([reply, answer = *outcome](const Result<>& saved) {
            reply(saved ? Answer(answer)
                        : fail(ErrorCode::io,
                               "not saved: {}. It is in effect for now ({}), and the server keeps trying to save it; "
                               "it is lost if the server ends before that",
                               saved.error().message, on_one_line(answer)));
        });
    };
}

} // namespace farvox::server
