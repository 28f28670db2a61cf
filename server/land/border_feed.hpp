// Tells each client of the borders around its player, and gives the player's mover the same barriers.
//
// A player has the claims within a square of columns, all of their own, the closed regions in that square, and the
// world's border. The set is chosen anew when they enter another column, or when something in the square changes.
#pragma once

#include "protocol/wire/border_messages.hpp"
#include "server/land/claims.hpp"
#include "server/land/zones.hpp"
#include "server/sessions/players.hpp"

namespace farvox::server {

class BorderFeed {
public:
    BorderFeed(Players& players, const Claims& claims, const Zones& zones)
        : players_(players), claims_(claims), zones_(zones) {}

    void leave(const Player& player) { viewers_.erase(player.peer); }

    void note_changes(const std::set<Plot>& plots);
    void note_change_everywhere();

    void tick();

private:
    // A claim's plot, or a barrier's name.
    using Source = std::variant<Plot, std::string>;
    using Borders = std::map<Source, Border>;

    struct Viewer {
        Plot centre;
        bool is_outdated = true;
        Borders told;
        uint32_t last_key = 0;
    };

    Borders select(const Player& player, Plot centre) const;
    Border border_of(const Player& player, Plot plot, const Landowner& owner) const;
    void tell(const Player& player, Viewer& viewer, Borders wanted);

    Players& players_;
    const Claims& claims_;
    const Zones& zones_;
    std::map<PeerId, Viewer> viewers_;
    PeerId last_selected_{}; // viewers take turns
};

} // namespace farvox::server
