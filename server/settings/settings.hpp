// The server's settings, each with one name as a flag, in the environment and in server.toml.
#pragma once

#include "common/base/log.hpp"
#include "common/base/log_format.hpp"
#include "common/base/result.hpp"
#include "protocol/net/address.hpp"
#include "server/game/game_settings.hpp"
#include "server/terrain/terrain_type.hpp"
#include "server/upkeep/upkeep_settings.hpp"

#include <map>
#include <span>

namespace farvox::server {

// Their defaults are in the table of settings.
struct ServerSettings {
    std::string name;
    Address address;
    std::string public_address; // HOST or HOST:PORT; empty to find one out
    bool upnp = false;
    std::optional<uint64_t> seed;
    std::optional<TerrainType> terrain;
    std::optional<Difficulty> difficulty; // or else the world's own
    int workers = 0;                      // 0 is one for each usable CPU
    GameSettings game;
    UpkeepSettings upkeep;
    std::optional<Address> metrics;
    std::optional<Address> web;
    log::Format log_format{};
    log::Level log_level{};

    // From flags alone, since they are no part of a world.
    std::string key_file; // if set, the world's folder holds no secret
    bool prints_report = false;
};

// Who may change a setting with `set`, and when that counts.
enum class Changed : uint8_t {
    by_moderator, // at once, as are the next two
    by_admin,
    by_console,    // paths, addresses and keys
    at_next_start, // by the console
    never,         // it counts only when the world is made
};

struct Setting {
    std::string_view name;
    std::string_view form;         // For help, such as "X,Y,Z".
    std::string_view default_text; // Empty where leaving it out has a meaning of its own.
    std::string_view example;      // As TOML, for a setting without a default.
    std::string_view help;
    Result<> (*apply)(std::string_view text, ServerSettings& settings) = nullptr;
    Changed changed = Changed::by_admin;

    std::string flag() const;
    std::string variable() const;
};

std::span<const Setting> all_settings();

Result<Difficulty> parse_difficulty(std::string_view text);

// A value as text, and where it was written, such as "world/server.toml:3: port".
struct SettingValue {
    std::string text;
    std::string source;
};

// By the setting's name.
using SettingValues = std::map<std::string, SettingValue, std::less<>>;

// A variable that is empty counts as not set.
SettingValues read_environment();

// Later layers win, and every value must be valid, also one that loses.
Result<ServerSettings> combine_settings(std::initializer_list<SettingValues> layers);

} // namespace farvox::server
