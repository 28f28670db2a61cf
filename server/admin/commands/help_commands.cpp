// The command that lists and explains the others.

#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

void add_help_lines(const Command& command, Lines& lines) {
    for (const CommandForm& each : command.forms) {
        lines.push_back(fmt::format("{} - {}", usage_of(command.syntax_of(each)), each.summary));
    }
}

Lines list_commands(const CommandRegistry& registry, const Call& call) {
    Lines lines;
    for (const CommandPtr& command : registry.usable_by(call.caller.role)) {
        add_help_lines(*command, lines);
    }
    return lines;
}

Answer explain_command(const Call& /*call*/, const CommandPtr& command) {
    Lines lines;
    add_help_lines(*command, lines);
    return fmt::to_string(fmt::join(lines, "\n"));
}

Argument<CommandPtr> command_argument(const CommandRegistry& registry) {
    const auto read = [&registry](ParseContext& context) {
        const std::string_view name = context.words.take();
        return registry.find(name.substr(name.starts_with('/') ? 1 : 0));
    };
    const auto names = [&registry] {
        std::vector<std::string> all;
        for (const CommandPtr& command : registry.usable_by(Role::admin)) {
            all.push_back(command->name);
        }
        return all;
    };
    return Argument<CommandPtr>("COMMAND", ArgumentKind::word, read).offering(names);
}

} // namespace

std::vector<Command> help_commands(const CommandParts& parts) {
    return {{"help",
             Role::visitor,
             {form("Explain a command", Effect::reads, explain_command, command_argument(parts.registry)),
              list_form("List the commands that you may use", given(list_commands, parts.registry))},
             {"?", "commands"}}};
}

} // namespace farvox::server
