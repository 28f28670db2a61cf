// The rows of symbols above the hotbar: health and mods' hearts at the left, mods' other gauges and breath at the
// right.
#pragma once

#include "client/ui/kit/item_cells.hpp"
#include "protocol/wire/server_messages.hpp"

namespace farvox::client::ui {

// They stand on `base`, which is their left end, and are as far from the screen's right. Gives their height.
float draw_gauges(ItemCells& cells, const message::Vitals* vitals, std::span<const HudElement> of_mods, glm::vec2 base);

} // namespace farvox::client::ui
