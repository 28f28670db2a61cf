// Gives each player their mode, speed, `pvp` and place to respawn: the world's, unless a running mod has set others.
// Their glider goes with these.
#pragma once

#include "server/sessions/players.hpp"

namespace farvox::server {

class OverrideRules {
public:
    OverrideRules(Players& players, const GameMode& world_mode, const bool& world_pvp)
        : players_(players), world_mode_(world_mode), world_pvp_(world_pvp) {}

    // Whoever runs the mods sets it. It is asked each tick, so a reload within one shows to no client.
    IsRunning is_running = [](std::string_view /*mod*/) { return false; };

    void forget_unkept(std::string_view mod);

    // Holds at once for the rules. The client hears of it with the next tell().
    void set(Player& player, std::string_view mod, Overrides::Setting setting, std::optional<Overrides::Value> value,
             bool is_kept = true);

    // Before the welcome.
    void apply_on_joining(Player& player) const;

    // Only if something has changed, or they have been pushed.
    void tell(Player& player, TimePoint now);

private:
    void apply(Player& player) const;

    Players& players_;
    const GameMode& world_mode_;
    const bool& world_pvp_;
};

} // namespace farvox::server
