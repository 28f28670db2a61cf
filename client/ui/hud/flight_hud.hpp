// What a glider's pilot reads: speed and height beside the hotbar, and chevrons over the crosshair where the air rises.
#pragma once

#include "client/play/effects/travel_effects.hpp"

namespace farvox::client::ui {

void draw_flight(const FlightReadings& flight);

} // namespace farvox::client::ui
