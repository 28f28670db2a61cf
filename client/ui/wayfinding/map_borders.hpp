// Claims, closed regions and the world's border, over the map's picture.
#pragma once

#include "client/ui/wayfinding/marker_icons.hpp"
#include "protocol/wire/border_messages.hpp"

namespace farvox::client::ui {

// The one under the pointer gets its name.
void paint_map_borders(std::span<const Border> borders, const MapView& view);

} // namespace farvox::client::ui
