#include "server/settings/settings.hpp"

#include "common/base/text.hpp"
#include "common/platform/user.hpp"
#include "common/voxel/view.hpp"
#include "server/admin/parsing/positions.hpp"
#include "server/admin/parsing/times.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/land/limits.hpp"
#include "server/moderation/limits.hpp"

#include <algorithm>
#include <cstdlib>

namespace farvox::server {
namespace {

using Text = std::string_view;

constexpr int32_t max_day_length_s = 366 * 86400;
constexpr int32_t max_history_days = 36'500;
constexpr int32_t max_workers = 1024;
constexpr int32_t max_backups = 10'000;

template <typename Field, typename Value>
Result<> assign(Field& field, const Result<Value>& value) {
    FARVOX_TRY(value);
    field = static_cast<Field>(*value);
    return {};
}

// Empty text leaves it unset.
template <typename Field, typename Value>
Result<> assign_unless_empty(std::optional<Field>& field, Text text, const Result<Value>& value) {
    field.reset();
    return text.empty() ? Result<>() : assign(field, value);
}

Result<Text> parse_line(Text text, size_t max_bytes) {
    if (text.size() > max_bytes || !is_plain_text(text)) {
        return fail("this must be one line of at most {} bytes", max_bytes);
    }
    return text;
}

Result<Address> parse_bind(Text text) {
    if (std::ranges::count(text, ':') == 1 || text.find("]:") != Text::npos) {
        return fail("\"{}\" is not an address or a host name; the port is a setting of its own", text);
    }
    const HostPort host = FARVOX_TRY(parse_host_port(text));
    return resolve(host);
}

Result<> set_bind(Text text, ServerSettings& settings) {
    const Address bound = FARVOX_TRY(parse_bind(text));
    settings.address = {bound.ip, settings.address.port, bound.device};
    return {};
}

bool is_off(Text text) {
    return fold_case(trim(text)) == "off" || text == "false" || text == "0";
}

// No shell has seen a path in a file, or one after `--flag=`.
Result<std::string> parse_folder(Text text) {
    if (text != "~" && !text.starts_with("~/")) {
        return std::string(text);
    }
    const std::optional<std::filesystem::path> home = home_folder();
    if (!home) {
        return fail("\"{}\" starts with ~, and HOME is not set; write the whole path", text);
    }
    return home->string() + std::string(text.substr(1));
}

Result<std::optional<Address>> parse_http_address(Text text) {
    if (is_off(text)) {
        return std::optional<Address>();
    }
    const size_t colon = text.rfind(':');
    if (colon == Text::npos || (text.find(':') != colon && text[colon - 1] != ']')) {
        return fail("\"{}\" is neither off nor ADDRESS:PORT, such as 127.0.0.1:9450", text);
    }
    Address address = FARVOX_TRY(parse_bind(text.substr(0, colon)));
    FARVOX_TRY(assign(address.port, parse_integer(text.substr(colon + 1), 0, UINT16_MAX)));
    return std::optional(address);
}

Result<std::optional<WorldBorder>> parse_border(Text text) {
    if (is_off(text)) {
        return std::optional<WorldBorder>();
    }
    const std::vector<Text> parts = split(text, ',');
    if (parts.size() != 1 && parts.size() != 3) {
        return fail("\"{}\" is neither off, BLOCKS nor BLOCKS,X,Z; write 5000, or 5000,0,0", text);
    }
    constexpr int32_t edge = limits::world_radius_blocks - 1;
    WorldBorder border;
    FARVOX_TRY(assign(border.radius, parse_integer(trim(parts[0]), limits::min_border_blocks, edge)));
    if (parts.size() == 3) {
        std::array<int32_t, 2>& centre = border.centre.emplace();
        FARVOX_TRY(assign(centre[0], parse_integer(trim(parts[1]), -edge, edge)));
        FARVOX_TRY(assign(centre[1], parse_integer(trim(parts[2]), -edge, edge)));
    }
    return std::optional(border);
}

Result<TerrainType> parse_terrain(Text text) {
    const size_t index = FARVOX_TRY(parse_choice(text, {terrain_type_names.begin(), terrain_type_names.end()}));
    return static_cast<TerrainType>(index);
}

Result<std::vector<PublicKey>> parse_keys(Text text) {
    std::vector<PublicKey> keys;
    for (const Text item : split(text, ',')) {
        for (const Text word : split(trim(item), ' ')) {
            if (!word.empty()) {
                FARVOX_TRY(assign(keys.emplace_back(), parse_key(word)));
            }
        }
    }
    return keys;
}

constexpr auto settings_table = std::to_array<Setting>({
    {"name", "TEXT", "Farvox", "", "What status queries call the server",
     [](Text text, ServerSettings& to) { return assign(to.name, parse_line(text, limits::max_status_text_bytes)); }},
    {"motd", "TEXT", "", R"("Welcome!")", "The message of the day, for server lists and for each player who joins",
     [](Text text, ServerSettings& to) { return assign(to.game.motd, parse_line(text, limits::motd_bytes)); }},
    {"bind", "ADDRESS", "::", "", "The address to listen on; :: is all of them, and 0.0.0.0 all of IPv4", set_bind,
     Changed::at_next_start},
    {"port", "NUMBER", "27450", "", "The UDP port; 0 picks a free one",
     [](Text text, ServerSettings& to) { return assign(to.address.port, parse_integer(text, 0, UINT16_MAX)); },
     Changed::at_next_start},
    {"public_address", "HOST[:PORT]", "", R"("play.example.org")",
     "Where players reach it, for its invitation; one of the machine's addresses if not set",
     [](Text text, ServerSettings& to) {
         to.public_address = text;
         const Result<HostPort> checked = parse_host_port(text);
         return checked || text.empty() ? Result<>() : checked.error();
     },
     Changed::by_console},
    {"upnp", "BOOL", "false", "", "Whether to ask a home router to forward the port while the server runs",
     [](Text text, ServerSettings& to) { return assign(to.upnp, parse_flag(text)); }, Changed::at_next_start},
    {"seed", "TEXT", "", R"("far away")", "A number or any text, for a new world; random if not set",
     [](Text text, ServerSettings& to) { return assign(to.seed, parse_seed(text)); }, Changed::never},
    {"terrain", "KIND", "", R"("flat")", "default, flat or void, for a new world; default if not set",
     [](Text text, ServerSettings& to) { return assign(to.terrain, parse_terrain(text)); }, Changed::never},
    {"mode", "MODE", "creative", "", "creative or survival",
     [](Text text, ServerSettings& to) {
         return assign(to.game.mode, parse_choice(text, {mode_names.begin(), mode_names.end()}));
     }},
    {"difficulty", "LEVEL", "", R"("normal")",
     "peaceful, normal or hard; normal if not set, and peaceful in a world from 1.0",
     [](Text text, ServerSettings& to) { return assign(to.difficulty, parse_difficulty(text)); }},
    {"max_players", "NUMBER", "100", "", "How many may play at once",
     [](Text text, ServerSettings& to) {
         return assign(to.game.max_players, parse_integer(text, 1, limits::max_players_setting));
     }},
    {"max_view", "BLOCKS", "8192", "", "How far a player may see, up to 32768",
     [](Text text, ServerSettings& to) {
         return assign(to.game.max_view, parse_integer(text, limits::min_view_blocks, limits::max_view_blocks));
     }},
    {"max_far_detail", "BLOCKS", "1088", "", "How fine a player's far view may be, from 64 to 2048",
     [](Text text, ServerSettings& to) {
         return assign(to.game.max_far_detail, parse_integer(text, 2 * chunk_size, ViewSettings::max_far_detail));
     }},
    {"spawn", "X,Y,Z", "", R"("0,80,0")", "The cell at a new player's feet; a safe place on land if not set",
     [](Text text, ServerSettings& to) { return assign_unless_empty(to.game.spawn, text, parse_block_pos(text)); }},
    {"time", "HH:MM", "", R"("12:00")", "The time of day at each start; if not set, the world's clock goes on",
     [](Text text, ServerSettings& to) {
         return assign_unless_empty(to.game.time_of_day, text, parse_time_of_day(text));
     }},
    {"weather", "WEATHER", "natural", "", "natural, or everywhere clear, rain or storm",
     [](Text text, ServerSettings& to) {
         return assign(to.game.weather,
                       parse_choice(text, {weather_setting_names.begin(), weather_setting_names.end()}));
     }},
    {"day_length", "SECONDS", "1440", "", "How long a day and its night last; 0 stops the clock",
     [](Text text, ServerSettings& to) {
         return assign(to.game.day_length_s, parse_integer(text, 0, max_day_length_s));
     }},
    {"spawn_protection", "BLOCKS", "0", "", "The radius around the spawn in which only staff build",
     [](Text text, ServerSettings& to) {
         return assign(to.game.spawn_protection, parse_integer(text, 0, limits::world_radius_blocks));
     }},
    {"world_border", "BLOCKS[,X,Z]", "off", "", "How far players may go from the spawn, or from X,Z; or off",
     [](Text text, ServerSettings& to) { return assign(to.game.land.border, parse_border(text)); }},
    {"claim_quota", "NUMBER", "16", "", "How many chunk columns each player may claim; with 0, nobody claims more",
     [](Text text, ServerSettings& to) {
         return assign(to.game.land.claim_quota, parse_integer(text, 0, limits::claim_quota));
     },
     Changed::by_moderator},
    {"claim_expiry_days", "DAYS", "0", "",
     "How long a player may stay away and keep their claims and locks; 0 is for good",
     [](Text text, ServerSettings& to) {
         return assign(to.game.land.claim_expiry_days, parse_integer(text, 0, max_history_days));
     }},
    {"pvp", "BOOL", "false", "", "Whether players can hurt each other, outside the protected spawn",
     [](Text text, ServerSettings& to) { return assign(to.game.pvp, parse_flag(text)); }},
    {"teleports", "BOOL", "true", "", "Whether players may use spawn, home, warps and tpa",
     [](Text text, ServerSettings& to) { return assign(to.game.teleports, parse_flag(text)); }},
    {"teleport_wait", "SECONDS", "3", "", "How long a player in survival stands still before such a teleport",
     [](Text text, ServerSettings& to) { return assign(to.game.teleport_wait_s, parse_integer(text, 0, 60)); }},
    {"slow_mode", "SECONDS", "0", "", "The least time between two lines of one player's chat; staff are exempt",
     [](Text text, ServerSettings& to) {
         return assign(to.game.slow_mode_s, parse_integer(is_off(text) ? "0" : text, 0, 3600));
     },
     Changed::by_moderator},
    {"tool_quota", "BLOCKS", "2000000", "",
     "What a builder's tools may change in an hour; with 0, only staff have tools",
     [](Text text, ServerSettings& to) { return assign(to.game.tool_quota, parse_integer(text, 0, INT32_MAX)); }},
    {"admins", "KEY,...", "", "[]", "The public keys that may use every command; `ctl players` shows keys",
     [](Text text, ServerSettings& to) { return assign(to.game.admins, parse_keys(text)); }, Changed::by_console},
    {"history_days", "DAYS", "30", "", "How long the edit history is kept; with 0, players' edits are not recorded",
     [](Text text, ServerSettings& to) {
         const Result<> assigned = assign(to.upkeep.history_days, parse_integer(text, 0, max_history_days));
         to.game.records_history = to.upkeep.history_days > 0;
         return assigned;
     }},
    {"backup_every", "DURATION", "1d", "", "How often the world is backed up, such as 6h or 1d; or off",
     [](Text text, ServerSettings& to) {
         return assign(to.upkeep.backup_every_s, is_off(text) ? 0 : parse_duration(text));
     }},
    {"backup_keep", "NUMBER", "7", "", "How many scheduled backups are kept",
     [](Text text, ServerSettings& to) { return assign(to.upkeep.backup_keep, parse_integer(text, 1, max_backups)); }},
    {"backup_folder", "FOLDER", "backups", "", "Where backups go; a relative path starts in the world's folder",
     [](Text text, ServerSettings& to) { return assign(to.upkeep.backup_folder, parse_folder(text)); },
     Changed::by_console},
    {"default_role", "ROLE", "builder", "", "visitor or builder: the role of those who were given none",
     [](Text text, ServerSettings& to) {
         return assign(to.game.moderation.default_role, parse_choice(text, {"visitor", "builder"}));
     },
     Changed::by_moderator},
    {"allow_list", "BOOL", "false", "", "Whether only staff and those added with `allow` may join",
     [](Text text, ServerSettings& to) { return assign(to.game.moderation.allow_list, parse_flag(text)); },
     Changed::by_moderator},
    {"invite_only", "BOOL", "false", "", "Whether only staff and those who have the link from `invite` may join",
     [](Text text, ServerSettings& to) { return assign(to.game.moderation.invite_only, parse_flag(text)); },
     Changed::by_moderator},
    {"password", "TEXT", "", R"("")", "What all but staff must give to join; none if empty",
     [](Text text, ServerSettings& to) {
         return assign(to.game.moderation.password, parse_line(text, limits::password_bytes));
     }},
    {"trusted_servers", "KEY,...", "", "[]", "The keys of servers whose gates let players past the password",
     [](Text text, ServerSettings& to) { return assign(to.game.moderation.trusted_servers, parse_keys(text)); },
     Changed::by_console},
    {"max_bots", "NUMBER", "", "10", "How many declared bots may play at once; 0 forbids them; any number if not set",
     [](Text text, ServerSettings& to) {
         return assign_unless_empty(to.game.moderation.max_bots, text,
                                    parse_integer(text, 0, limits::max_players_setting));
     },
     Changed::by_moderator},
    {"max_per_address", "NUMBER", "16", "",
     "How many connections one address or /64 may have; 127.0.0.1 and ::1 have no limit",
     [](Text text, ServerSettings& to) {
         return assign(to.game.moderation.max_per_address, parse_integer(text, 1, limits::max_players_setting));
     },
     Changed::by_moderator},
    {"workers", "NUMBER", "", "4", "How many threads make terrain; one for each CPU that it may use if not set",
     [](Text text, ServerSettings& to) { return assign(to.workers, parse_integer(text, 1, max_workers)); },
     Changed::at_next_start},
    {"metrics", "ADDRESS:PORT", "off", "", "Where to serve /metrics and /healthz over HTTP, such as 127.0.0.1:9450",
     [](Text text, ServerSettings& to) { return assign(to.metrics, parse_http_address(text)); }, Changed::by_console},
    {"web", "ADDRESS:PORT", "off", "", "Where to serve the live map for browsers, such as 0.0.0.0:8450",
     [](Text text, ServerSettings& to) { return assign(to.web, parse_http_address(text)); }, Changed::by_console},
    {"log_format", "FORMAT", "text", "", "text or json",
     [](Text text, ServerSettings& to) { return assign(to.log_format, parse_choice(text, {"text", "json"})); },
     Changed::at_next_start},
    {"log_level", "LEVEL", "info", "", "debug, info, warn or error",
     [](Text text,
        ServerSettings& to) { return assign(to.log_level, parse_choice(text, {"debug", "info", "warn", "error"})); }},
});

} // namespace

Result<Difficulty> parse_difficulty(std::string_view text) {
    const size_t index = FARVOX_TRY(parse_choice(text, {difficulty_names.begin(), difficulty_names.end()}));
    return static_cast<Difficulty>(index);
}

std::string Setting::flag() const {
    std::string text = fmt::format("--{}", name);
    std::ranges::replace(text, '_', '-');
    return text;
}

std::string Setting::variable() const {
    std::string text = fmt::format("FARVOX_{}", name);
    std::ranges::transform(text, text.begin(), [](char letter) { return static_cast<char>(std::toupper(letter)); });
    return text;
}

std::span<const Setting> all_settings() {
    return settings_table;
}

SettingValues read_environment() {
    SettingValues values;
    for (const Setting& setting : all_settings()) {
        if (const char* text = std::getenv(setting.variable().c_str()); text != nullptr && *text != '\0') {
            values[std::string(setting.name)] = {text, setting.variable()};
        }
    }
    return values;
}

Result<ServerSettings> combine_settings(std::initializer_list<SettingValues> layers) {
    ServerSettings settings;
    for (const Setting& setting : all_settings()) {
        if (!setting.default_text.empty()) {
            FARVOX_TRY(setting.apply(setting.default_text, settings));
        }
        for (const SettingValues& layer : layers) {
            const auto value = layer.find(setting.name);
            if (value == layer.end()) {
                continue;
            }
            if (const Result<> applied = setting.apply(value->second.text, settings); !applied) {
                return fail(ErrorCode::bad_input, "{}: {}", value->second.source, applied.error().message);
            }
        }
    }
    return settings;
}

} // namespace farvox::server
