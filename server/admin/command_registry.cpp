#include "server/admin/command_registry.hpp"

#include "common/base/text.hpp"
#include "protocol/wire/limits.hpp"
#include "server/admin/limits.hpp"
#include "server/admin/parsing/names.hpp"
#include "server/admin/parsing/values.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

bool fits_a_message(std::string_view text) {
    return text.size() <= limits::asset_name_bytes && is_plain_text(text);
}

Result<> check_command(const Command& command) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_-:";
    const std::string& name = command.name;
    if (name.empty() || !fits_a_message(name) || name.find_first_not_of(allowed) != std::string::npos) {
        return fail("a command's name has 1 to {} of a-z, 0-9, _, - and :, unlike \"{}\"", limits::asset_name_bytes,
                    escape_controls(name));
    }
    if (!fits_a_message(command.group) || !std::ranges::all_of(command.aliases, fits_a_message) ||
        command.aliases.size() > limits::command_aliases) {
        return fail("the command {} may have a group and {} aliases, each one line of at most {} bytes", name,
                    limits::command_aliases, limits::asset_name_bytes);
    }
    if (command.forms.empty()) {
        return fail("the command {} has no form", name);
    }
    for (const CommandForm& form : command.forms) {
        if (form.arguments.size() > limits::command_arguments) {
            return fail("the command {} has more than {} arguments", name, limits::command_arguments);
        }
        if (!fits_a_message(form.summary) ||
            !std::ranges::all_of(form.arguments, fits_a_message, &AnyArgument::label)) {
            return fail("the summary and the labels of the command {} are each one line of at most {} bytes", name,
                        limits::asset_name_bytes);
        }
    }
    return {};
}

} // namespace

Result<> CommandRegistry::add(Command command) {
    FARVOX_TRY(check_command(command));
    size_t forms = command.forms.size();
    for (const CommandPtr& other : added_) {
        if (other->name == command.name && other->yields == command.yields) {
            return fail("there is a command {} already", command.name);
        }
        forms += other->forms.size();
    }
    if (forms > limits::command_forms) {
        return fail("there is no room for the command {}: all together have at most {} forms", command.name,
                    limits::command_forms);
    }

    const auto place = std::ranges::upper_bound(added_, command.role, {}, &Command::role);
    added_.insert(place, std::make_shared<const Command>(std::move(command)));
    list_usable();
    return {};
}

void CommandRegistry::remove(std::string_view name, bool yields) {
    std::erase_if(added_,
                  [&](const CommandPtr& command) { return command->name == name && command->yields == yields; });
    list_usable();
}

void CommandRegistry::list_usable() {
    commands_ = added_;
    std::erase_if(commands_, [&](const CommandPtr& command) {
        return command->yields && std::ranges::count(added_, command->name, &Command::name) > 1;
    });
    changed_();
}

Result<CommandPtr> CommandRegistry::find(std::string_view name) const {
    const std::string wanted = plain_name(name);
    CommandPtr by_alias;
    std::vector<std::string_view> names;
    for (const CommandPtr& command : commands_) {
        if (command->name == wanted) {
            return command;
        }
        by_alias = !by_alias && std::ranges::count(command->aliases, wanted) > 0 ? command : by_alias;
        names.push_back(command->name);
    }
    if (by_alias) {
        return by_alias;
    }
    names.resize(wanted.size() > 2 ? names.size() : 0); // Any two letters are near to "tp".
    return fail(ErrorCode::not_found, "there is no command \"{}\"{}", name,
                suggest(wanted, names, "; help lists them"));
}

std::vector<CommandPtr> CommandRegistry::usable_by(Role role) const {
    return {commands_.begin(), std::ranges::upper_bound(commands_, role, {}, &Command::role)};
}

std::vector<CommandSyntax> CommandRegistry::syntax_for(Role role) const {
    std::vector<CommandSyntax> all;
    size_t room = limits::command_choices;
    for (const CommandPtr& command : usable_by(role)) {
        for (const CommandForm& form : command->forms) {
            CommandSyntax& syntax = all.emplace_back(command->syntax_of(form));
            for (size_t index = 0; index < form.arguments.size(); ++index) {
                std::vector<std::string>& choices = syntax.arguments[index].choices;
                choices = form.arguments[index].choices ? form.arguments[index].choices() : choices;
                std::erase_if(choices, std::not_fn(fits_a_message));
                choices.resize(std::min(choices.size(), room));
                room -= choices.size();
            }
        }
    }
    return all;
}

} // namespace farvox::server
