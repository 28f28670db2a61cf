// What a fight shows around the crosshair: the cooldown, a draw, a raised shield, hits, and which way harm came from.
#pragma once

#include "client/play/combat.hpp"
#include "client/render/camera.hpp"

namespace farvox::client::ui {

void draw_combat(const CombatView& combat, const Camera& camera);

} // namespace farvox::client::ui
