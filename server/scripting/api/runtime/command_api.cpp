// farvox.command: a mod's commands, with the arguments, completion, roles and audit of the built-in ones.

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/content/mods/mod.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/mod_commands.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {
namespace {

enum class ArgumentType : uint8_t { word, text, integer, number, position, duration, player, name, block, item };

constexpr std::array<std::string_view, 10> lua_names(ArgumentType /*type*/) {
    return {"word", "text", "integer", "number", "position", "duration", "player", "name", "block", "item"};
}

enum class CommandEffect : uint8_t { reads, acts, stores };

constexpr std::array<std::string_view, 3> lua_names(CommandEffect /*effect*/) {
    return {"reads", "acts", "stores"};
}

struct ArgumentSpec {
    std::string name;
    ArgumentType type = ArgumentType::word;
    bool is_optional = false;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<std::vector<std::string>> choices;
    std::optional<Callback<std::vector<std::string>()>> complete;

    static constexpr RecordName lua_record{"CommandArgument", "One argument of a command."};
    static void fields(auto& field) {
        field("name", &ArgumentSpec::name, "its key in `args`, and its label in `help`");
        field.optional(
            "type", &ArgumentSpec::type,
            "`word` unless given. `text` is the rest of the line, `duration` gives seconds, `player` a Player "
            "who is online, and `name` a Player who has ever joined");
        field.optional("optional", &ArgumentSpec::is_optional, "it may be left out, and is then nil");
        field("min", &ArgumentSpec::min, "of an `integer` or a `number`");
        field("max", &ArgumentSpec::max, "");
        field("choices", &ArgumentSpec::choices, "the only words that it may be");
        field("complete", &ArgumentSpec::complete, "gives words to offer; `farvox.refresh_commands` asks it again");
    }
};

struct CommandSpec {
    std::string help;
    Role role = Role::admin;
    std::vector<ArgumentSpec> args;
    CommandEffect effect = CommandEffect::stores;
    std::string group;
    std::vector<std::string> aliases;

    static constexpr RecordName lua_record{"CommandOptions", "How a command is typed, and by whom."};
    static void fields(auto& field) {
        field.optional("help", &CommandSpec::help, "one line for `help`");
        field.optional("role", &CommandSpec::role, "the lowest that may use it; `admin` unless given");
        field.optional("args", &CommandSpec::args, "");
        field.optional("effect", &CommandSpec::effect,
                       "`stores` unless given. With `acts` the answer does not wait for the disk, and with `reads` "
                       "the line also stays out of the audit log");
        field.optional("group", &CommandSpec::group,
                       "the heading under which `help` names it; the mod's name unless given. The first form's counts");
        field.optional("aliases", &CommandSpec::aliases, "other names for it, in lower case. The first form's count");
    }
};

using ArgumentValue = std::variant<int64_t, double, std::string, BlockPos, PlayerHandle>;
using MaybeValue = std::optional<ArgumentValue>;

// The table `args`.
struct ArgumentValues {
    std::map<std::string, ArgumentValue> by_name;
};

using Handler = Callback<Reply(std::optional<PlayerHandle>, ArgumentValues), "player, args">;

} // namespace

template <>
struct LuaType<ArgumentValues> {
    static void push(lua_State* lua, const ArgumentValues& values) { push_value(lua, values.by_name); }
    static std::string name(TypeBook& /*book*/) { return "table<string, any>"; }
};

namespace {

// The same argument, whose value is a MaybeValue.
template <typename T, typename Convert = std::identity>
AnyArgument for_lua(const Argument<T>& typed, Convert convert = {}) {
    AnyArgument argument = typed.any();
    argument.read = [read = argument.read, convert](ParseContext& context) -> Result<AnyValue> {
        const AnyValue value = FARVOX_TRY(read(context));
        return AnyValue{MaybeValue(convert(std::any_cast<const T&>(value.value)))};
    };
    return argument;
}

Argument<double> number_argument(const std::string& label, double min, double max) {
    const auto read = [=](ParseContext& context) -> Result<double> {
        const std::string_view word = context.words.take();
        const std::optional<double> value = parse_decimal(word);
        if (!value) {
            return fail("{}: \"{}\" is not a number", label, word);
        }
        if (*value < min || *value > max) {
            return fail("{}: {} is {} than {}", label, word, *value < min ? "less" : "more", *value < min ? min : max);
        }
        return *value;
    };
    return {label, ArgumentKind::number, read};
}

AnyArgument typed_argument(Game& game, const ArgumentSpec& spec, const std::string& label) {
    constexpr double largest = 9e15; // every whole number up to here is a double
    const double min = std::clamp(spec.min.value_or(-largest), -largest, largest);
    const double max = std::clamp(spec.max.value_or(largest), -largest, largest);
    if (spec.choices) {
        return for_lua(arg::choice(label, *spec.choices),
                       [choices = *spec.choices](size_t index) { return choices[index]; });
    }
    switch (spec.type) {
    case ArgumentType::text:
        return for_lua(arg::text(label));
    case ArgumentType::integer:
        return for_lua(
            arg::integer(label, static_cast<int64_t>(std::ceil(min)), static_cast<int64_t>(std::floor(max))));
    case ArgumentType::number:
        return for_lua(number_argument(label, min, max));
    case ArgumentType::position:
        return for_lua(arg::position());
    case ArgumentType::duration:
        return for_lua(arg::duration());
    case ArgumentType::player:
        return for_lua(arg::online_player(game, label), [&game](const OnlinePlayer& found) {
            return PlayerHandle(*game.play().players.find(found.name));
        });
    case ArgumentType::name: {
        const auto read = [&game](ParseContext& context) -> Result<PlayerHandle> {
            const std::string typed = FARVOX_TRY(read_player_name(context));
            const PublicKey key = FARVOX_TRY(game.key_of(typed));
            const std::vector<std::string> names = FARVOX_TRY(game.names_of(key));
            const auto spelt = std::ranges::find(names, fold_case(typed), fold_case);
            return PlayerHandle(spelt != names.end() ? *spelt : typed);
        };
        return for_lua(Argument<PlayerHandle>(label, ArgumentKind::player, read));
    }
    case ArgumentType::block:
        return for_lua(arg::block(game.registry(), label),
                       [&game](StateId state) { return game.registry()[state].text; });
    case ArgumentType::item:
        return for_lua(arg::item(game.items()));
    case ArgumentType::word:
        break;
    }
    const auto read_word = [](ParseContext& context) { return std::string(context.words.take()); };
    return for_lua(Argument<std::string>(label, ArgumentKind::word, read_word));
}

AnyArgument argument_of(Game& game, const ArgumentSpec& spec) {
    std::string label = spec.name;
    std::ranges::transform(label, label.begin(),
                           [](char letter) { return std::toupper(letter, std::locale::classic()); });
    AnyArgument argument = typed_argument(game, spec, label);
    if (spec.is_optional) {
        argument.fallback = MaybeValue();
    }
    if (spec.complete) {
        argument.choices = [complete = *spec.complete] {
            Result<std::vector<std::string>> words = complete();
            return words ? *std::move(words) : std::vector<std::string>();
        };
    }
    return argument;
}

Answer run_handler(const Handler& handler, const std::string& mod, const Caller& caller, const ArgumentValues& values) {
    const auto player = caller.is_console() ? std::nullopt : std::optional(PlayerHandle(caller.name));
    const Result<Reply> reply = handler(player, values);
    if (!reply) { // its text may hold what the mod keeps from players
        return caller.role == Role::admin ? fail("the mod {} failed: {}", mod, reply.error().message)
                                          : fail("the mod {} failed; the admins have been told", mod);
    }
    const auto plain = [](std::string_view text) {
        std::vector<std::string> lines;
        for (const std::string_view line : split(text.substr(0, limits::server_text_bytes), '\n')) {
            lines.push_back(escape_controls(line));
        }
        return fmt::to_string(fmt::join(lines, "\n"));
    };
    if (reply->is_refusal) {
        return Error{plain(reply->text.value_or("that did not work")), ErrorCode::bad_input};
    }
    return plain(reply->text.value_or("done"));
}

Result<> add_script_command(Script& script, const std::string& name, const CommandSpec& spec, const Handler& handler) {
    constexpr int64_t steps_per_late_command = 500'000; // every player is told of it
    script.charge(script.has_started() ? steps_per_late_command : 0);
    CommandForm form{spec.help.empty() ? "From the mod " + script.name() : spec.help,
                     std::array{Effect::reads, Effect::acts, Effect::stores}.at(static_cast<size_t>(spec.effect))};
    std::vector<std::string> keys;
    for (const ArgumentSpec& argument : spec.args) {
        if (!keys.empty() && spec.args[keys.size() - 1].type == ArgumentType::text) {
            return fail("the argument {} comes after a text, which takes the rest of the line", argument.name);
        }
        form.arguments.push_back(argument_of(script.game(), argument));
        keys.push_back(argument.name);
    }
    form.run = [handler, keys, mod = script.name()](const Call& call, std::span<const std::any> read) {
        ArgumentValues values;
        for (size_t index = 0; index < keys.size(); ++index) {
            if (const auto& value = std::any_cast<const MaybeValue&>(read[index])) {
                values.by_name.emplace(keys[index], *value);
            }
        }
        call.reply(run_handler(handler, mod, call.caller, values));
    };
    const bool is_base = script.name() == base_mod_name;
    const std::string& group = spec.group.empty() && !is_base ? script.name() : spec.group;
    return script.state<ScriptCommands>().add({name, spec.role, {std::move(form)}, spec.aliases, group, is_base});
}

} // namespace

void command_api(Api& api) {
    api.topic("Commands");
    api.function(
        "command(name, options, run)",
        "Adds a command for chat, the console and `ctl`. `player` is nil for the last two. `run` returns the "
        "answer, or `false` and an error. The answer is sent once what it changed is saved. Calling this again "
        "with the same name adds another form, and the first that fits runs. One that has the name of a command of "
        "the base game, such as `home`, takes its place.",
        add_script_command);
    api.function("refresh_commands()", "Asks each argument's `complete` again, within a second, and tells the players.",
                 [](Script& script) { script.game().tell_commands_soon(); });
}

} // namespace farvox::server
