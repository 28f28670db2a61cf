// The boards at the side of the map: one that edits a mark of the player's, and the list of all marked places.
#pragma once

#include "client/ui/wayfinding/marker_icons.hpp"

namespace farvox::client::ui {

struct MarkDraft {
    OwnMark mark;
    bool is_new = true;
    std::string problem; // of the last try to save it
};

// The colour that a first mark has.
Rgb usual_mark_colour();

enum class MarkChoice : uint8_t { none, save, remove, cancel };

MarkChoice mark_editor(MarkDraft& draft, const MarkerIcons& icons);

// Gives the one that is clicked, or null.
const Waypoint* place_list(std::span<const Waypoint> waypoints, const MarkerIcons& icons);

} // namespace farvox::client::ui
