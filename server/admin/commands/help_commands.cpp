// The command that lists and explains the others.

#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>
#include <utility>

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

std::string_view group_of(const Command& command) {
    constexpr std::array<std::string_view, 4> by_role{"Basics", "Building in creative", "Moderating",
                                                      "Running the server"};
    return command.group.empty() ? by_role.at(static_cast<size_t>(command.role)) : std::string_view(command.group);
}

// The console has no screen to fill, and gets them all in full.
Answer name_commands(const CommandRegistry& registry, const Call& call) {
    if (call.caller.is_console()) {
        return fmt::to_string(fmt::join(list_commands(registry, call), "\n"));
    }
    const std::vector<CommandPtr> usable = registry.usable_by(call.caller.role);
    std::vector<std::string_view> groups; // those of the lowest role first
    std::map<std::string_view, std::set<std::string_view>> names;
    for (const CommandPtr& command : usable) {
        if (!names.contains(group_of(*command))) {
            groups.push_back(group_of(*command));
        }
        names[group_of(*command)].insert(command->name);
    }
    Lines lines;
    for (const std::string_view group : groups) {
        lines.push_back(fmt::format("• {}: {}", group, fmt::join(names[group], ", ")));
    }
    return fmt::format("{}\n/help COMMAND explains one, and /help all every one", fmt::join(lines, "\n"));
}

// Its page may be given as "all", which is the same as none.
CommandForm full_list_form(const CommandRegistry& registry) {
    CommandForm paged = list_form("Explain every command that you may use", given(list_commands, registry));
    AnyArgument& page = paged.arguments.front();
    page.label = "all|PAGE";
    page.read = [read = page.read, none = std::exchange(page.fallback, {})](ParseContext& context) {
        return context.words.take_if("all") ? Result<AnyValue>(AnyValue{none}) : read(context);
    };
    return paged;
}

Answer explain_command(const Call& /*call*/, const CommandPtr& command) {
    Lines lines;
    add_help_lines(*command, lines);
    if (!command->aliases.empty()) {
        lines.push_back(fmt::format("also: {}", fmt::join(command->aliases, ", ")));
    }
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
             {form("Name the commands that you may use", Effect::reads, given(name_commands, parts.registry)),
              form("Explain a command", Effect::reads, explain_command, command_argument(parts.registry)),
              full_list_form(parts.registry)},
             {"?", "commands"}}};
}

} // namespace farvox::server
