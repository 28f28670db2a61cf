// The settings of a running server, and the command `set`, which changes one at once and keeps it.
#pragma once

#include "server/admin/command.hpp"
#include "server/settings/settings.hpp"

namespace farvox::server {

class Game;

// Where the settings of a run came from.
struct SettingSources {
    SettingValues kept;  // by the settings file
    SettingValues fixed; // by a flag or a variable, which would beat the file at the next start

    // Makes a value last beyond a restart. May be empty.
    std::function<Result<>(std::string_view name, std::string_view text)> write;

    // Changes `kept` too.
    Result<> keep(std::string_view name, std::string_view text);
    Result<> check_not_fixed(std::string_view name) const;
};

// A setting in GameSettings needs nothing here: the game gets it through Game::change_settings.
class LiveSettings {
public:
    // Puts a changed setting into effect, or says why it cannot, and then nothing changes. It is called with the former
    // settings if the new one cannot be kept.
    using Follower = std::function<Result<>(const ServerSettings& settings)>;

    // `settings` are those that the game was started with. The game and the sources must outlive this.
    LiveSettings(Game& game, ServerSettings settings, SettingSources& sources);

    // For what lives outside the game.
    void follow(std::initializer_list<std::string_view> names, const Follower& follower);

    // It must not outlive this.
    Command command();

private:
    Answer list(const Call& call) const;
    Answer show(const Call& call, const Setting* setting) const;
    Answer set(const Call& call, const Setting* setting, const std::string& typed);
    Result<> tell_followers(std::string_view name, const ServerSettings& settings) const;
    Result<> apply_to_game(std::string_view name, const ServerSettings& settings);
    std::string value_of(const Setting& setting) const;
    std::string remark_on(const Setting& setting) const;

    Game& game_;
    ServerSettings settings_;
    SettingSources& sources_;
    size_t room_for_players_; // that the network was opened with
    std::multimap<std::string, Follower, std::less<>> followers_;
};

} // namespace farvox::server
