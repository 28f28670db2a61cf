#include "server/settings/live_settings.hpp"

#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/game/game.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr std::string_view secret_setting = "password";

std::vector<std::string> setting_names() {
    std::vector<std::string> names;
    for (const Setting& setting : all_settings()) {
        names.emplace_back(setting.name);
    }
    return names;
}

// Also as it is written in a flag.
std::string as_setting_name(std::string_view typed) {
    std::string name = fold_case(typed.substr(std::min(typed.find_first_not_of('-'), typed.size())));
    std::ranges::replace(name, '-', '_');
    return name;
}

Argument<const Setting*> setting_argument() {
    const auto read = [](ParseContext& context) -> Result<const Setting*> {
        const std::string_view typed = context.words.take();
        const std::string name = as_setting_name(typed.substr(0, typed.find('=')));
        const std::span<const Setting> settings = all_settings();
        if (const auto found = std::ranges::find(settings, name, &Setting::name); found != settings.end()) {
            return typed.find('=') == std::string_view::npos
                       ? Result<const Setting*>(&*found)
                       : fail("put a space between a setting and its value: set {} {}", name, found->form);
        }
        const std::vector<std::string> names = setting_names();
        return fail("there is no setting \"{}\"{}", name,
                    suggest(name, {names.begin(), names.end()}, "; set alone lists them"));
    };
    return Argument<const Setting*>("SETTING", ArgumentKind::word, read).offering(setting_names());
}

// A misspelt "password" may be followed by one too.
std::string without_secret(std::string_view line) {
    Words words(line);
    words.take();
    const std::string_view typed = words.take();
    const std::string name = as_setting_name(typed);
    if (name != secret_setting && std::ranges::count(all_settings(), name, &Setting::name) > 0) {
        return std::string(line);
    }
    return fmt::format("set {} (hidden)", typed.substr(0, typed.find('=')));
}

Result<> check_may_change(const Caller& caller, const Setting& setting) {
    if (setting.changed == Changed::never) {
        return fail(ErrorCode::not_allowed, "{} counts only when a world is made", setting.name);
    }
    if (setting.changed >= Changed::by_console && !caller.is_console()) {
        return fail(ErrorCode::not_allowed, "only the server's console and ctl may set {}", setting.name);
    }
    if (setting.changed == Changed::by_admin && caller.role < Role::admin) {
        return fail(ErrorCode::not_allowed, "only the server's admins may set {}", setting.name);
    }
    return {};
}

} // namespace

Result<> SettingSources::check_not_fixed(std::string_view name) const {
    if (const auto found = fixed.find(name); found != fixed.end()) {
        return fail(ErrorCode::not_allowed, "{} fixes the {}; start the server without it, and set it in server.toml",
                    found->second.source, name);
    }
    return {};
}

Result<> SettingSources::keep(std::string_view name, std::string_view text) {
    FARVOX_TRY(check_not_fixed(name));
    FARVOX_TRY(write ? write(name, text) : Result<>());
    kept[std::string(name)].text = text;
    return {};
}

LiveSettings::LiveSettings(Game& game, ServerSettings settings, SettingSources& sources)
    : game_(game), settings_(std::move(settings)), sources_(sources), room_for_players_(settings_.game.max_players) {}

void LiveSettings::follow(std::initializer_list<std::string_view> names, const Follower& follower) {
    for (const std::string_view name : names) {
        FARVOX_ASSERT(std::ranges::count(all_settings(), name, &Setting::name) == 1);
        followers_.emplace(name, follower);
    }
}

Command LiveSettings::command() {
    const Argument<const Setting*> setting = setting_argument();
    return {.name = "set",
            .role = Role::moderator,
            .forms = {form("List the settings that you may change", Effect::reads,
                           std::bind_front(&LiveSettings::list, this)),
                      form("Print a setting, and what it is for", Effect::reads,
                           std::bind_front(&LiveSettings::show, this), setting),
                      form("Change a setting at once, and keep it", Effect::acts,
                           std::bind_front(&LiveSettings::set, this), setting, arg::text("VALUE"))},
            .redact = without_secret};
}

