// Gives each player their mode, speed and place to respawn: the world's, unless a running mod has set others.
#pragma once

#include "server/sessions/players.hpp"

namespace farvox::server {

class OverrideRules {
public:
    OverrideRules(Players& players, GameMode world_mode) : players_(players), world_mode_(world_mode) {}

    // A stop and a start within one tick, as in a reload, show to no client.
    void mod_started(const std::string& mod);
    void mod_stopped(const std::string& mod);

    // Holds at once for the rules. The client hears of it with the next tell().
    void set(Player& player, std::string_view mod, Overrides::Setting setting, std::optional<Overrides::Value> value,
             bool is_kept = true);

    // Before the welcome.
    void apply_on_joining(Player& player) const;

    // Only if something has changed.
    void tell(Player& player, TimePoint now);

private:
    void apply(Player& player) const;

    Players& players_;
    GameMode world_mode_;
    ModNames running_;
};

} // namespace farvox::server
