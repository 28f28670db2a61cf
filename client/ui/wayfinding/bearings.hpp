// What guides the player in the world: the compass, markers on the horizon, and the rim of a spyglass.
#pragma once

#include "client/ui/wayfinding/marker_icons.hpp"

namespace farvox::client::ui {

// A strip along the top of the screen, with the half of the horizon that lies ahead.
void draw_compass(std::span<const Waypoint> waypoints, const Camera& camera, const MarkerIcons& icons);

// Only the one that is looked at has its name.
void draw_horizon_markers(std::span<const Waypoint> waypoints, const Camera& camera, const MarkerIcons& icons);

// `raised` runs from 0, where nothing shows, to 1.
void draw_spyglass(float raised);

} // namespace farvox::client::ui
