// What mods lay over the world: the elements of their HUD, and their markers on the horizon and on the map.
#pragma once

#include "client/core/mod_screens.hpp"
#include "client/input/bindings.hpp"
#include "client/render/camera.hpp"
#include "client/ui/hud/mod_hud_layout.hpp"
#include "client/ui/kit/item_cells.hpp"
#include "common/map/map_view.hpp"

namespace farvox::client::ui {

class ModHud {
public:
    // A row whose value is the setting of a key in braces, such as "{key_jump}", shows that key.
    void draw(const BoardPtr<HudElement>& elements, ItemCells& cells, const Bindings& keys);

private:
    BoardPtr<HudElement> elements_;
    Bindings keys_;
    std::vector<HudElement> with_keys_;
    glm::vec3 laid_out_for_{0}; // the screen's size, and the font's
    std::vector<HudBox> boxes_;
};

void draw_horizon_markers(std::span<const Marker> markers, const Camera& camera);

// `view` is in the screen's pixels. One that is off the map stays at its edge, if it shows on the horizon.
void draw_map_markers(std::span<const Marker> markers, const MapView& view);

} // namespace farvox::client::ui
