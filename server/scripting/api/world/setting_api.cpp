// The settings that concern mods. They are listed here, so that none can read a secret.

#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/script.hpp"

namespace farvox::server {
namespace {

enum class ModSetting : uint8_t {
    claim_expiry_days,
    claim_quota,
    pvp,
    slow_mode,
    spawn_protection,
    teleport_wait,
    teleports
};

constexpr std::array<std::string_view, 7> lua_names(ModSetting /*setting*/) {
    return {"claim_expiry_days", "claim_quota", "pvp", "slow_mode", "spawn_protection", "teleport_wait", "teleports"};
}

std::variant<bool, int64_t> setting_for_mod(Script& script, ModSetting setting) {
    const GameSettings& settings = script.game().settings();
    switch (setting) {
    case ModSetting::claim_expiry_days:
        return int64_t{settings.land.claim_expiry_days};
    case ModSetting::claim_quota:
        return int64_t{settings.land.claim_quota};
    case ModSetting::pvp:
        return settings.pvp;
    case ModSetting::slow_mode:
        return int64_t{settings.slow_mode_s};
    case ModSetting::spawn_protection:
        return int64_t{settings.spawn_protection};
    case ModSetting::teleport_wait:
        return int64_t{settings.teleport_wait_s};
    case ModSetting::teleports:
        break;
    }
    return settings.teleports;
}

} // namespace

void setting_api(Api& api) {
    api.topic("Settings");
    api.function("setting(name)", "One of the server's, as it is now; `set` may change it at any time.",
                 setting_for_mod);
}

} // namespace farvox::server
