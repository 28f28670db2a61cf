// All that mods show to players: forms, the HUD, markers, beams, and marks on the web map.
#pragma once

#include "server/forms/beam_field.hpp"
#include "server/forms/board.hpp"
#include "server/forms/forms.hpp"
#include "server/forms/web_marks.hpp"

namespace farvox::server {

struct PlayerScreens {
    explicit PlayerScreens(const PlayParts& play)
        : forms(play), beams(play.players), hud(play.players, limits::hud_elements_per_mod),
          markers(play.players, limits::markers_per_mod) {}

    void join(const Player& player) {
        beams.join(player);
        hud.join(player);
        markers.join(player);
    }

    // Just before the player is removed.
    void leave(Player& player) {
        beams.leave(player);
        hud.leave(player);
        markers.leave(player);
        forms.leave(player);
    }

    void remove_all_of(std::string_view mod) {
        forms.close_all_of(mod);
        beams.remove_all_of(mod);
        hud.remove_all_of(mod);
        markers.remove_all_of(mod);
        web_marks.remove_all_of(mod);
    }

    // Ahead of the answer to a request, so that whoever waits for that finds what the request changed.
    void tell(const Player& player, TimePoint now) {
        forms.tell(player, now);
        beams.tell(player, now);
        hud.tell(player, now);
        markers.tell(player, now);
    }

    void tick(TimePoint now) {
        forms.tick(now);
        beams.tick(now);
        hud.tick(now);
        markers.tick(now);
    }

    Forms forms;
    BeamField beams;
    Board<HudElement> hud;
    Board<Marker> markers;
    WebMarks web_marks;
};

} // namespace farvox::server
