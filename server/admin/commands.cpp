#include "server/admin/commands.hpp"

#include "common/base/text.hpp"
#include "server/admin/audit_log.hpp"
#include "server/admin/values.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Result<std::string> help(const CommandCall& call);

constexpr CommandSpec help_command{"help",
                                   "[COMMAND]",
                                   "List the commands that you may use, or explain one",
                                   CommandSpec::Audience::everyone,
                                   at_once<help>,
                                   CommandSpec::Effect::reads};

std::vector<CommandSpec> all_commands() {
    std::vector<CommandSpec> commands{help_command};
    for (const std::span<const CommandSpec> family :
         {world_commands(), editing_commands(), backup_commands(), player_commands(), sanction_commands(),
          access_commands(), region_commands(), server_commands()}) {
        commands.insert(commands.end(), family.begin(), family.end());
    }
    return commands;
}

bool may_use(const Caller& caller, const CommandSpec& command) {
    if (command.audience == CommandSpec::Audience::everyone) {
        return true;
    }
    return caller.role >= (command.audience == CommandSpec::Audience::admins ? Role::admin : Role::moderator);
}

std::string usage_of(const CommandSpec& command) {
    return std::string(trim(fmt::format("{} {}", command.name, command.arguments)));
}

Result<CommandSpec> find_command(std::string_view name) {
    std::vector<std::string_view> names;
    for (const CommandSpec& command : all_commands()) {
        if (command.name == name) {
            return command;
        }
        names.push_back(command.name);
    }
    if (const std::optional<std::string_view> nearest = nearest_word(name, names)) {
        return fail("there is no command \"{}\"; did you mean {}?", name, *nearest);
    }
    return fail("there is no command \"{}\"; help lists them", name);
}

Result<std::string> help(const CommandCall& call) {
    const auto explain = [](const CommandSpec& command) {
        return fmt::format("{} - {}", usage_of(command), command.summary);
    };
    if (!call.arguments.empty()) {
        const Result<CommandSpec> command = find_command(call.arguments[0]);
        FARVOX_TRY(command);
        return explain(*command);
    }

    std::string lines;
    for (const CommandSpec& command : all_commands()) {
        if (may_use(call.caller, command)) {
            lines += (lines.empty() ? "" : "\n") + explain(command);
        }
    }
    return lines;
}

// `line` has no space at its start, before or after.
std::string_view take_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find(' '));
    line = trim(line.substr(word.size()));
    return word;
}

Result<std::vector<std::string_view>> take_arguments(const CommandSpec& command, std::string_view line) {
    std::vector<std::string_view> arguments;
    std::string_view expected = command.arguments;
    while (!expected.empty() && !line.empty()) {
        const std::string_view name = take_word(expected);
        const bool takes_the_rest = name.find("TEXT") != std::string_view::npos || name == "[FILE]";
        arguments.push_back(takes_the_rest ? std::exchange(line, {}) : take_word(line));
    }
    if (!line.empty() || !(expected.empty() || expected.starts_with('['))) {
        return fail("usage: {}", usage_of(command));
    }
    return arguments;
}

Result<> dispatch(const CommandContext& context, const Caller& caller, std::string_view line,
                  const CommandReply& reply) {
    if (!is_plain_text(line)) {
        return fail("a command is UTF-8 text with no control characters, not \"{}\"", escape_controls(line));
    }
    std::string_view rest = line;
    const Result<CommandSpec> command = find_command(take_word(rest));
    FARVOX_TRY(command);
    if (!may_use(caller, *command)) {
        return fail("only the server's {} may use {}",
                    command->audience == CommandSpec::Audience::admins ? "admins" : "moderators", command->name);
    }
    const Result<std::vector<std::string_view>> arguments = take_arguments(*command, rest);
    FARVOX_TRY(arguments);

    const CommandReply audited = [folder = context.folder,
                                  entry = AuditEntry{caller.name, caller.key, std::string(line)},
                                  reply](const Result<std::string>& outcome) {
        write_audit_entry(folder, entry, outcome);
        reply(outcome);
    };
    command->run({context, context.game, caller, *arguments,
                  command->effect == CommandSpec::Effect::reads ? reply : audited, line});
    return {};
}

} // namespace

Result<BlockPos> position_at(const CommandCall& call, size_t first_argument) {
    return parse_block_pos(std::span(call.arguments).subspan(first_argument, 3));
}

void run_command(const CommandContext& context, const Caller& caller, std::string_view line,
                 const CommandReply& reply) {
    line = trim(line);
    line = trim(line.substr(line.starts_with('/') ? 1 : 0));
    if (const Result<> started = dispatch(context, caller, line, reply); !started) {
        reply(started.error());
    }
}

} // namespace farvox::server
