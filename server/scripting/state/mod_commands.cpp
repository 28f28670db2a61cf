#include "server/scripting/state/mod_commands.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/scripting/plain_text.hpp"
#include "server/scripting/script_host.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

std::string describe_mod(const ModStatus& mod) {
    const std::string title = mod.version.empty() ? mod.name : mod.name + " " + mod.version;
    const std::string cause = as_plain_line(split(mod.cause, '\n')[0], limits::mod_log_line_bytes);
    const std::string refusal =
        mod.refuses.empty() ? "" : fmt::format(", and refuses every {}", fmt::join(mod.refuses, ", "));
    const std::string time =
        fmt::format("{:.1f} ms ({:.2f}% of the time)", mod.seconds * 1000, mod.share_of_time * 100);
    switch (mod.state) {
    case ModStatus::State::off:
        return fmt::format("{}: off after {}{}: {}", title, time, refusal, cause);
    case ModStatus::State::failed:
        return fmt::format("{}: failed{}: {}", title, refusal, cause);
    case ModStatus::State::disabled:
        return fmt::format("{}: disabled", title);
    case ModStatus::State::running:
        break;
    }
    const std::string errors = mod.errors == 0 ? "" : fmt::format("; error {} was {}", mod.errors, cause);
    return fmt::format("{}: running, {}, {} kB{}", title, time, mod.memory_bytes / 1000, errors);
}

Answer list_mods(const ScriptHost& host, const Call& /*call*/) {
    std::vector<std::string> lines;
    for (const ModStatus& mod : host.statuses()) {
        lines.push_back(describe_mod(mod));
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

Answer reload_mod(ScriptHost& host, const Call& /*call*/, const std::string& name) {
    return host.reload(name);
}

Argument<std::string> mod_argument(const ScriptHost& host) {
    const auto names = [&host] {
        std::vector<std::string> all;
        for (const ScriptHost::Slot& slot : host.slots()) {
            all.push_back(slot.name);
        }
        return all;
    };
    const auto read = [](ParseContext& context) { return fold_case(context.words.take()); };
    return Argument<std::string>("MOD", ArgumentKind::word, read).offering(names);
}

} // namespace

void add_mod_commands(ScriptHost& host, CommandRegistry& registry) {
    const CommandForm list =
        form("List the mods, with their state, time and memory", Effect::reads, given(list_mods, host));
    const CommandForm reload = form("Load a mod again from its folder, or add or remove one", Effect::stores,
                                    given(reload_mod, host), mod_argument(host));
    for (const Command& command : {Command{"mods", Role::admin, {list}}, Command{"reload", Role::admin, {reload}}}) {
        const Result<> added = registry.add(command);
        FARVOX_ASSERT(added);
    }
    for (const std::shared_ptr<Script>& script : host.scripts()) {
        script->state<ScriptCommands>().publish();
    }
}

ScriptCommands::~ScriptCommands() {
    withdraw();
}

Result<> ScriptCommands::add(Command command) {
    FARVOX_TRY(CommandRegistry().add(command));
    size_t forms = 0;
    for (const Command& other : commands_) {
        forms += other.forms.size();
    }
    if (forms >= limits::mod_commands) {
        return fail("a mod has at most {} commands", limits::mod_commands);
    }

    const auto same = std::ranges::find(commands_, command.name, &Command::name);
    if (same == commands_.end()) {
        commands_.push_back(std::move(command));
    } else if (same->role == command.role) {
        same->forms.push_back(std::move(command.forms.front()));
    } else {
        return fail("every form of the command {} must have the same role", command.name);
    }
    if (script_.has_started()) {
        publish();
    } else if (forms == 0) {
        script_.when_started([this] { publish(); });
    }
    return {};
}

void ScriptCommands::publish() {
    withdraw();
    CommandRegistry* registry = script_.host().commands();
    for (Command command : registry != nullptr ? commands_ : std::vector<Command>()) {
        if (const Result<CommandPtr> taken = registry->find(command.name);
            taken && (*taken)->name == command.name && !(*taken)->yields && !command.yields) {
            log::warn("mod {0}: there is a command {1} already, so this one is {0}:{1}", script_.name(), command.name);
            command.name = script_.name() + ":" + command.name;
        }
        if (const Result<> added = registry->add(command)) {
            published_.emplace_back(command.name, command.yields);
        } else {
            log::error("mod {}: {}", script_.name(), added.error().message);
        }
    }
}

void ScriptCommands::withdraw() {
    for (const auto& [name, yields] : std::exchange(published_, {})) {
        if (CommandRegistry* registry = script_.host().commands()) {
            registry->remove(name, yields);
        }
    }
}

} // namespace farvox::server
