// What a command is: its forms, each with typed arguments and the function that takes their values.
#pragma once

#include "protocol/wire/command_syntax.hpp"
#include "server/admin/command_runner.hpp"
#include "server/admin/parsing/positions.hpp"
#include "server/store/world/moderation_records.hpp"

#include <any>
#include <filesystem>
#include <span>

namespace farvox::server {

// Whoever has the console or ctl is an admin without a name.
struct Caller {
    std::string name;
    Role role = Role::admin;
    std::string key;
    bool is_bot = false;
    std::optional<glm::dvec3> feet;
    std::string working_folder; // of ctl; empty for the server's own
    std::string home_folder;    // of the console and ctl

    bool is_console() const { return name.empty(); }

    // A file as the console or ctl typed it.
    std::filesystem::path path_of(std::string_view typed) const {
        const bool is_in_home = typed.starts_with("~/") && !home_folder.empty();
        return std::filesystem::path(is_in_home ? home_folder : working_folder) / typed.substr(is_in_home ? 2 : 0);
    }
};

// One use of a command. A command that answers later keeps a copy of `reply` and nothing else.
struct Call {
    const Caller& caller;
    std::string_view command; // its name
    std::string_view line;    // as typed, without the slash
    const CommandReply& reply;
};

// A line whose arguments are being read.
struct ParseContext {
    const Caller& caller;
    Words words;
    Origin origin;
};

// Result cannot hold a bare std::any, since an Error would convert to one.
struct AnyValue {
    std::any value;
};

// An argument, whatever the type of its value.
struct AnyArgument {
    std::string label;
    ArgumentKind kind = ArgumentKind::word;

    // Called only while words are left. On failure it has taken those that it judged, since the form that gets
    // furthest is the one whose error is shown.
    std::function<Result<AnyValue>(ParseContext&)> read;

    std::function<std::vector<std::string>()> choices; // for completion; may be empty
    std::any fallback;                                 // its value where it is left out; empty if it may not be
    std::string filler;                                // a word before it that means nothing, as in "time set noon"
};

template <typename T>
class Argument {
public:
    template <typename Read>
    Argument(std::string label, ArgumentKind kind, Read read)
        : any_{std::move(label), kind, [read](ParseContext& context) -> Result<AnyValue> {
                   T value = FARVOX_TRY(Result<T>(read(context)));
                   return AnyValue{std::move(value)};
               }} {}

    Argument optional(T fallback = {}) const { return with(&AnyArgument::fallback, std::any(std::move(fallback))); }
    Argument after(std::string filler) const { return with(&AnyArgument::filler, std::move(filler)); }
    Argument offering(std::function<std::vector<std::string>()> choices) const {
        return with(&AnyArgument::choices, std::move(choices));
    }
    Argument offering(const std::vector<std::string>& choices) const {
        return offering([choices] { return choices; });
    }

    const AnyArgument& any() const { return any_; }

private:
    template <typename Field>
    Argument with(Field AnyArgument::*field, Field value) const {
        Argument changed = *this;
        changed.any_.*field = std::move(value);
        return changed;
    }

    AnyArgument any_;
};

// All but the first go into the audit log.
enum class Effect : uint8_t {
    reads,
    acts,    // and leaves nothing to save, as a kick does
    stores,  // is answered once it is on disk, and refused while saving fails
    enforces // like `stores`, but too urgent to refuse: while saving fails it holds, and is answered with an error
};

struct CommandForm {
    std::string summary;
    Effect effect = Effect::stores;
    std::vector<AnyArgument> arguments;
    std::function<void(const Call&, std::span<const std::any> values)> run;
};

struct Command {
    std::string name;
    Role role = Role::admin;        // the lowest that may use it
    std::vector<CommandForm> forms; // the first that fits a line runs
    std::vector<std::string> aliases;
    std::string group;   // its line in `help`; empty for that of its role
    bool yields = false; // to another of its name, for as long as there is one

    // What the logs get in place of a line that holds a secret. May be empty.
    std::function<std::string(std::string_view line)> redact;

    CommandSyntax syntax_of(const CommandForm& form) const;
};

using Answer = Result<std::string>;

// What a command gives in the place of its answer when it has arranged for Call::reply to be called.
struct AnswersLater {};

// `run(call, values...)` gives an Answer or a Result<AnswersLater>.
template <typename Run, typename... Values>
CommandForm form(std::string summary, Effect effect, Run run, const Argument<Values>&... arguments) {
    const auto run_with_types = [run](const Call& call, [[maybe_unused]] std::span<const std::any> values) {
        const auto outcome = [&]<size_t... index>(std::index_sequence<index...>) {
            return run(call, std::any_cast<const Values&>(values[index])...);
        }(std::index_sequence_for<Values...>());

        if constexpr (std::is_same_v<decltype(outcome), const Answer>) {
            call.reply(outcome);
        } else if (const Result<AnswersLater>& started = outcome; !started) {
            call.reply(started.error());
        }
    };
    return {std::move(summary), effect, {arguments.any()...}, run_with_types};
}

// `function`, with references to these parts as its first arguments.
template <typename Function, typename... Parts>
auto given(Function function, Parts&... parts) {
    return [function, &parts...](const auto&... rest) { return function(parts..., rest...); };
}

} // namespace farvox::server