Answer LiveSettings::list(const Call& call) const {
    std::vector<std::string> lines;
    for (const Setting& setting : all_settings()) {
        if (check_may_change(call.caller, setting)) {
            lines.push_back(fmt::format("{}: {}", setting.name, value_of(setting)));
        }
    }
    return fmt::to_string(fmt::join(lines, call.caller.is_console() ? "\n" : "; "));
}

// Whoever may not change one may not read it: a seed shows where the treasure is.
Answer LiveSettings::show(const Call& call, const Setting* setting) const {
    if (!call.caller.is_console()) {
        FARVOX_TRY(check_may_change(call.caller, *setting));
    }
    return fmt::format("{} is {}\n{}: set {} {}", setting->name, value_of(*setting), setting->help, setting->name,
                       setting->form);
}

Answer LiveSettings::set(const Call& call, const Setting* setting, const std::string& typed) {
    const std::string_view name = setting->name;
    const Result<bool> flag = setting->form == "BOOL" ? parse_flag(typed) : Error();
    const std::string text = flag ? fmt::to_string(*flag) : typed; // "yes" is kept as true
    FARVOX_TRY(check_may_change(call.caller, *setting));
    FARVOX_TRY(sources_.check_not_fixed(name));
    settings_.game = game_.settings(); // other commands change those too
    ServerSettings changed = settings_;
    if (const Result<> applied = setting->apply(text, changed); !applied) {
        return fail(ErrorCode::bad_input, "{}: {}", name, applied.error().message);
    }
    changed.game.max_players = std::min(changed.game.max_players, room_for_players_);

    FARVOX_TRY(tell_followers(name, changed));
    if (const Result<> kept = sources_.keep(name, text); !kept) {
        static_cast<void>(tell_followers(name, settings_));
        return fail(kept.error().code, "nothing was changed: {}", kept.error().message);
    }
    if (setting->changed == Changed::at_next_start) {
        return fmt::format("{} will be {} from the next start", name, value_of(*setting));
    }
    settings_ = std::move(changed);
    FARVOX_TRY(apply_to_game(name, settings_));
    return fmt::format("{} is now {}{}", name, value_of(*setting), remark_on(*setting));
}

Result<> LiveSettings::tell_followers(std::string_view name, const ServerSettings& settings) const {
    for (auto [follower, end] = followers_.equal_range(name); follower != end; ++follower) {
        FARVOX_TRY(follower->second(settings));
    }
    return {};
}

Result<> LiveSettings::apply_to_game(std::string_view name, const ServerSettings& settings) {
    game_.change_settings(settings.game);
    if (name == "time" && settings.game.time_of_day) {
        game_.set_time_of_day(*settings.game.time_of_day);
    }
    return name == "difficulty" && settings.difficulty ? game_.set_difficulty(*settings.difficulty) : Result<>();
}

std::string LiveSettings::value_of(const Setting& setting) const {
    if (setting.name == secret_setting) {
        return game_.settings().moderation.password.empty() ? "not set" : "set";
    }
    if (setting.name == "difficulty") {
        return std::string(name_of(game_.settings().difficulty));
    }
    const SettingValues& layer = sources_.fixed.contains(setting.name) ? sources_.fixed : sources_.kept;
    const auto given = layer.find(setting.name);
    const std::string_view text = given != layer.end() ? std::string_view(given->second.text) : setting.default_text;
    return text.empty() ? "not set" : escape_controls(text);
}

std::string LiveSettings::remark_on(const Setting& setting) const {
    const GameSettings& now = game_.settings();
    if (setting.name == "allow_list" && now.moderation.allow_list) {
        return "\nwhoever is here stays until they leave; `allow PLAYER` lets them back in";
    }
    if (setting.name == "invite_only" && now.moderation.invite_only) {
        return "\nwhoever is here stays until they leave; `invite` prints the link that they then need";
    }
    if (setting.name == "max_players" && value_of(setting) != std::to_string(now.max_players) &&
        now.max_players == room_for_players_) {
        return fmt::format("\nthere is room for {} until the next start", room_for_players_);
    }
    return "";
}

} // namespace farvox::server
