// What a glider's pilot reads beside the crosshair: speed, height, and chevrons that rise with the air.
#pragma once

#include "client/play/travel_effects.hpp"

namespace farvox::client::ui {

void draw_flight(const FlightReadings& flight);

} // namespace farvox::client::ui
