// The settings that decide how a world is played.
#pragma once

#include "protocol/net/identity.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/land/land_settings.hpp"
#include "server/moderation/moderation_settings.hpp"
#include "server/store/unix_time.hpp"

#include <functional>

namespace farvox::server {

struct GameSettings {
    GameMode mode = GameMode::creative;
    Difficulty difficulty = Difficulty::peaceful; // the program's default is the world's own: see WorldStore
    size_t max_players = 100;
    int32_t max_view = 8192;
    int32_t max_far_detail = 1088;     // enough for the ultra preset at 1080p
    std::optional<BlockPos> spawn;     // otherwise the generator finds one
    std::optional<double> time_of_day; // at the start; otherwise where the world left off, or morning
    WeatherSetting weather = WeatherSetting::natural;
    double day_length_s = 1440; // 0, or at least 1
    int32_t spawn_protection = 0;
    bool pvp = false;
    bool teleports = true;          // whether players may use spawn, home, warps and tpa
    int32_t teleport_wait_s = 3;    // in survival
    int32_t slow_mode_s = 0;        // between two lines of one player's chat
    int64_t tool_quota = 2'000'000; // blocks an hour
    std::vector<PublicKey> admins;
    std::optional<PublicKey> owner; // of a local world: an admin, who on their first visit may take over any name
    ModerationSettings moderation;
    LandSettings land;
    std::string motd;            // said to each player who joins
    bool records_history = true; // of players; commands are recorded in any case
    bool has_wildlife = true;    // false where a recording is shown, which brings its own
    std::function<UnixTime()> wall_clock = unix_time_now;

    // Has a setting that a command changes last beyond a restart, or says why it cannot change. May be empty.
    std::function<Result<>(std::string_view name, std::string_view value)> keep;
    Bytes installed_catalogue; // see common/asset/installed.hpp; it may be empty
};

// Only told: `set` has changed a setting, and Game::settings() has the new value. Only a part that keeps a copy of one
// needs to follow it.
struct SettingsEvent {
    const GameSettings& before;
};

} // namespace farvox::server
